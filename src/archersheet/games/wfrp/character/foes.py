"""Foes as characters and characters as foes."""

from collections.abc import Iterable

from msgspec.structs import replace

from archersheet.core.base.records import LONGEST_NAME, new_id
from archersheet.core.base.wording import listed
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.character import Item
from archersheet.games.wfrp.character.model import (
    CareerStep,
    KnownSkill,
    WfrpCharacter,
    armour_key,
    lasting,
    protection,
)
from archersheet.games.wfrp.character.sources import racial_traits
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Foe


def kin_of(book: Book, group: str) -> tuple[str, ...]:
    """A group may be a creature of the bestiary, which has a group of its own."""
    wider = book.foes[group].group if group in book.foes else ""
    return tuple(dict.fromkeys(filter(None, (group, wider))))


def from_record(book: Book, foe: Foe) -> WfrpCharacter:
    """A foe is skilled with its own kit, and its ammunition is not counted."""
    from archersheet.games.wfrp.character.written import kit_of  # late: start-up needs no reader of text
    from archersheet.games.wfrp.character.written_numbers import Wielder

    kit, money = kit_of(book, foe.kit, wielder=Wielder.of(book, foe.profile, foe.skills))
    items = [
        replace(item, uncounted=True) if item.ref in book.missile_weapons and item.quantity == 1 else item
        for item in kit
    ]
    if foe.attacks:
        items = [item for item in items if item.ref != "natural-weapon"]
        items.append(Item(new_id(), listed(foe.attacks).capitalize()[:LONGEST_NAME], "natural-weapon"))
    weapons = (book.missile_weapons, book.melee_weapons)
    skills = [
        *foe.skills,
        *(table[item.ref].specialist for item in kit for table in weapons if item.ref in table),
    ]
    made = WfrpCharacter(
        id=new_id(),
        name=foe.name,
        race=foe.race or (foe.id if foe.id in book.races else ""),
        starter=foe.profile,
        items=tuple(items),
        # A foe's profile already includes what its skills add.
        skills=tuple(
            KnownSkill(skill, book.skill_name(skill) if book.skill(skill) else skill)
            for skill in dict.fromkeys(skills)
            if skill
        ),
        overrides={armour_key(location): points for location, points in foe.natural_armour.items()},
        notes=foe.notes,
        money=money,
        kin=(foe.id, *kin_of(book, foe.group)),
        creature_traits=foe.creature_traits,
        careers=career_steps(book, foe.careers),
        fate=foe.fate,
        affairs=Affairs(spells=foe.spells, power=foe.magic_points, power_from=foe.careers),
    )
    if not foe.hide:
        return made
    hide = {
        armour_key(place): layer.points.value + foe.hide for place, layer in protection(book, made).items()
    }
    return replace(made, overrides=hide | made.overrides)


def career_steps(book: Book, ids: Iterable[str]) -> tuple[CareerStep, ...]:
    careers = (book.careers[each] for each in ids if each in book.careers)
    return tuple(CareerStep(each.id, each.name, each.career_class, each.scheme) for each in careers)


def _kit_entry(book: Book, item: Item) -> str:
    """A weapon's own numbers are in its note, from which `from_record` reads them again."""
    written = f"{book.gear[item.ref].name} ({item.note})"
    return written if item.numbers and item.note and len(written) <= LONGEST_NAME else item.ref


def to_record(book: Book, character: WfrpCharacter, record_id: str) -> Foe:
    kit = [item for item in character.at_hand if item.ref in book.gear and item.ref not in book.supplies]
    layers = protection(book, character)
    return Foe(
        id=record_id,
        name=character.title,
        race=character.race,
        profile={key: max(0, lasting(character, key).value) for key in CHARACTERISTICS},
        skills=tuple(skill.id for skill in character.skills),
        kit=tuple(_kit_entry(book, item) for item in kit),
        natural_armour={
            place: max(0, layer.points.value) for place, layer in layers.items() if layer.points.overridden
        },
        notes=character.notes[:2000],
        group=character.kin[1] if len(character.kin) > 1 else "",
        creature_traits=(*character.creature_traits, *(each.id for each in racial_traits(book, character))),
        spells=character.affairs.spells,
        careers=tuple(step.id for step in character.careers),
        fate=character.fate,
        magic_points=character.affairs.power,
    )
