"""A pasted table of weapons, spells or goods, read as records. Every line is accounted for."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec import inspect, to_builtins

from archersheet.campaign import own_content
from archersheet.campaign.document import Campaign, game_of
from archersheet.campaign.library.fields import Field, record_type, shown_fields
from archersheet.campaign.library.kinds import KINDS
from archersheet.campaign.library.typed import DAMAGE, as_record, corrected, value_of
from archersheet.core.base.names import Names, name_key
from archersheet.core.base.records import Refusal
from archersheet.core.base.resources import table
from archersheet.core.base.wording import counted, folded, listed
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry
from archersheet.core.model.magic import Spell
from archersheet.core.pasting.markup import plain_lines

MOST_LINES, MOST_COLUMNS, _LONGEST = 1000, 30, 300_000
_TITLES = 12  # lines that may stand above the header
_WIDE, _SINGLE = "  ", " "
_SEPARATORS = ("\t", "|", ";", ",", _WIDE, " - ", " – ", ":", _SINGLE)
_BEFORE_A_NUMBER = re.compile(r" (?=[-+−–]?\d|[-–—](?: |$)|[dD]\d)")
_QUOTED = re.compile(
    r'(?<![^\t;,\n])"(?:[^"\t]|""){0,2000}+"(?![^\t;,\r\n])'
)  # a cell, perhaps of several lines
_BLANKS = ("", "-", "–", "—", "--", "n/a")
_BANDS = ("point_blank", "short", "medium", "long", "extreme", "increment")
_RANGE = Field("range", inspect.StrType(), {})  # a column that stands for several fields


class PastedTable(NamedTuple):
    lines: list[tuple[int, list[str]]]  # each with its number in the text
    header: list[str]  # empty if it has none
    header_line: int
    columns: list[str]  # the field that each seems to hold, or nothing
    is_spaced: bool  # so that a missing cell cannot be told from a missing space


class PastedRow(NamedTuple):
    line: int
    name: str
    record: Entry | None = None
    remark: str = ""  # why it is left out, or what of it is


def columns_for(game: Game[Character], kind: str) -> dict[str, Field]:
    """The fields that fit in a cell."""
    shape = record_type(game, kind)
    nested = (inspect.StructType, inspect.UnionType, inspect.DictType)
    fields = [each for each in shown_fields(game, shape) if not isinstance(each.item or each.type, nested)]
    fields += [DAMAGE] * (shape is Spell) + [_RANGE] * any(each.name in ("yards", "short") for each in fields)
    return {each.name: each for each in fields}


def _headings(fields: Mapping[str, Field]) -> dict[str, str]:
    """The field that each heading means. A later field wins: "Cost" is picks, in a game with them."""
    usual = table("headings.json", dict[str, list[str]])
    found = {name_key(word): key for key in fields for word in (key, *usual.get(key, ()))}
    return found | {name_key(field.title): key for key, field in fields.items()}


def _meant(heading: str, headings: Mapping[str, str]) -> str:
    return headings.get(name_key(heading)) or headings.get(name_key(re.split(r"[(\[]| in ", heading)[0]), "")


def _spaced_header(line: str, headings: Mapping[str, str]) -> list[str]:
    words, cells = re.findall(r"\S+(?: \([^()]*\))?", line)[: MOST_COLUMNS * 3], []
    while words:
        count = next((count for count in (3, 2) if _meant(" ".join(words[:count]), headings)), 1)
        cells.append(" ".join(words[:count]))
        del words[:count]
    return cells


def _cells(line: str, separator: str) -> list[str]:
    if separator == _SINGLE:
        cells = _BEFORE_A_NUMBER.split(" ".join(line.split()))
    elif len(separator) > 1:
        cells = re.split(f"{separator} *", line.strip())
    else:
        line = line.strip().removeprefix("|") if separator == "|" else line
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = [" ".join(each.split()) for each in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def read_table(game: Game[Character], kind: str, text: str) -> PastedTable:
    """The separator is that which makes the best header or, with no header, divides most lines."""
    unbroken = _QUOTED.sub(lambda cell: " ".join(cell[0].split()), normalize("NFKC", text[:_LONGEST]))
    plain, headings = plain_lines(unbroken), _headings(columns_for(game, kind))
    lines = [
        (number, re.sub(r"^ *(?:#+|[-*•]) (?=\w)", "", line))
        for number, line in zip(plain.numbers, plain.texts, strict=False)
        if any(map(str.isalnum, line))
    ]
    if len(text) > _LONGEST or len(lines) > MOST_LINES + _TITLES:
        raise Refusal(f"That is too long. Paste up to {MOST_LINES:,} rows at a time.")
    best, separator, header, header_line = 1, "", [], 0
    for each in _SEPARATORS:
        for number, line in lines[:_TITLES]:
            cells = _spaced_header(line, headings) if each == _SINGLE else _cells(line, each)
            known = len({_meant(cell, headings) for cell in cells[1:]} - {"", "name"}) + 1
            if known > best and known * 2 >= len(cells) and not (each == _SINGLE and separator):
                best, separator, header, header_line = known, each, cells, number
    separator = separator or next(
        (
            each
            for each in _SEPARATORS
            if sum(len(_cells(line, each)) > 1 for _, line in lines) * 2 > len(lines)
        ),
        "\t",
    )
    rows = [(number, _cells(line, separator)) for number, line in lines]
    width = len(header) or max((len(cells) for _, cells in rows), default=0)
    if width > MOST_COLUMNS:
        raise Refusal(f"That has more than {MOST_COLUMNS} columns.")
    columns = [_meant(each, headings) for each in header] or [""] * width
    columns = [key * (key not in columns[:place]) for place, key in enumerate(columns)]
    if columns and not columns[0] and "name" not in columns:
        columns[0] = "name"
    return PastedTable(rows, header, header_line, columns, separator in (_WIDE, _SINGLE))


def _ranges(fields: Mapping[str, Field], text: str) -> dict[str, str]:
    if "yards" in fields:
        is_number = re.fullmatch(r"\d+ ?(?:yards?|yds?\.?)?", folded(text))
        return {"yards": text, "reach": ""} if is_number else {"yards": "", "reach": text}
    bands, parts = [each for each in _BANDS if each in fields], text.split("/")
    if len(parts) not in (len(bands), len(bands) - ("increment" in bands)):
        raise Refusal(f"Range: needs {'/'.join(fields[each].title.lower() for each in bands)}.")
    return dict(zip(bands, parts, strict=False))


class _Reader:
    def __init__(self, campaign: Campaign, kind: str, names: Sequence[str]) -> None:
        self._game, self._kind = game_of(campaign), kind
        self._fields, self._records = columns_for(self._game, kind), self._game.catalogue.records(kind)
        known = Names({key: each.name for key, each in self._records.items()})
        new_ids = own_content.free_ids(campaign, names)
        self.ids = {name: known.find(name) or key for name, key in zip(names, new_ids, strict=True)}

    def _start(self, name: str) -> dict[str, Any]:
        """A known record is corrected. A new "Heavy crossbow" is of the same sort as the crossbow."""
        if known := self._records.get(self.ids[name]):
            return dict(to_builtins(known))
        like = (
            each
            for each in self._records.values()
            if name_key(name).endswith(name_key(each.name.split()[-1]))
        )
        model = to_builtins(max(like, key=lambda each: len(each.name.split()[-1]), default={}))
        sort = KINDS[self._kind].grouped_by if KINDS[self._kind].is_named_for_its_sort else ()
        return {"id": self.ids[name], "name": name} | {key: model[key] for key in sort if key in model}

    def record(self, name: str, texts: dict[str, str]) -> Entry:
        if ranges := texts.pop(_RANGE.name, ""):
            texts |= _ranges(self._fields, ranges)
        data, known = self._start(name), self._records.get(self.ids[name])
        pasted = {key: each for each, key in self.ids.items()}
        for key, text in texts.items():
            field, is_blank = self._fields[key], folded(text.strip()) in _BLANKS
            if not is_blank or (field.is_optional and text):
                held = pasted if self._kind in field.refers else {}
                data[key] = value_of(self._game, field, "" if is_blank else text, held)
            elif key in ("yards", "reach"):
                data.pop(key, None)
        left = (each for key, each in self._fields.items() if not texts.get(key) and each.is_figure)
        # A default of 0 or 1 says that there is nothing special. Any other is a guess, and is marked so.
        guessed = [each.title for each in left if data.get(each.name, each.default) not in (None, "", 0, 1)]
        is_sure = not guessed or (known and not known.is_unchecked)
        basis = "own" if is_sure else {"": "own"} | dict.fromkeys(guessed, "assumed")
        shape = record_type(self._game, self._kind)
        record: Entry = as_record(self._game, data | {"basis": basis, "retired": False}, shape)
        return corrected(record, known)


def _with_unit(cell: str, heading: str) -> str:
    """A bare 5 under "Price (GC)" is 5 GC."""
    unit = re.search(r"(?:[(\[]| in )([^\d()\[\]]+)", heading)
    return f"{cell} {unit[1]}" if unit and re.fullmatch(r"[\d.,]+", cell) else cell


def read_rows(campaign: Campaign, kind: str, found: PastedTable, columns: Sequence[str]) -> list[PastedRow]:
    if "name" not in columns or len(chosen := list(filter(None, columns))) > len(set(chosen)):
        raise Refusal("One column must hold the name, and no two the same thing.")
    place, header = columns.index("name"), found.header or [""] * len(columns)
    names = ["".join(cells[place : place + 1]) for _, cells in found.lines]
    reader, seen = _Reader(campaign, kind, list(dict.fromkeys(names))), dict[str, int]()

    def row(line: int, name: str, cells: list[str]) -> PastedRow:
        if line < found.header_line or (len(cells) == 1 and len(columns) > 1):
            return PastedRow(line, " ".join(filter(None, cells)), remark="Taken for a title.")
        if name_key(name) in ("total", "subtotal", "sum"):
            raise Refusal("Taken for a total.")
        if len(cells) > len(columns) or (found.is_spaced and len(cells) < len(columns)):
            raise Refusal(f"It has {counted(len(cells), 'cell')}, under {counted(len(columns), 'column')}.")
        if not name or name_key(name) in seen:
            raise Refusal(f"Line {seen[name_key(name)]} has that name too." if name else "It has no name.")
        given = list(zip(columns, cells, header, strict=False))
        texts = {
            key: _with_unit(cell, head) if key in ("price", "range") else cell for key, cell, head in given
        }
        record = reader.record(name, {key: text for key, text in texts.items() if key not in ("", "name")})
        seen[name_key(name)] = line
        unread = [f"“{cell}”" for key, cell, _ in given if not key and cell not in _BLANKS]
        return PastedRow(line, name, record, f"Not read: {listed(unread)}." if unread else "")

    rows = []
    for (line, cells), name in zip(found.lines, names, strict=True):
        if line != found.header_line and list(map(folded, cells)) != list(map(folded, found.header)):
            try:
                rows.append(row(line, name, cells))
            except Refusal as reason:
                rows.append(PastedRow(line, name or " ".join(cells), remark=str(reason)))
    return rows
