"""Turns the columns and tables of a sheet into plain labelled lines, each with its place in the text."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from archersheet.core.pasting.tables import cells_of, rows_under

type Line = tuple[str, int]
_COLUMN = re.compile(r"(?:(?!  )[^|\t])++")
_TABLE = re.compile(r"(?!.*\d).*\b(skills?|damage|dmg)\b", re.IGNORECASE)
_RANKS = re.compile(r"ranks?|rk|level", re.IGNORECASE)
_BONUS = re.compile(r"(attack |skill )?(total|bonus)|to[- ]hit|attack|skill|test", re.IGNORECASE)
_DAMAGE = re.compile(r"(damage|dmg)\b.*", re.IGNORECASE)
_SPECIALTY = re.compile(r"speciali?t(y|ies)", re.IGNORECASE)


def _under(heads: Sequence[str], row: Sequence[str], pattern: re.Pattern[str]) -> str:
    return next((cell for head, cell in zip(heads[1:], row[1:], strict=True) if pattern.fullmatch(head)), "")


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Of skills or of weapons: its title, and then a bullet for each row."""
    if heads[0].casefold() in ("skill", "skills"):
        has_ranks = any(map(_RANKS.fullmatch, heads))
        yield (
            "Skills (ranks):"
            if has_ranks
            else "Skills (totals):"
            if "Total" in map(str.title, heads)
            else "Skills:"
        )
        for row in rows:
            number = _under(heads, row, _RANKS if has_ranks else _BONUS) or row[-1]
            yield f"- {row[0]} ({_under(heads, row, _SPECIALTY).strip('-–—')}) {number}".replace(" ()", "")
    elif any(map(_DAMAGE.fullmatch, heads[1:])):
        yield "Weapons:"
        for row in rows:
            bonus = re.sub(r"^(?=\d)", "+", _under(heads, row, _BONUS).strip("–—"))
            yield f"- {row[0]} {bonus} ({_under(heads, row, _DAMAGE)})"


def _side_by_side(lines: Sequence[Line], starts: Sequence[int]) -> Iterator[Line]:
    """One column after another. A cell belongs to the last column that starts at or just after it."""
    for column in range(len(starts)):
        for text, number in lines:
            if "|" in text or "\t" in text:
                cells = cells_of(text)[column : column + 1]
            else:
                found = _COLUMN.finditer(text)
                cells = [
                    each[0] for each in found if sum(each.start() + 4 >= at for at in starts[1:]) == column
                ]
            if words := "  ".join(map(str.strip, cells)).strip():
                yield words, number


def unfolded(
    texts: Sequence[str], numbers: Sequence[int], is_title: Callable[[str], object]
) -> Iterator[Line]:
    lines, place = list(zip(texts, numbers, strict=False)), 0
    while place < len(lines):
        text, number = lines[place]
        heads, end = cells_of(text), place + 1
        rows = rows_under(texts, place) if len(heads) > 1 and _TABLE.match(text) else {}
        if len(heads) > 1 and all(map(is_title, heads)) and not re.search(r"\d", text):
            while end < len(lines) and texts[end].strip() and not all(map(is_title, cells_of(texts[end]))):
                end += 1
            starts = [each.start() for each in _COLUMN.finditer(text) if each[0].strip()][: len(heads)]
            yield from _side_by_side(lines[place:end], starts)
        elif rows and (table := list(_table(heads, list(rows.values())))):
            end = max(rows) + 1
            yield from ((each, number) for each in table)
        elif "|" in text or "\t" in text:  # "| Race | Dwarf |"
            paired = (
                f"{cell}:" if is_title(cell) and after and ":" not in cell else cell
                for cell, after in pairwise([*heads, ""])
            )
            yield "  ".join(paired).strip(), number
        else:
            yield text, number
        place = end
