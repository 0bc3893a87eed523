"""What the cells of one row mean. A doubtful one is left open."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from archersheet.core.base.records import HIGHEST_SCORE, LONGEST_NAME
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.games.wfrp.pasted.labels import names_a_scheme

MARKS = "*†‡♦◆•§¹²³"
_ROW_LABEL = re.compile(
    r"(starter|starting|basic|current|advance|advances)( profile| scheme)?", re.IGNORECASE
)
_DASH = "[-–—−‐]+"
# A spreadsheet may add a quote or decimals to a whole number.
_WHOLE = re.compile(rf"['=]?\"?(\+?) ?(\d{{1,4}})(?:[.,]0{{1,2}})?\"? ?%? ?([{MARKS}]*)")
_VALUE = re.compile(rf"['=]?\"?(?:{_DASH}|\?+|n/?a|(?:[+\-−(]|\d*[dD])?\d.*)", re.IGNORECASE)


class Cells(NamedTuple):
    """A row as it was written."""

    line: int
    name: str
    cells: dict[Characteristic, str]
    heading: str = ""


class Pasted(NamedTuple):
    name: str
    kind: Literal["profile", "scheme"]
    profile: dict[Characteristic, int | None]
    doubts: dict[Characteristic, str]  # what stood in each cell that was left open
    note: str


def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text.strip()))


def _plain(cell: str) -> str:
    """A spreadsheet's scientific format is a number like any other."""
    text = " ".join(cell.split())
    return f"{float(text):g}" if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d{1,2}", text) else text


def interpret(row: Cells, footnotes: Sequence[str]) -> Pasted:
    texts = {key: _plain(row.cells.get(key, "")) for key in CHARACTERISTICS}
    wholes = {key: found for key, text in texts.items() if (found := _WHOLE.fullmatch(text))}
    signs = [bool(found[1]) for found in wholes.values() if int(found[2])]
    # Spreadsheets drop the plus signs, which leaves only the title and the look of the numbers.
    is_round = all(int(found[2]) <= 8 or int(found[2]) in (10, 20, 30, 40) for found in wholes.values())
    is_scheme = sum(signs) * 2 > len(signs) or (is_round and names_a_scheme(f"{row.name} {row.heading}"))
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
    marks = {found[3] for found in wholes.values() if found[3]}
    note = "\n".join(
        line.strip('\t;,"') for line in footnotes if any(line.startswith(mark) for mark in marks)
    )
    title = (
        f"{row.heading} ({row.name})"
        if row.heading and _ROW_LABEL.fullmatch(row.name)
        else row.name or row.heading
    )
    name = re.sub(r"^'(?=[=+\-@])", "", " ".join(title.split()))[:LONGEST_NAME]
    return Pasted(
        name,
        "scheme" if is_scheme else "profile",
        profile,
        {key: texts[key] for key in profile if profile[key] is None},
        note[:2000],
    )
