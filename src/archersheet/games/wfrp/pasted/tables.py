"""Profiles in cells with a separator between them: spreadsheets, CSV, Markdown and wikis."""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.games.wfrp.pasted import labels
from archersheet.games.wfrp.pasted.cells import Cells, is_in_step, is_value

_SEPARATORS = "\t|;,"
_NAME_COLUMNS = ("name", "foe", "creature", "monster", "npc", "character", "career", "nazwa", "imię", "nom")
_SUMMARY_ROWS = ("total", "totals", "sum", "average", "grand total")
_NUMBER = re.compile(r"['=\"+ ]*\d")
_OPENS_CELL = re.compile(r'(?:^|[,;\t]) ?"')
_CLOSES_CELL = re.compile(r'"(?:[,;\t]|$)')
# A row with this many values is meant as a profile, whatever stands between it and its header.
_MOST_OF_A_ROW = 9
_RULE = re.compile(r":?[-=]{2,}:?|:-:?|-:")


class Header(NamedTuple):
    separator: str
    width: int
    columns: dict[Characteristic, int]
    name_column: int | None
    others: dict[int, str]  # the titles of the remaining columns


def _quoted(line: str, separator: str) -> list[str] | None:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=separator != "\t"))
    except csv.Error:
        return None  # a quotation mark in prose


def with_whole_records(lines: Sequence[str]) -> list[str]:
    """A quoted cell may hold line breaks. Its record is put on one line, and its other lines left blank."""
    whole = list(lines)
    odd = [place for place, line in enumerate(lines) if line.count('"') % 2]
    for first, last in pairwise(odd):
        if (
            whole[first].count('"') % 2
            and _OPENS_CELL.search(whole[first])
            and _CLOSES_CELL.search(lines[last])
        ):
            record = "\u2028".join(lines[first : last + 1])
            if any(len(_quoted(record, each) or ()) >= labels.ENOUGH for each in "\t;,"):
                whole[first : last + 1] = [record, *[""] * (last - first)]
    return whole


def _record(line: str, separator: str) -> list[str]:
    cells = None
    if separator == "|" and line.lstrip().startswith(("|", "!")):
        line = line.strip()[1:].removesuffix("|")
    elif '"' in line:
        cells = _quoted(line, separator)
    return [cell.strip() for cell in cells or line.split(separator)]


def _header(cells: Sequence[str], separator: str) -> Header | None:
    if len(cells) < labels.ENOUGH or sum(map(is_value, cells)) > len(cells) / 3:
        return None
    language = labels.language_of(cells)
    keys = [labels.key_of(cell, language) for cell in cells]
    keys = [key or labels.misspelt(keys, place, cells[place]) for place, key in enumerate(keys)]
    columns = {key: place for place, key in enumerate(keys) if key}
    if len(columns) < labels.ENOUGH:
        return None
    for key in columns:
        if keys.count(key) > 1:
            raise Refusal(f"There are two columns for {CHARACTERISTICS[key][0]}. Remove one.")
    named = (place for name in _NAME_COLUMNS for place, cell in enumerate(cells) if cell.casefold() == name)
    name_column = next(named, None)
    others = {
        place: cell for place, cell in enumerate(cells) if cell and not keys[place] and place != name_column
    }
    return Header(separator, len(cells), columns, name_column, others)


def _row(header: Header, cells: list[str], line: int) -> Cells | None:
    """None for a line that is not a row of values."""
    if is_spaced := len(cells) == 1 and sum(map(is_value, cells[0].split())) >= labels.ENOUGH:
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
    is_anchored = not is_value(cells[0]) and "" in cells and any(cell.startswith("+") for cell in cells)
    is_short = len(cells) < header.width and not (len(cells) > last and is_value(cells[last]))
    if any(cells[header.width :]) or (is_short and not is_anchored):
        raise Refusal(
            f"A row has {len(cells)} cells under {header.width} headers, "
            "so its values cannot be matched to them."
        )
    cells = cells + [""] * (header.width - len(cells))
    if header.name_column is not None:
        name = cells[header.name_column]
    name = name or next(
        (cell for cell in cells[:first] if cell and not is_value(cell) and header.name_column is None), ""
    )
    others = tuple(
        f"{' '.join(title.split())}: {cells[place]}"
        for place, title in header.others.items()
        if cells[place] and cells[place] != name
    )
    scores = {key: cells[place] for key, place in header.columns.items()}
    # With a value in every cell of its own, none can have slipped, however odd the scores are.
    is_sure = all(scores.values()) and not is_spaced
    return Cells(
        line, line, name, scores, "" if is_sure or is_in_step(scores) else labels.OUT_OF_STEP, others
    )


def _sideways(lines: Sequence[str], start: int) -> list[Cells]:
    """Labels down the first column, and a profile in each column after it."""
    count = len(CHARACTERISTICS)
    separator = next((each for each in _SEPARATORS if each in lines[start]), "")
    if not separator or start + count > len(lines):
        return []
    first = _record(lines[start], separator)
    if len(first) < 3 or first[0].casefold() not in ("m", "sz", "movement"):
        return []
    rows = [_record(line, separator) for line in lines[start : start + count]]
    header = _header([row[0] for row in rows], separator)
    if header is None or any(len(row) != len(first) for row in rows):
        return []
    top, names = start, [""] * len(first)
    for line in range(max(0, start - 2), start):
        cells = _record(lines[line], separator)
        if len(cells) == len(first) and not _RULE.fullmatch(cells[0]):
            top, names = line, cells
    return [
        Cells(
            top,
            start + count - 1,
            names[column],
            {key: rows[at][column] for key, at in header.columns.items()},
        )
        for column in range(1, len(first))
        if any(is_value(row[column]) for row in rows)
    ]


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self.rest = list(lines)
        self.found: list[Cells] = []
        self._header: Header | None = None
        self._top: int | None = None  # the header's line, until it has a row
        self._is_interrupted = False

    def read(self) -> None:
        for line, text in enumerate(self._lines):
            if self.rest[line].strip():
                try:
                    self._take(line, text)
                except Refusal as reason:
                    self._add(Cells(line, line, self._name_in(text), problem=str(reason)))
        self._end()

    def _name_in(self, text: str) -> str:
        if self._header is None:
            return ""
        cells = _record(text, self._header.separator)
        name = cells[min(self._header.name_column or 0, len(cells) - 1)]
        return "" if is_value(name) else name

    def _add(self, row: Cells) -> None:
        if self._top is not None:
            row, self._top = row._replace(first=self._top), None
        elif self._header:
            row = row._replace(is_top=False)
        if row.name.casefold() not in _SUMMARY_ROWS:
            self.found.append(row)
        self.rest[row.last], self._is_interrupted = "", False

    def _end(self) -> None:
        """A header that got no rows is left for the reader of running text."""
        if self._top is not None:
            self.rest[self._top] = self._lines[self._top]
        self._header = self._top = None

    def _take(self, line: int, text: str) -> None:
        for separator in (each for each in _SEPARATORS if text.count(each) >= labels.ENOUGH - 1):
            try:
                new = _header(_record(text, separator), separator)
            except Refusal:
                self._end()
                raise
            if new:
                self._end()
                self._header, self._top, self._is_interrupted = new, line, False
                self.rest[line] = ""
                return
        if columns := _sideways(self._lines, line):
            self._end()
            self.found += [each._replace(is_top=each is columns[0]) for each in columns]
            first, last = columns[0][:2]
            self.rest[first : last + 1] = [""] * (last + 1 - first)
        elif self._header and labels.count_in(text) >= labels.ENOUGH:
            self._end()  # a profile in some other layout follows
        elif self._header:
            cells = _record(text, self._header.separator)
            is_other_table = self._is_interrupted and len(cells) != self._header.width
            values = sum(map(is_value, cells if len(cells) > 1 else text.split()))
            row = None if is_other_table and values < _MOST_OF_A_ROW else _row(self._header, cells, line)
            if row:
                self._add(row)
            elif any(map(str.isalnum, text)):
                self._is_interrupted = True


def read(lines: Sequence[str]) -> tuple[list[Cells], list[str]]:
    """The rows of every table, and the text with those rows and their headers blanked out."""
    reader = _Reader(lines)
    reader.read()
    return reader.found, reader.rest
