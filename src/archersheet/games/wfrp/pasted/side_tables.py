"""The small tables beside a profile: of weapons, of armour, and of particulars such as Race or FP."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from archersheet.core.pasting.tables import cells_of, rows_under
from archersheet.games.wfrp.character.written_numbers import PLACE, SHORT_NAMES, column_of

_THINGS = re.compile(
    r"((melee|missile|ranged|hand[- ]to[- ]hand|close combat|natural) )?(weapons?|attacks?)\b.*"
    r"|melee|missiles?|ranged|armou?r|items?|name|equipment|trappings?|broń|armes?",
    re.IGNORECASE,
)
_PLACES = re.compile(r"(hit )?locations?|area|body part", re.IGNORECASE)
_POINTS = re.compile(r"aps?|armou?r( points?| value)?|points", re.IGNORECASE)
_SOAK = re.compile(r"(t|toughness)( ?(\+|and|&) ?\w+)?|total|soak", re.IGNORECASE)
_QUANTITY = re.compile(r"qty\.?|quantity|number|no\.?|count", re.IGNORECASE)
_PARTICULAR = re.compile(r"race|career|fate|fp|mp|magic points|fate points", re.IGNORECASE)
_HEADER_WORD = re.compile(
    r"\b(weapon|attack|melee|missile|range|armo|item|name|equip|trap|bro|arme|loc|area|body|head|race|career"
    r"|fate|magic|[fma]p|dam|dmg|parry)",
    re.IGNORECASE,
)


class Read(NamedTuple):
    things: dict[str, str]  # the first column, each with its numbers as "WS 44, Damage 7"
    fields: list[str]  # as lines, such as "Armour points: head 1"
    places: set[int]  # the lines that the tables take up


def _column(heads: Sequence[str], pattern: re.Pattern[str]) -> int | None:
    return next((place for place, head in enumerate(heads) if place and pattern.fullmatch(head)), None)


def _thing(heads: Sequence[str], row: Sequence[str]) -> tuple[str, str]:
    cells = dict(enumerate(row))
    numbers = [
        f"{SHORT_NAMES[key]} {cell}"
        for head, cell in zip(heads[1:], row[1:], strict=False)
        if (key := column_of(head)) and any(map(str.isdigit, cell))
    ]
    if points := cells.get(_column(heads, _POINTS) or -1):
        numbers.append(f"{points} AP {cells.get(_column(heads, _PLACES) or -1, '')}".strip())
    count = cells.get(_column(heads, _QUANTITY) or -1, "")
    return f"{count} {row[0]}" if count.isdecimal() and count != "1" else row[0], ", ".join(numbers)


def _take(heads: Sequence[str], rows: Sequence[Sequence[str]], found: Read) -> int:
    """How many of the rows are the table's."""
    if _PLACES.fullmatch(heads[0]) or (not heads[0] and PLACE.search(rows[0][0])):
        points = [
            at for at, head in enumerate(heads) if _POINTS.fullmatch(head) and rows[0][at][:1].isdigit()
        ]
        if not (column := points[0] if points else _column(heads, _SOAK)):
            return 0
        title = "Armour points" if points else "Toughness and armour"
        found.fields.append(f"{title}: {', '.join(f'{row[0]} {row[column]}' for row in rows)}")
        return len(rows)
    if sum(bool(PLACE.fullmatch(head)) for head in heads) > 2:
        pairs = (f"{head} {cell}" for head, cell in zip(heads, rows[0], strict=True) if PLACE.fullmatch(head))
        found.fields.append(f"Armour points: {', '.join(pairs)}")
        return 1
    has_numbers = any(column_of(h) or _POINTS.fullmatch(h) or _QUANTITY.fullmatch(h) for h in heads[1:])
    if has_numbers and (not heads[0] or _THINGS.fullmatch(heads[0])):
        rows = list(takewhile(lambda row: not _is_header(row), rows))
        found.things.update(_thing(heads, row) for row in rows if any(map(str.isalpha, row[0])))
        return len(rows)
    if any(map(_PARTICULAR.fullmatch, heads)) and not any(map(_PARTICULAR.fullmatch, rows[0])):
        is_sideways = len(heads) == 2 and _PARTICULAR.fullmatch(heads[0]) and not heads[1].isupper()
        if not is_sideways and not any(head[:1].isdigit() for head in heads):
            found.fields.extend(f"{head}: {cell}" for head, cell in zip(heads, rows[0], strict=True))
            return 1
    return 0


def _is_header(row: Sequence[str]) -> bool:
    return bool(_THINGS.fullmatch(row[0]) or _PLACES.fullmatch(row[0])) and not any(
        re.match(r"[-+−–]?\d", cell) for cell in row
    )


def read(lines: Sequence[str]) -> Read:
    found = Read({}, [], set())
    for place, line in enumerate(lines):
        if place not in found.places and len(heads := cells_of(line)) > 1 and _HEADER_WORD.search(line[:600]):
            rows = rows_under(lines, place)
            if count := rows and _take(heads, list(rows.values()), found):
                found.places.update(range(place, list(rows)[count - 1] + 1))
    return found
