"""The numbers that are written beside a weapon or a piece of armour, as in "Halberd (WS 44, D +2)"."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec.structs import replace

from archersheet.core.model.character import Item
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import (
    LOCATIONS,
    Characteristic,
    Location,
    MeleeWeapon,
    MissileWeapon,
)

SHORT_NAMES = {"to_hit": "To hit", "damage": "Damage", "parry": "Parry", "es": "ES", "range": "Range"}
_NAMES = {
    "to_hit": "ws|bs|to[- ]hit|hit", "damage": "damage|dmg|dam|d|obrażenia", "parry": "parry|prr|py|p",
    "es": "es|effective strength|strength|str|s", "range": "ranges?|rng|r",
}  # fmt: skip
_LABEL = "|".join(f"(?P<{key}>{names})" for key, names in _NAMES.items())
_VALUE = r"(?:(?:1?d6|sb?) ?)?[-+] ?\d{1,2}|\d{1,3}(?:/(?:\d{1,3}|-)){2}|1?d6|\d{1,3}"
_LABEL_FIRST = re.compile(rf"\b(?:{_LABEL})(?!6)\b[.:=]? ?(?P<value>{_VALUE})(?![\dd]|[-/]\d)")
_VALUE_FIRST = re.compile(rf"(?<![\w/])(?P<value>{_VALUE})%? (?:to |on )?(?:{_LABEL})\b")
_PRICE_OR_PAGE = re.compile(r"(?<![-+\d])\d+ [sdp]\b(?! ?[-+\d])|\bp\.? ?\d+")
_BARE = re.compile(r"(?<!\w)(?P<damage>1?d6 ?[-+] ?\d\d?)\b|(?<![\w/])(?P<to_hit>\d\d)%(?! chance)")
_MINUS = str.maketrans("−–", "--")
_PLACES: dict[str, tuple[Location, ...]] = {
    r"(?:r\.?|right) ?arm": ("right-arm",), r"(?:l\.?|left) ?arm": ("left-arm",),
    r"(?:r\.?|right) ?leg": ("right-leg",), r"(?:l\.?|left) ?leg": ("left-leg",),
    "arms?": ("right-arm", "left-arm"), "legs?": ("right-leg", "left-leg"),
    "head": ("head",), "body|torso|chest|trunk": ("body",),
    "all|every(?:where)?|each location|overall|others?|rest|elsewhere": (),
}  # fmt: skip
PLACE = re.compile(rf"\b(?:{'|'.join(f'({each})' for each in _PLACES)})\b", re.IGNORECASE)
_PLACE_OR_POINTS = re.compile(rf"{PLACE.pattern}|(?<![\d/])(?:\d/\d|\d\d?)(?![\d/])", re.IGNORECASE)
_HIT_ROLLS = re.compile(r"\d\d ?[-–] ?\d{2,3}")


class Wielder(NamedTuple):
    """What the whole numbers that are written beside a weapon already include."""

    ws: int = 0
    bs: int = 0
    strength: int = 0
    blow: int = 0  # Strength, with any skill that adds to damage
    shot: int = 0  # BS, likewise

    @classmethod
    def of(cls, book: Book, profile: Mapping[Characteristic, int], skills: Collection[str]) -> Self:
        ws, bs, strength = profile.get("ws", 0), profile.get("bs", 0), profile.get("s", 0)
        blow = strength + book.rules["mighty_blow"] * ("strike-mighty-blow" in skills)
        return cls(ws, bs, strength, blow, bs + book.rules["marksmanship"] * ("marksmanship" in skills))


@lru_cache(256)
def column_of(head: str) -> str:
    found = re.fullmatch(rf"(?:{_LABEL})\.?(?: ?\(.*\)| mod\w*\.?| bonus)?", head.casefold())
    return found.lastgroup or "" if found else ""


@lru_cache(4096)
def weapon_numbers(remark: str) -> dict[str, str]:
    numbers: dict[str, str] = {}
    for piece in re.split("[,;]", _PRICE_OR_PAGE.sub("", remark.casefold().translate(_MINUS))):
        pattern = _VALUE_FIRST if re.match(_VALUE, piece.strip()) else _LABEL_FIRST
        for found in pattern.finditer(piece):
            numbers.setdefault(next(key for key in _NAMES if found[key]), found["value"].replace(" ", ""))
        for found in _BARE.finditer(piece):
            numbers.setdefault(found.lastgroup or "", found[0].replace(" ", "").rstrip("%"))
    return {key: text for key, text in numbers.items() if key == "range" or "/" not in text}


def _change(text: str, usual: int, included: int) -> int:
    """To the wielder's own number: "+1" and "S+1" say it, and "d6+5" and "44" are the whole."""
    if text[0] in "+-s":
        return int(text.lstrip("sb"))
    if "d6" in text:
        return int(text.partition("d6")[2] or 0) - included
    return int(text) if int(text) in (0, usual) else int(text) - included


def _melee(item: Item, weapon: MeleeWeapon, said: dict[str, str], wielder: Wielder) -> Item:
    usual = {"to_hit": weapon.to_hit, "damage": weapon.damage, "parry": weapon.parry}
    included = {"to_hit": wielder.ws, "damage": wielder.blow, "parry": wielder.ws}
    own = {key: _change(said[key], usual[key], included[key]) for key in usual if key in said}
    if "es" in said and "damage" not in said:
        own["damage"] = _change(said["es"], 0, wielder.strength)
    is_whole = said.get("to_hit", "").isdecimal()  # so it holds always, and not only at times
    usual["to_hit"] *= not (weapon.situational and (is_whole or not own.get("to_hit")))
    own = {key: value for key, value in own.items() if value != usual[key]}
    return replace(item, numbers=own)


def _missile(item: Item, weapon: MissileWeapon, said: dict[str, str], wielder: Wielder) -> Item:
    own = {}
    if len(ranges := said.get("range", "").split("/")) == 3:
        own = {
            key: int(each)
            for key, each in zip(("short", "long", "extreme"), ranges, strict=True)
            if each != "-"
        }
    usual = wielder.strength if weapon.es is None else weapon.es
    if text := said.get("es") or said.get("damage", "").removeprefix("0"):
        own["es"] = max(0, usual + _change(text, 0, usual))
    own = {key: value for key, value in own.items() if value != (getattr(weapon, key) or usual)}
    if said.get("to_hit", str(wielder.bs)) != str(wielder.bs):
        own["to_hit"] = _change(said["to_hit"], 0, wielder.shot)
    return replace(item, numbers={key: value for key, value in own.items() if value or key == "es"})


def as_written(book: Book, item: Item, wielder: Wielder) -> Item:
    """A weapon with the numbers in its note, where they are not the tables'."""
    said = weapon_numbers(item.note) if item.note else {}
    if said and item.ref in book.melee_weapons and "range" not in said:
        return _melee(item, book.melee_weapons[item.ref], said, wielder)
    if said and item.ref in book.missile_weapons:
        return _missile(item, book.missile_weapons[item.ref], said, wielder)
    return item


def armour_points(text: str, usual: tuple[Location, ...] = LOCATIONS) -> dict[Location, int]:
    """From "head 1, body 2" or "1 AP head and body, 0 elsewhere". Leather's "0/1" is left to the tables."""
    words = list(_PLACE_OR_POINTS.finditer(_HIT_ROLLS.sub("", text)))
    if not any(word.lastindex for word in words):
        return dict.fromkeys(usual, int(words[0][0])) if len(words) == 1 and "/" not in words[0][0] else {}
    points: dict[Location, int] = {}
    rest: dict[Location, int] = {}
    number = "/"
    for word in words[::-1] if words[0].lastindex else words:
        if not word.lastindex:
            number = word[0]
        elif "/" not in number:
            places = list(_PLACES.values())[word.lastindex - 1]
            (points if places else rest).update(dict.fromkeys(places or LOCATIONS, int(number)))
    return rest | points
