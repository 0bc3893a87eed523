"""A weapon with its numbers beside it, as in "Bite +7 (2d6+3)"."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.chance.dice import formula
from archersheet.core.chance.lines import total
from archersheet.core.model.character import Item
from archersheet.core.pasting.entries import NATURAL_WEAPON
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.combat.weapons import damage_of, weapon_lines
from archersheet.games.lotr.content.book import Book

DICE = re.compile(r"\b([1-9]?d6)(?: ?([-+−–]) ?(\d\d?)\b)?( ?\+ ?str\w*)?", re.IGNORECASE)
_BONUS = re.compile(r"(?<![\w+])[-+]\d\d?\b|(?:(?<=bonus )|(?<=attack ))\d\d?\b", re.IGNORECASE)
_NAME = re.compile(r".*?(?= ?[(:,]| [-–—+]| [1-9]?d6|$)", re.IGNORECASE)
UNSAID_DAMAGE = "1d6"


class Said(NamedTuple):
    name: str
    bonus: int | None
    damage: str
    adds_strength: bool  # in so many words


def said(text: str) -> Said:
    name, dice = _NAME.match(text), DICE.search(text)
    bonus = _BONUS.search(DICE.sub("", text))
    extra = f"{'+' if dice[2] == '+' else '-'}{dice[3]}" if dice and dice[2] else ""
    damage = f"{dice[1].lower()}{extra}" if dice else ""
    return Said(name[0] if name else text, bonus and int(bonus[0]), damage, bool(dice and dice[4]))


def is_natural(words: Said) -> bool:
    return bool(NATURAL_WEAPON.fullmatch(words.name))


def as_written(book: Book, character: LotrCharacter, item: Item, text: str) -> Item:
    """Damage is the whole, Strength included, unless it is just the weapon's own."""
    words = said(text)
    if item.ref not in book.melee_weapons and item.ref not in book.missile_weapons and not item.damage:
        return item
    lines = weapon_lines(book, character, item)
    if words.bonus is not None and (words.bonus != total(lines, "roll") or not item.ref):
        item = replace(item, attack_bonus=words.bonus)
    elif is_natural(words):
        item = replace(item, attack_bonus=total(lines, "roll"))
    own = damage_of(book, replace(item, damage=""))
    if not words.damage or (whole := formula(words.damage)) == own:
        return item
    bonus = whole.bonus - (0 if words.adds_strength else total(lines, "damage") - damage_of(book, item).bonus)
    damage = re.split("[-+]", words.damage)[0] + (f"{bonus:+}" if bonus else "")
    return replace(item, damage="" if formula(damage) == own else damage)
