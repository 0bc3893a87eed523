"""Reads WFRP profiles, schemes and whole NPCs from pasted text, web pages or CSV. It never guesses."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from archersheet.core.base.names import name_key
from archersheet.core.base.records import LONGEST_NAME, MOST_ROWS, Refusal
from archersheet.core.pasting.markup import Lines, plain_lines
from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.pasted import extras, labels, lists, running_text, sections, side_tables, tables
from archersheet.games.wfrp.pasted.cells import MARKS, Cells, Scores, interpret

_ROW_OF_VALUES = re.compile(r"(?<!\d)(?:\d\d?[ \t|,;]++){11}\d")
_MOST_FOOTNOTES = 100
_MOST_COPIES = (
    50  # a longer table shares only a short text among its rows, or a paste could swell without end
)
_MOST_MARKED = 8  # in a longer table, a row's text is only its own line
_LONGEST_SHARED = 2_000
_TOO_LONG = "The text around this table is too long to give to each of its rows. Their scores were read."


class Pasted(NamedTuple):
    name: str
    scores: Scores
    skills: list[str]
    trappings: list[str]
    note: str  # its footnotes
    description: str
    spells: list[str]
    extras: list[str]  # such as "Race: Dwarf"
    numbers: dict[str, str]  # those that a table gives for a trapping
    lines: tuple[int, int]  # its first and last in the text


class _Part(NamedTuple):
    """What some of the lines around a profile say."""

    listed: lists.Lists
    things: dict[str, str]
    fields: list[str]
    tables: list[str]


class Findings(NamedTuple):
    found: list[Pasted]
    problems: list[str]


def _is_known(book: Book, entry: str) -> bool:
    is_listed = written.skill(book, entry).id or written.trappings(book, entry) or written.money(entry)[0]
    return bool(is_listed or extras.id_of(book, "spells", entry[:LONGEST_NAME]))


def _lines(text: str) -> Lines:
    plain = plain_lines(text)
    parts = [
        (part, number)
        for line, number in zip(tables.with_whole_records(plain.texts), plain.numbers, strict=False)
        for part in lists.at_titles(line)
    ]
    return Lines([part for part, _ in parts], [number for _, number in parts])


def _has_a_number(row: Cells) -> bool:
    """An index from A to Z has letters and dashes too."""
    return not row.cells or any(map(str.isdigit, "".join(row.cells.values())))


def _is_a_scheme(scrap: Cells, rows: Sequence[Cells], lines: Sequence[str]) -> bool:
    """Beside a real profile, "WS +10, W +2" is a remark about it, unless it is called a scheme."""
    beside = rows[max(0, bisect(rows, scrap.first, key=lambda row: row.first) - 1)]
    above = " ".join(line[:80] for line in lines[max(0, scrap.first - 3) : scrap.first + 1])
    if sections.names_a_scheme(above):
        return not sections.is_part_of_a_sheet(lines, beside, scrap)
    return len(scrap.cells) > 4 and not lists.is_title(lines[scrap.first])


def _with_shared_trappings(found: Sequence[Pasted]) -> Iterator[Pasted]:
    """The levels of one career have its one list of trappings, wherever that stands."""
    for career, group in groupby(found, lambda each: each.name.rpartition(" - Level ")[0]):
        levels = list(group)
        given = [each.trappings for each in levels if each.trappings]
        yield from (
            each._replace(trappings=given[0]) if career and len(given) == 1 else each for each in levels
        )


def _rows(lines: Sequence[str]) -> tuple[list[Cells], list[str]]:
    rows, rest = tables.read(lines)
    more, scraps = running_text.read(rest)
    rows += filter(_has_a_number, more)
    rows += [
        Cells(place, place, problem=labels.RUN_TOGETHER)
        for place, line in enumerate(rest)
        if labels.has_run_together(line)
    ]
    read = {place for row in more for place in range(row.first, row.last + 1)}
    rows += [
        Cells(place, place, problem=labels.NO_HEADERS)
        for place, line in enumerate(rest)
        if rows and place not in read and _ROW_OF_VALUES.search(line[:400])
    ]
    rows.sort(key=lambda row: row.first)
    rows += [each for each in filter(_has_a_number, scraps) if not rows or _is_a_scheme(each, rows, rest)]
    if len(rows) > MOST_ROWS:
        raise Refusal(f"It holds more than the limit of {MOST_ROWS:,} profiles.")
    return sorted(rows, key=lambda row: row.first), rest


def _owner(words: str, names: Sequence[str]) -> str:
    """The one row that "Level 1" or "Captain" can mean."""
    key = name_key(sections.level_in(words) or words[:200])
    named = [each for each in names if each == key] or [each for each in names if key and each.endswith(key)]
    return named[0] if len(named) == 1 else ""


def _shares(section: sections.Section) -> tuple[list[str], dict[str, list[str]]]:
    """The lines for all rows, and by name those that a row's name heads, which are that row's alone."""
    own: dict[str, list[str]] = {name_key(sections.name_of(row, section.title)): [] for row in section.rows}
    names = list(own)[:_MOST_COPIES]
    shared: list[str] = []
    lines, title = shared, ""  # the title of a list that is divided among the rows
    for line in section.lines:
        whose, _, rest = line.lstrip("#-*• ").partition(":")
        titled = [(_owner(words, names), each) for words, each in lists.for_whom(line)]
        if found := next((each for each in titled if each[0]), None):
            lines, title = own[found[0]], found[1].partition(":")[0]
            lines.append(found[1])
        elif lists.is_title(line):
            is_bare = lists.is_list_title(line) and not rest.strip()
            lines, title = shared if title else lines, whose if is_bare and (title or lines is shared) else ""
            lines.append(line)
        elif (
            len(own) > 1
            and line.strip()
            and (name_key(line[:200]) in own or (title and _owner(whose, names)))
        ):
            lines = own[_owner(whose, names) or name_key(line[:200])]
            lines.append(f"{title}: {rest}" if title else "")
        else:
            lines.append(line)
    return shared, own


def _with_table(
    book: Book, entries: list[str], things: Mapping[str, str]
) -> tuple[list[str], dict[str, str]]:
    """A table's row adds its numbers to the entry for the same thing, or else is an entry itself."""
    refs = {each.id: entry for entry in entries[::-1] for each in written.trappings(book, entry)[:1]}
    numbers = {}
    for name, said in things.items():
        ref = next((each.id for each in written.trappings(book, name) if each.id != written.NATURAL), "")
        same = (each for each in entries if name_key(each) == name_key(name))
        numbers[next(same, None) or (ref and refs.get(ref)) or name] = said
    return [*entries, *(each for each in numbers if each not in entries)], numbers


def _description(lines: Sequence[str]) -> str:
    kept = (line.lstrip("#").strip() for line in lines if not line.strip() or any(map(str.isalnum, line)))
    text = "\n".join(line for line in kept if not sections.is_label(line))
    return re.sub(r"\n{3,}", "\n\n", text.replace("\u2028", "\n")).strip()


def _footnotes(lines: Sequence[str]) -> list[str]:
    return [line for line in map(str.strip, lines) if line and line[0] in MARKS][:_MOST_FOOTNOTES]


class _Reader:
    def __init__(self, book: Book, text: str) -> None:
        self._book, self._lines, self._known = book, _lines(text), partial(_is_known, book)
        self._rows, self._rest = _rows(self._lines.texts)
        self._footnotes = _footnotes(self._rest)
        self.page = Findings([], [])

    def read(self) -> Findings:
        for section in sections.divide(self._rest, self._rows):
            self._take(section)
        return self.page

    def _report(self, name: str, line: int, problem: str) -> None:
        place = f"line {self._lines.numbers[line]}"
        self.page.problems.append(f"{f'“{name[:80]}”, {place}' if name else place.capitalize()}: {problem}")

    def _part(self, lines: Sequence[str]) -> _Part:
        things, fields, places = side_tables.read(lines)
        fields += [line for at, line in enumerate(lines) if at not in places and extras.is_armour(line)]
        rest = ["" if at in places or line in fields else line for at, line in enumerate(lines)]
        return _Part(lists.read(rest, self._known), things, fields, [lines[at] for at in sorted(places)])

    def _take(self, section: sections.Section) -> None:
        shared, own = _shares(section)
        if len(section.rows) > _MOST_COPIES and sum(map(len, shared)) > _LONGEST_SHARED:
            self._report(section.title, section.rows[0].first, _TOO_LONG)
            shared = []
        scored = [
            (row, interpret(row, titled_scheme=section.is_scheme or sections.names_a_scheme(row.name)))
            for row in section.rows
        ]
        marks, near = tuple({mark for _, scores in scored for mark in scores.marks}), _footnotes(shared)
        common = self._part([line for line in shared if not line.strip().startswith(marks)])
        for row, scores in scored:
            name = sections.name_of(row, section.title)
            if row.problem:
                self._report(name, row.last if row.cells else row.first, row.problem)
                continue
            others = [line for each in row.others for line in (each, lists.UNDER_PROFILE)]
            marks = tuple(scores.marks)
            notes = [each for each in near if each.startswith(marks)]
            notes = notes or [each for each in self._footnotes if each.startswith(marks)][:3]
            parts = (self._part([*others, *own.pop(name_key(name), ())]), common)
            first, last = section.span if len(section.rows) <= _MOST_MARKED else (row.last, row.last)
            found = self._pasted(name, scores, parts, self._rest[row.first : row.last + 1])
            self.page.found.append(
                found._replace(
                    note="\n".join(line.strip('\t;,"') for line in notes),
                    lines=(self._lines.numbers[first], self._lines.numbers[last]),
                )
            )

    def _pasted(self, name: str, scores: Scores, parts: Sequence[_Part], own_lines: Sequence[str]) -> Pasted:
        book, toughness = self._book, scores.profile["t"]
        columns = zip(*(each.listed for each in parts), strict=True)
        skills, trappings, spells, loose, prose = ([*own, *shared] for own, shared in columns)
        for entry in loose:
            is_gear = written.trappings(book, entry) or written.money(entry)[0]
            (skills if written.skill(book, entry).id else trappings if is_gear else spells).append(entry)
        points = [each for each in spells if extras.read(book, [each]).magic_points is not None]
        fields = [*(line for each in parts for line in each.fields), *points, *own_lines]
        found, prose = extras.found_in(book, name, prose, fields, toughness)
        trappings, numbers = _with_table(book, trappings, parts[1].things | parts[0].things)
        description = _description([*prose, "", *(line for each in parts for line in each.tables)])
        spells = [each for each in spells if each not in points]
        return Pasted(name, scores, skills, trappings, "", description, spells, found, numbers, (0, 0))


def read(book: Book, text: str) -> Findings:
    """Refuses only a text in which no block can be read."""
    page = _Reader(book, text).read()
    if not page.found:
        raise Refusal(" ".join(page.problems[:3]) or labels.NOTHING)
    return page._replace(found=list(_with_shared_trappings(page.found)))
