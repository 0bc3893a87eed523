"""Skills and trappings as people write them, matched to the tables. What matches nothing stays as it is."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.base.names import name_key
from archersheet.core.base.records import LONGEST_NAME, new_id
from archersheet.core.model.character import Item
from archersheet.core.model.content import offered, typed_id
from archersheet.core.pasting.entries import (
    NATURAL_ARMOUR,
    NATURAL_WEAPON,
    counted_out,
    in_brackets,
    without_brackets,
)
from archersheet.games.wfrp.character.written_numbers import (
    PLACE,
    Wielder,
    armour_points,
    as_written,
    weapon_numbers,
)
from archersheet.games.wfrp.combat.weapons import new_items
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import LOCATIONS, Location

_SUITS = [
    (re.compile(rf"(?:a )?(?:(?:full )?suit of )?(?:{names})(?: armou?r)?", re.IGNORECASE), pieces)
    for names, pieces in (
        ("(?:full )?plate(?: ?mail)?", ("breastplate", "plate-arms", "plate-legs", "knights-helm")),
        ("full (?:chain ?)?mail", ("sleeved-mail-shirt", "mail-leggings", "mail-coif")),
        ("full leather", ("leather-jack", "leather-coif")),
    )
]
NATURAL = "natural-weapon"
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), usual)
    for pattern, usual in (
        (r"\b(chain ?-?mail|chain(?= (shirt|coat|coif|leggings)))\b", "mail"),
        (r"\b(2|double)[- ]?h(and(ed)?)?\b", "two-handed"),
        (r"\bsp(ec)?\.? ?w(ea)?p(o?n)?s?\b\.?|^SW\b", "specialist weapon"),
    )
]
# Only words that change no number: a "toy sword" or a "broken bow" must not become a weapon.
_LOOKS = re.compile(
    r"^((old|rusty|fine|good|battered|worn|plain|ornate|heavy|light|small|large|sturdy|crude|notched|steel|iron"
    r"|dirty|black|spare|hidden|concealed|well-made|wooden(?= (shield|club|staff))|round|loaded),? )+",
    re.IGNORECASE,
)
_CHANCE = re.compile(
    r"(\d{1,3}) ?%(?: chance)?(?: of)? (.+)|(.+?) ?\((\d{1,3}) ?%(?: chance)?\)", re.IGNORECASE
)
_ROLLED = re.compile(r"(\d{0,2}d\d{1,3}(?:[+-]\d{1,3})?) (.+)", re.IGNORECASE)
_JOINED = re.compile(r",? (?:and|with|plus|&|\+) |(?<=quiver) of |(?<=case) of ", re.IGNORECASE)
_REMARK = re.compile(r" [-–—] |: |, | (?=[-+]\d|d6|WS \d)")
_COINS = {
    "gcs?|gold crowns?|crowns?|gold": 240,
    "ss|s|(?:silver )?shillings?": 12,
    "bp|d|p|(?:brass )?pen(?:ny|nies|ce)": 1,
}
_COIN = re.compile(
    rf"(\d{{1,3}},\d{{3}}|\d{{1,4}}) ?(?:{'|'.join(f'({names})' for names in _COINS)})\b"
    r"|(?<!\S)(\d\d?)/(\d\d?|-)",
    re.IGNORECASE,
)
_POINTS = re.compile(r"(?<![^(:])[^(:]*(?:\d ?|\b)(?:APs?|armou?r points?)\b[^)]*", re.IGNORECASE)
_PURSE = re.compile(r"(?:a )?(?:\w+ )?(?:purse|pouch|money|coins?|cash)", re.IGNORECASE)


class Match(NamedTuple):
    id: str = ""  # empty if the tables have nothing of this name
    name: str = ""
    quantity: int | None = None
    dice: str = ""  # a quantity that is still to be rolled
    chance: int = 100
    remark: str = ""

    @property
    def is_certain(self) -> bool:
        return bool(self.id) and self.chance == 100 and not self.dice


@lru_cache(4096)
def _key(name: str) -> str:
    for pattern, usual in _SPELLINGS:
        name = pattern.sub(usual, name)
    return name_key(name)


def _index(names: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    index = {_key(name): ref for name, ref in others.items() if ref in names}
    return index | {_key(ref): ref for ref in names} | {_key(name): ref for ref, name in names.items()}


@lru_cache(4)
def gear_index(book: Book) -> dict[str, str]:
    things = [row for row in offered(book.goods) if row.use != "service" and not row.unit]
    goods = _index({row.id: row.name for row in things}, {})
    return goods | _index({row.id: row.name for row in offered(book.gear)}, book.other_names("gear"))


@lru_cache(4)
def skill_index(book: Book) -> dict[str, str]:
    names = {row.id: row.name for row in offered(book.skills)} | book.skill_ids
    return _index(names, book.other_names("skills"))


def _without_chance(text: str) -> tuple[int, str]:
    found = _CHANCE.fullmatch(text)
    return (min(100, int(found[1] or found[4])), found[2] or found[3]) if found else (100, text)


@lru_cache(4096)
def skill(book: Book, text: str) -> Match:
    if len(text) > LONGEST_NAME:
        return Match()
    chance, text = _without_chance(text)
    index, bare, remarks = skill_index(book), without_brackets(text), in_brackets(text)
    base, *part = _REMARK.split(bare, 1)
    for name in (text, " ".join([bare, *remarks[:1]]), bare):
        plain = re.sub(r"(?<=.{12}) (weapons?|magic)\b|\blevel ", " ", name, flags=re.IGNORECASE)
        ref = index.get(_key(name)) or index.get(_key(plain))
        if ref and (ref in book.skill_ids or not remarks):
            return Match(ref, book.skill_name(ref), chance=chance, remark="; ".join(remarks) * (name != text))
    ref, details = index.get(_key(base), ""), [*part, *remarks]
    if ref and ref not in book.skill_ids and details:  # a specialisation that the tables do not list
        ref = f"{ref}:{typed_id(details.pop(0))}"[:LONGEST_NAME]
    return Match(ref, book.skill_name(ref), chance=chance, remark="; ".join(details)) if ref else Match()


def _one_trapping(book: Book, text: str) -> Match:
    chance, text = _without_chance(text)
    text = re.sub(r"^2 (?=handed)", "2-", text, flags=re.IGNORECASE)
    rolled = _ROLLED.fullmatch(text)
    count, text = (None, rolled[2]) if rolled else counted_out(text)
    bare, remarks = without_brackets(text), in_brackets(text)
    if count is None and not rolled:
        count, bare = counted_out(bare)
    name, *rest = _REMARK.split(bare, 1)
    index = gear_index(book)
    # "Mail shirt (sleeved)" and "Sword, two-handed" are other things than a mail shirt and a sword.
    kinds = [f"{each} {name}" for each in (*rest, *remarks[:1])]
    ref = next(
        filter(None, (index.get(_key(each)) for each in (*kinds, bare, name, _LOOKS.sub("", name)))), ""
    )
    notes, said = "; ".join([*rest, *remarks]), weapon_numbers("; ".join([*rest, *remarks]))
    if not ref and NATURAL_WEAPON.fullmatch(name):
        return Match(NATURAL, f"{count} {name}" if count and count > 1 else name.capitalize(), remark=notes)
    if not ref and "damage" in said and "range" not in said:  # its numbers show it to be a weapon
        return Match("hand-weapon", name, count, remark=notes)
    if not ref:
        return Match()
    looks = [name] if _LOOKS.match(name) and _key(name) not in index else []
    record = book.gear.get(ref) or book.goods[ref]
    dice = rolled[1].lower() if rolled else ""
    return Match(ref, record.name, count, dice, chance, "; ".join([*looks, *rest, *remarks]))


@lru_cache(4096)
def trappings(book: Book, text: str) -> tuple[Match, ...]:
    """Several for "Bow and 12 arrows". A part that matches nothing has only its name."""
    if len(text) > LONGEST_NAME:
        return ()
    for pattern, pieces in _SUITS:
        if pattern.fullmatch(without_brackets(text)) and _key(without_brackets(text)) not in gear_index(book):
            return tuple(Match(ref, book.gear[ref].name) for ref in pieces)
    parts = [text]
    if _JOINED.search(without_brackets(text)):
        masked = re.sub(r"\([^()]*\)", lambda found: "#" * len(found[0]), text)
        cuts = [0, *(place for found in _JOINED.finditer(masked) for place in found.span()), len(text)]
        parts = [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    found = [_one_trapping(book, part) for part in parts]
    if not found[0].id and not any(each.id in book.gear for each in found):
        whole = _one_trapping(book, text)
        return (whole,) if whole.id else ()
    inside = [_one_trapping(book, each) for each in in_brackets(text)]  # "Bow (12 arrows)"
    supplies = [each for each in inside if each.id in book.supplies and each.quantity]
    return (
        *(each if each.id else Match(name=part) for each, part in zip(found, parts, strict=True)),
        *supplies,
    )


def money(text: str) -> tuple[int, str]:
    """Pence and what holds them, if the entry is nothing but a sum, or a purse with one."""
    rest = re.sub(r"\b(and|with|of|containing|holding)\b|[(),;:.]", " ", _COIN.sub("", text[:LONGEST_NAME]))
    rest, pence = " ".join(rest.split()), 0
    if (rest and not _PURSE.fullmatch(rest)) or re.search(r"\d[.,]\d\d?\b|\d[dD]\d", text):
        return 0, ""
    for count, *coins, shillings, pennies in _COIN.findall(text):
        worth = sum(each for each, name in zip(_COINS.values(), coins, strict=True) if name)
        pence += (
            int(count.replace(",", "")) * worth
            if count
            else 12 * int(shillings) + int(pennies.strip("-") or 0)
        )
    return pence, rest if re.search("purse|pouch", rest, re.IGNORECASE) else ""


def _as_written(text: str) -> Item:
    if len(text) > LONGEST_NAME:
        return Item(new_id(), text[:60] + "…", note=text)
    return Item(new_id(), text)


def _item(book: Book, match: Match) -> Item:
    count = 1 if match.quantity is None else match.quantity
    if match.id in book.gear:
        return replace(
            new_items(book, match.id, count, supplied=False)[0],
            name=match.name or book.gear[match.id].name,
            note=match.remark,
        )
    return replace(book.goods[match.id].item(count), note=match.remark)


def kit_of(
    book: Book, entries: Iterable[str], *, supplied: bool = True, wielder: Wielder | None = None
) -> tuple[list[Item], int]:
    """Items and pence. If `supplied`, ammunition of which no number is given is there, uncounted."""
    items: list[Item] = []
    pence = 0
    for entry in entries:
        if entry in book.gear:
            items.append(_part(book, Match(entry)))
            continue
        amount, purse = money(entry)
        found = trappings(book, entry)
        pence += amount
        if amount:
            items += [_as_written(purse)] if purse else []
        elif not found or found[0].chance < 100:
            items.append(_as_written(entry))
        else:
            items += [_part(book, each) for each in found]
    held = {item.ref for item in items}
    for weapon in [book.missile_weapons[item.ref] for item in items if item.ref in book.missile_weapons]:
        for ref in (weapon.ammunition, weapon.propellant):
            if supplied and ref in book.supplies and ref not in held:
                held.add(ref)
                items.append(
                    replace(_item(book, Match(ref, quantity=book.rules["shots_supplied"])), uncounted=True)
                )
    return [as_written(book, item, wielder) for item in items] if wielder else items, pence


def armour_beyond(book: Book, entry: str) -> dict[Location, int]:
    """What "Scaly hide (2 AP)" or "Helmet (2 AP)" says, less what the tables give for it."""
    if not (said := _POINTS.search(entry[:LONGEST_NAME])):
        return {}
    pieces = [book.armour[each.id] for each in trappings(book, entry) if each.id in book.armour]
    covers = tuple(place for piece in pieces for place in piece.covers)
    if any(piece.kind == "leather" for piece in pieces) or not (
        pieces or NATURAL_ARMOUR.search(entry) or "armo" in entry.lower()
    ):
        return {} if pieces or not PLACE.search(said[0]) else armour_points(said[0])
    points = armour_points(said[0], covers or LOCATIONS)
    return {at: each - sum(p.points for p in pieces if at in p.covers) for at, each in points.items()}


def _part(book: Book, match: Match) -> Item:
    if match.id in book.supplies and match.id != "quiver" and match.quantity is None:
        note = "; ".join(filter(None, (match.dice, match.remark)))
        return replace(
            _item(book, match._replace(quantity=book.rules["shots_supplied"], remark=note)), uncounted=True
        )
    if not match.is_certain:
        return _as_written(f"{match.dice} {match.name}".strip())
    return _item(book, match)
