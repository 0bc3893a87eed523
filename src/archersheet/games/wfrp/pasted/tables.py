"""Profiles in cells with a separator between them: spreadsheets, CSV, Markdown and wikis."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.games.wfrp.pasted import labels
from archersheet.games.wfrp.pasted.cells import Cells, is_value

_SEPARATORS = "\t|;,"
_NAME_COLUMNS = ("name", "foe", "creature", "monster", "npc", "character", "career", "nazwa", "imię", "nom")
_SUMMARY_ROWS = ("total", "totals", "sum", "average", "grand total")
_NUMBER = re.compile(r"['=\"+ ]*\d")
_RULE = re.compile(r":?[-=]{2,}:?|:-:?|-:")


class Header(NamedTuple):
    separator: str
    width: int
    columns: dict[Characteristic, int]
    name_column: int | None
    heading: str = ""


def _record(lines: Sequence[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells that start on a line, and how many lines they take: a quoted cell may hold several."""
    line = lines[start]
    if separator == "|" and line.lstrip().startswith(("|", "!")):
        line = line.strip()[1:].removesuffix("|")
    elif '"' in line:
        reader = csv.reader(
            (each + "\n" for each in lines[start : start + 50]),
            delimiter=separator,
            strict=True,
            skipinitialspace=True,
        )
        try:
            return [cell.strip() for cell in next(reader)], reader.line_num
        except csv.Error:
            pass  # a quotation mark in prose
    return [cell.strip() for cell in line.split(separator)], 1


def _header(cells: Sequence[str], separator: str, line: int) -> Header | None:
    if len(cells) < labels.ENOUGH or sum(map(is_value, cells)) > len(cells) / 3:
        return None
    language = labels.language_of(cells)
    keys = [labels.key_of(cell, language) for cell in cells]
    columns = {key: place for place, key in enumerate(keys) if key}
    if len(columns) < labels.ENOUGH:
        return None
    for key in columns:
        if keys.count(key) > 1:
            raise Refusal(f"Line {line + 1} has two columns for {CHARACTERISTICS[key][0]}. Remove one.")
    named = (place for name in _NAME_COLUMNS for place, cell in enumerate(cells) if cell.casefold() == name)
    return Header(separator, len(cells), columns, next(named, None))


def _row(header: Header, cells: list[str], line: int) -> Cells | None:
    """None for a line that is not a row of values."""
    if len(cells) == 1 and sum(map(is_value, cells[0].split())) >= labels.ENOUGH:
        cells = cells[0].split()
    values = sum(map(is_value, cells))
    is_full_width = len(cells) >= header.width and any(
        is_value(cells[place]) for place in header.columns.values()
    )
    is_only_values = len(cells) > 2 and 0 < values == sum(map(bool, cells))
    # A row of units or rules under the header has dashes and brackets, but no number.
    is_decoration = not any(map(_NUMBER.match, cells))
    if is_decoration or not (is_full_width or is_only_values or values > 2):
        return None
    name, first, last = "", min(header.columns.values()), max(header.columns.values())
    if first == 0 and len(cells) == header.width + 1 and cells[0] and not is_value(cells[0]):
        name, *cells = cells  # a label under a corner that the header lost
    # Blanks lost from the end are harmless, but only if the start shows that none were lost there.
    is_anchored = not is_value(cells[0]) and "" in cells
    if any(cells[header.width :]) or (len(cells) <= last and not is_anchored):
        raise Refusal(
            f"Line {line + 1} has {len(cells)} cells under {header.width} headers, "
            "so its values cannot be matched to them."
        )
    cells = cells + [""] * (header.width - len(cells))
    if header.name_column is not None:
        name = cells[header.name_column]
    name = name or next(
        (cell for cell in cells[:first] if cell and not is_value(cell) and header.name_column is None), ""
    )
    return Cells(line, name, {key: cells[place] for key, place in header.columns.items()}, header.heading)


def _sideways(lines: Sequence[str], start: int) -> list[Cells]:
    """Labels down the first column, and a profile in each column after it."""
    count = len(CHARACTERISTICS)
    separator = next((each for each in _SEPARATORS if each in lines[start]), "")
    if not separator or start + count > len(lines):
        return []
    first = _record(lines, start, separator)[0]
    if len(first) < 3 or first[0].casefold() not in ("m", "sz", "movement"):
        return []
    rows = [_record(lines, start + place, separator)[0] for place in range(count)]
    header = _header([row[0] for row in rows], separator, start)
    if header is None or any(len(row) != len(first) for row in rows):
        return []
    above = [
        cells
        for line in range(max(0, start - 2), start)
        if not _RULE.fullmatch((cells := _record(lines, line, separator)[0])[0])
    ]
    names = above[-1] if above and len(above[-1]) == len(first) else [""] * len(first)
    return [
        Cells(start, names[column], {key: rows[place][column] for key, place in header.columns.items()})
        for column in range(1, len(first))
        if any(is_value(row[column]) for row in rows)
    ]


def read(lines: Sequence[str]) -> tuple[list[Cells], list[str]]:
    """The rows of every table, and the text with those tables blanked out."""
    found: list[Cells] = []
    rest, header, line = list(lines), None, 0
    while line < len(lines):
        taken, new = 0, None
        for separator in (each for each in _SEPARATORS if lines[line].count(each) >= labels.ENOUGH - 1):
            new = new or _header(_record(lines, line, separator)[0], separator, line)
        if new:
            header, taken = new._replace(heading=labels.heading_above(rest, line)), 1
        elif columns := _sideways(lines, line):
            found, header, taken = found + columns, None, len(CHARACTERISTICS)
        elif header and labels.count_in(lines[line]) >= labels.ENOUGH:
            header = None  # a profile in some other layout follows
        elif header:
            cells, length = _record(lines, line, header.separator)
            if row := _row(header, cells, line):
                found += [row] if row.name.casefold() not in _SUMMARY_ROWS else []
                taken = length
            elif title := labels.heading(lines[line]):
                header = header._replace(heading=title)
        rest[line : line + taken] = [""] * taken
        line += taken or 1
    return found, rest
