"""What a character can attack with."""

from collections.abc import Collection

from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.wording import spoken
from archersheet.core.chance.dice import Formula, formula
from archersheet.core.chance.lines import Line
from archersheet.core.combat.attack_terms import Arm, melee_arm_id
from archersheet.core.game.catalogue import Ware
from archersheet.core.model.character import Item
from archersheet.core.model.content import offered
from archersheet.core.model.effects import Facts, Source, bonus_lines
from archersheet.games.lotr.character.check_lines import skill_lines
from archersheet.games.lotr.character.model import LotrCharacter, modifier
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import GEAR, MissileWeapon

ARROW = "arrow"
FISTS = Item("unarmed", "Unarmed", "unarmed", damage="1d6")
RANGES = ("point_blank", "short", "medium", "long")


def missile(book: Book, item: Item) -> MissileWeapon:
    weapon = book.missile_weapons[item.ref]
    if not item.numbers:
        return weapon
    own, nearer = {"increment": max(1, item.numbers.get("increment", weapon.increment))}, 1
    for key in RANGES:
        # A range set by hand pushes the farther ones out, so that the bands stay in order.
        own[key] = nearer = max(nearer, item.numbers.get(key, getattr(weapon, key)))
    return replace(weapon, **own)


def family_of(book: Book, item: Item) -> str:
    weapon = book.missile_weapons.get(item.ref)
    return weapon.group if weapon else ""


def skill_for(book: Book, item: Item) -> str:
    if item.ref == FISTS.ref:
        return "unarmed-combat"
    return (
        f"ranged-combat:{book.missile_weapons[item.ref].group}"
        if item.ref in book.missile_weapons
        else "armed-combat"
    )


def damage_of(book: Book, item: Item) -> Formula:
    record = book.missile_weapons.get(item.ref) or book.melee_weapons.get(item.ref)
    return formula(item.damage or (record.damage if record else "0"))


def weapon_lines(
    book: Book, character: LotrCharacter, item: Item, switches: Collection[str] = (), facts: Facts = Facts()
) -> list[Line]:
    """To the roll and to the damage, before anything about the scene."""
    if item.attack_bonus is None:
        name = book.gear[item.ref].name if item.ref in book.gear else item.name
        lines = skill_lines(book, character, skill_for(book, item), name, switches, facts)
    else:
        lines = [Line("Attack bonus", item.attack_bonus, "roll")]
        lines += bonus_lines(book.rules, sources(book, character), ("tests",), "roll", facts)
    lines.append(Line(item.name, damage_of(book, item).bonus, "damage"))
    strength = modifier(book, character, "strength")
    if strength and (item.ref not in book.missile_weapons or book.rules["strength_adds"]):
        lines.append(Line("Strength", strength, "damage"))
    return lines


def arm_of(book: Book, item: Item) -> Arm:
    if item.ref not in book.missile_weapons:
        record = book.melee_weapons.get(item.ref)
        hands = 0 if record is None else 2 if record.two_handed else 1
        return Arm(melee_arm_id(item), item, item.label, melee=True, hands=hands)
    is_bow = book.missile_weapons[item.ref].group == "bows"
    return Arm(
        item.id,
        item,
        item.label,
        False,
        ARROW if is_bow else item.ref,
        is_bow=is_bow,
        hands=2 if is_bow else 0,
    )


@remembered
def arms(book: Book, character: LotrCharacter) -> list[Arm]:
    """Missile weapons first, except for a foe, whose attacks keep their order."""
    found = [
        arm_of(book, item)
        for item in character.at_hand
        if item.ref in book.missile_weapons
        or ((item.ref in book.melee_weapons or item.damage) and item.quantity)
    ]
    found.sort(key=lambda arm: arm.melee and arm.item.attack_bonus is None)
    return found if any(arm.melee and not arm.hands for arm in found) else [*found, arm_of(book, FISTS)]


def wares(book: Book) -> list[Ware]:
    found = [
        Ware(row.id, row.name, spoken(kind), row.price)
        for kind in GEAR
        for row in offered(getattr(book, kind))
    ]
    return [*found, Ware(ARROW, "Arrow", "Supplies", bundle=max(1, book.rules["shots_supplied"]))]


def new_items(book: Book, ref: str, quantity: int, *, supplied: bool) -> list[Item]:
    if ref == ARROW:
        return [Item(new_id(), "Arrow", ARROW, quantity)]
    if ref not in book.gear:
        raise Refusal(f"There is no equipment called `{ref}`.")
    items = [
        Item(new_id(), book.gear[ref].name, ref, quantity, place="worn" if ref in book.armour else "carried")
    ]
    if supplied and ref in book.missile_weapons and book.missile_weapons[ref].group == "bows":
        items += new_items(book, ARROW, book.rules["shots_supplied"], supplied=False)
    return items


def wielding(book: Book, character: LotrCharacter, item: Item) -> list[Source]:
    weapon, own = (
        book.missile_weapons.get(item.ref) or book.melee_weapons.get(item.ref),
        sources(book, character),
    )
    return [*own, Source(weapon.id, weapon.name, weapon.effects)] if weapon and weapon.effects else own
