"""What a character can attack with, and what each weapon's family allows."""

from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.wording import spoken
from archersheet.core.chance.lines import Line
from archersheet.core.combat.attack_terms import Arm, melee_arm_id
from archersheet.core.game.catalogue import Ware
from archersheet.core.model.character import Item
from archersheet.core.model.content import offered
from archersheet.games.wfrp.character.model import WfrpCharacter, score
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import GEAR, Family, MeleeWeapon, MissileWeapon


class Traits(NamedTuple):
    close_range_es: bool = False
    may_rest: bool = False
    rapid_group: str = ""


FAMILIES: dict[Family, Traits] = {
    "bow": Traits(close_range_es=True, rapid_group="bow"),
    "crossbow": Traits(close_range_es=True, may_rest=True, rapid_group="crossbow"),
    "sling": Traits(close_range_es=True, rapid_group="sling"),
    "thrown": Traits(rapid_group="throwing"),
    "firearm": Traits(may_rest=True),
    "artillery": Traits(close_range_es=True, may_rest=True),
    "other": Traits(),
}
OWN_NUMBERS = {
    "short": "Short range",
    "long": "Long range",
    "extreme": "Extreme range",
    "es": "Effective Strength",
    "rounds_per_shot": "Rounds a shot",
}
_OWN_MODIFIERS = ("to_hit", "damage", "parry")
_BODILY = ("unarmed", "natural-weapon")
_FISTS = Item("unarmed", "Unarmed", "unarmed")


def missile(book: Book, character: WfrpCharacter, item: Item) -> MissileWeapon:
    """The weapon as it is in these hands."""
    weapon = book.missile_weapons[item.ref]
    if weapon.unless_elf in book.missile_weapons and character.race != "elf":
        weapon = book.missile_weapons[weapon.unless_elf]
    if not item.numbers:
        return weapon
    own = {key: max(value, key != "es") for key, value in item.numbers.items() if key in OWN_NUMBERS}
    short = own.get("short", weapon.short)
    long = own.get("long", weapon.long)
    # A range set by hand pushes the farther ones out, so that the bands stay in order.
    farther = {
        "long": long and max(long, short),
        "extreme": max(own.get("extreme", weapon.extreme), long or 0, short),
    }
    return replace(weapon, **{**own, **farther})


def strength_of(character: WfrpCharacter, weapon: MissileWeapon) -> int:
    return score(character, "s") if weapon.es is None else weapon.es


def melee(book: Book, item: Item) -> MeleeWeapon:
    weapon = book.melee_weapons[item.ref]
    if item.ref == "unarmed":
        return replace(weapon, to_hit=book.rules["unarmed_to_hit"], damage=book.rules["unarmed_damage"])
    if not book.rules["weapon_modifiers"]:
        weapon = replace(weapon, to_hit=0, damage=0, parry=0, situational=False, effects=())
    if not item.numbers:
        return weapon
    own = {key: item.numbers[key] for key in _OWN_MODIFIERS if key in item.numbers}
    return replace(weapon, situational=weapon.situational and "to_hit" not in own, **own)


@remembered
def arms(book: Book, character: WfrpCharacter) -> list[Arm]:
    """Missile weapons first, as this is an archer's sheet."""
    items = character.at_hand
    found = [missile_arm(book, character, item) for item in items if item.ref in book.missile_weapons]
    found.sort(key=lambda arm: arm.ammunition == arm.item.ref)
    in_hand = [item for item in items if item.ref in book.melee_weapons and item.quantity]
    in_hand.sort(key=lambda item: -melee(book, item).damage)
    for item in in_hand if any(item.ref in _BODILY for item in in_hand) else [*in_hand, _FISTS]:
        name = f"{item.label}, in hand" if item.ref in book.missile_weapons else item.label
        found.append(Arm(melee_arm_id(item), item, name, melee=True, hands=_hands_for(book, item)))
    return found


def _hands_for(book: Book, item: Item) -> int:
    return 0 if item.ref in _BODILY else 2 if book.melee_weapons[item.ref].two_handed else 1


def _is_two_handed(weapon: MissileWeapon) -> bool:
    return weapon.family in ("bow", "artillery") or (
        weapon.family == "crossbow" and not weapon.no_crossbow_bonus
    )


def missile_arm(book: Book, character: WfrpCharacter, item: Item) -> Arm:
    weapon = missile(book, character, item)
    is_its_own_missile = weapon.family in ("thrown", "other")
    ammunition = weapon.ammunition or (item.ref if is_its_own_missile else "")
    return Arm(
        item.id,
        item,
        item.label,
        False,
        ammunition,
        weapon.propellant,
        weapon.family == "bow",
        can_be_found=not (weapon.consumed or weapon.propellant),
        hands=0 if is_its_own_missile else 2 if _is_two_handed(weapon) else 1,
    )


def blow_lines(character: WfrpCharacter, weapon: MeleeWeapon) -> list[Line]:
    """What a blow adds to its damage die."""
    lines = [Line("Strength", score(character, "s"), "damage")]
    if weapon.damage:
        lines.append(
            Line(
                weapon.name,
                weapon.damage,
                "damage",
                "unarmed_damage" if weapon.id == "unarmed" else "weapon_modifiers",
            )
        )
    return lines


def is_trained(character: WfrpCharacter, specialist: str) -> bool:
    return not specialist or has_skill(character, specialist)


def has_skill(character: WfrpCharacter, skill_id: str) -> bool:
    return any(skill.id == skill_id for skill in character.skills)


def unskilled_line(book: Book, skill: int) -> Line:
    floor = book.rules["unskilled_floor"]
    left = max(skill + book.rules["unskilled"], min(skill, floor)) if book.rules["unskilled_rule"] else floor
    return Line("Unskilled", left - skill, "chance", "unskilled")


def wares(book: Book) -> list[Ware]:
    found = {
        row.id: Ware(row.id, row.name, spoken(kind), row.price, getattr(row, "bundle", 1))
        for kind in GEAR
        for row in offered(getattr(book, kind))
    }
    return list(found.values())


def new_items(book: Book, ref: str, quantity: int, *, supplied: bool) -> list[Item]:
    if ref not in book.gear:
        raise Refusal(f"There is no equipment called `{ref}`.")
    record = book.gear[ref]
    bundle = book.supplies[ref].bundle if ref in book.supplies else 1
    item = Item(new_id(), record.name, ref, quantity, uncounted=ref == "improvised", enc=record.enc / bundle)
    items = [replace(item, place="worn") if ref in book.armour else item]
    weapon = book.missile_weapons.get(ref)
    for supply in (weapon.ammunition, weapon.propellant) if weapon and supplied else ():
        if supply in book.supplies:
            items += new_items(book, supply, book.rules["shots_supplied"], supplied=False)
    return items


def plain_item(name_or_id: str, quantity: int = 1) -> Item:
    """A trapping that no table has."""
    return Item(new_id(), spoken(name_or_id) if name_or_id.islower() else name_or_id, quantity=quantity)
