"""Foes as characters and characters as foes."""

from msgspec.structs import replace

from archersheet.core.base.records import new_id
from archersheet.core.chance.lines import total
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.character import Item
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    RankedSkill,
    Trait,
    abilities_of,
    absorbs,
    defence,
    reaction,
    track,
)
from archersheet.games.lotr.combat.weapons import ARROW, FISTS, arms, new_items, weapon_lines
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import REACTIONS, Foe, FoeAttack


def from_record(book: Book, foe: Foe) -> LotrCharacter:
    items = [
        item for ref in foe.kit if ref in book.armour for item in new_items(book, ref, 1, supplied=False)
    ]
    for attack in foe.attacks:
        record = book.gear.get(attack.weapon)
        name = attack.name or (record.name if record else "Attack")
        damage = attack.damage or ("" if record else "1d6")
        items.append(
            Item(new_id(), name, attack.weapon, uncounted=True, damage=damage, attack_bonus=attack.bonus)
        )
    if any(attack.weapon in book.missile_weapons for attack in foe.attacks):
        items.append(Item(new_id(), "Arrow", ARROW, book.rules["shots_supplied"], uncounted=True))
    learned = [
        key
        for key in foe.creature_traits
        if key not in book.creature_traits and (key in book.edges or key in book.abilities)
    ]
    made = LotrCharacter(
        id=new_id(),
        name=foe.name,
        attributes=foe.attributes,
        items=tuple(items),
        kin=tuple(filter(None, (foe.id, foe.group))),
        creature_traits=tuple(key for key in foe.creature_traits if key not in learned),
        skills=tuple(RankedSkill(key, book.skill_name(key), ranks) for key, ranks in foe.skills.items()),
        traits=tuple(
            Trait(each.id, each.name, flaw=each.flaw) for each in map(book.edges.get, learned) if each
        ),
        abilities=tuple(book.name(key) for key in learned if key not in book.edges),
        affairs=Affairs(spells=foe.spells),
    )
    derived = _numbers(book, made)
    typed = [key for key in derived if getattr(foe, key) not in (None, derived[key])]
    return replace(made, overrides={key: getattr(foe, key) for key in typed})


def _numbers(book: Book, character: LotrCharacter) -> dict[str, int]:
    wounds = track(book, character)
    return {
        "defence": max(0, defence(book, character).value),
        **{key: reaction(book, character, key).value for key in REACTIONS},
        "health": wounds.health,
        "wound_levels": wounds.levels,
        "absorbs": max(0, absorbs(book, character).value),
    }


def to_record(book: Book, character: LotrCharacter, record_id: str) -> Foe:
    attacks = [
        FoeAttack(
            arm.item.name,
            arm.item.ref,
            total(weapon_lines(book, character, arm.item), "roll"),
            arm.item.damage,
        )
        for arm in arms(book, character)
        if arm.item is not FISTS
    ]
    kit = tuple(item.ref for item in character.items if item.place == "worn" and item.ref in book.armour)
    foe = Foe(
        id=record_id,
        name=character.title,
        attributes=character.attributes,
        kit=kit,
        attacks=tuple(attacks),
        group=character.kin[1] if len(character.kin) > 1 else "",
        creature_traits=(
            *character.creature_traits,
            *(each.id for each in character.traits if each.id in book.edges),
            *(each.record.id for each in abilities_of(book, character) if each.record),
        ),
        skills={each.id: min(each.ranks, 99) for each in character.skills if book.skill(each.id)},
        spells=character.affairs.spells,
    )
    derived = _numbers(book, from_record(book, foe))
    return replace(foe, **{key: now for key, now in _numbers(book, character).items() if now != derived[key]})
