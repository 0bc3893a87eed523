"""What the cells of one row mean. A doubtful one is left open."""

import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic

MARKS = "*†‡♦◆•§⁰¹²³⁴⁵⁶⁷⁸⁹"
EMPTY = "∅"  # stands in for an empty cell where only spaces divide the others
_TELLING: tuple[Characteristic, ...] = ("ws", "s", "i", "a")
_DASH = "[-–—−‐]+"
# A spreadsheet may add a quote or decimals to a whole number.
_WHOLE = re.compile(rf"['=]?\"?(\+?) ?(\d{{1,4}})(?:[.,]0{{1,2}})?\"? ?%? ?([{MARKS}]*)")
_VALUE = re.compile(rf"['=]?\"?(?:{_DASH}|{EMPTY}|\?+|n/?a|(?:[+\-−(]|~~|\d*[dD])?\d.*)", re.IGNORECASE)


class Cells(NamedTuple):
    """A row as it was written, or the place of one that cannot be read."""

    first: int  # its first line, which is the header's if it is the top row
    last: int
    name: str = ""
    cells: Mapping[Characteristic, str] = MappingProxyType({})
    problem: str = ""
    others: tuple[str, ...] = ()  # its other columns, each as "Skills: …"
    is_top: bool = True  # of its table


class Scores(NamedTuple):
    kind: Literal["profile", "scheme"]
    profile: dict[Characteristic, int | None]
    doubts: dict[Characteristic, str]  # what stood in each cell that was left open
    marks: set[str]  # of footnotes


@lru_cache(4096)
def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text.strip()))


@lru_cache(4096)
def _plain(cell: str) -> str:
    """A spreadsheet's scientific format is a number like any other."""
    text = " ".join(cell.replace(EMPTY, "").split())
    return f"{float(text):g}" if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d{1,2}", text) else text


def is_in_step(cells: Mapping[Characteristic, str]) -> bool:
    """False if a percentage and a small score have changed places, as a shift by one column makes them."""
    texts = (cells.get(key, "") for key in _TELLING)
    ws, s, i, a = (int(text) if text.isdecimal() and len(text) < 3 else 0 for text in texts)
    return not ((ws < 15 and s >= 15) or (i < 15 and a >= 15))


def interpret(row: Cells, *, titled_scheme: bool) -> Scores:
    texts = {key: _plain(row.cells.get(key, "")) for key in CHARACTERISTICS}
    wholes = {key: found for key, text in texts.items() if (found := _WHOLE.fullmatch(text))}
    signs = [bool(found[1]) for found in wholes.values() if int(found[2])]
    # Spreadsheets drop the plus signs, which leaves only the title and the look of the numbers.
    is_round = all(int(found[2]) <= 8 or int(found[2]) in (10, 20, 30, 40) for found in wholes.values())
    is_scheme = sum(signs) * 2 > len(signs) or (is_round and titled_scheme)
    profile: dict[Characteristic, int | None] = {}
    for key, text in texts.items():
        found = wholes.get(key)
        if (
            found
            and int(found[2]) <= HIGHEST_SCORE
            and (not int(found[2]) or bool(found[1]) == (is_scheme and any(signs)))
        ):
            profile[key] = int(found[2])
        else:
            profile[key] = 0 if re.fullmatch(f"'?{_DASH}", text) or (is_scheme and not text) else None
    return Scores(
        "scheme" if is_scheme else "profile",
        profile,
        {key: texts[key] for key in profile if profile[key] is None},
        {found[3] for found in wholes.values() if found[3]},
    )
