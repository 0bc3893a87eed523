"""Reads WFRP profiles, schemes and whole NPCs from pasted text, web pages or CSV. It never guesses."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from archersheet.core.base.names import name_key
from archersheet.core.base.records import MOST_ROWS, Refusal
from archersheet.core.pasting.markup import Lines, plain_lines
from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.pasted import labels, lists, running_text, sections, tables
from archersheet.games.wfrp.pasted.cells import MARKS, Cells, Scores, interpret

_ROW_LABEL = re.compile(
    r"(starter|starting|basic|current|advance|advances)( profile| scheme)?|scheme", re.IGNORECASE
)
_ROW_OF_VALUES = re.compile(r"(?<!\d)(?:\d\d?[ \t|,;]++){11}\d")
_MOST_FOOTNOTES = 100
_MOST_COPIES = (
    50  # a longer table shares only a short text among its rows, or a paste could swell without end
)
_LONGEST_SHARED = 2_000
_TOO_LONG = "The text around this table is too long to give to each of its rows. Their scores were read."


class Pasted(NamedTuple):
    name: str
    scores: Scores
    skills: list[str]
    trappings: list[str]
    note: str  # its footnotes
    description: str


class Page(NamedTuple):
    found: list[Pasted]
    problems: list[str]


def _is_known(book: Book, entry: str) -> bool:
    return bool(written.skill(book, entry).id or written.trappings(book, entry) or written.money(entry)[0])


def _lines(text: str) -> Lines:
    plain = plain_lines(text)
    parts = [
        (part, number)
        for line, number in zip(tables.with_whole_records(plain.texts), plain.numbers, strict=False)
        for part in lists.at_titles(line)
    ]
    return Lines([part for part, _ in parts], [number for _, number in parts])


def _rows(lines: Sequence[str]) -> tuple[list[Cells], list[str]]:
    rows, rest = tables.read(lines)
    more, scraps = running_text.read(rest)
    rows += more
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
    # Beside a real profile, "WS +10, W +2" is more likely a remark about it, unless it is called a scheme.
    rows += [
        each
        for each in scraps
        if not rows
        or (len(each.cells) > 4 and not lists.is_title(rest[each.first]))
        or sections.names_a_scheme(
            " ".join(line[:80] for line in rest[max(0, each.first - 2) : each.first + 1])
        )
    ]
    if len(rows) > MOST_ROWS:
        raise Refusal(f"It holds more than the limit of {MOST_ROWS:,} profiles.")
    return sorted(rows, key=lambda row: row.first), rest


def _name(row: Cells, title: str) -> str:
    own = "" if title and row.name.casefold() in ("profile", "stats") else " ".join(row.name.split())
    name = f"{title} ({own})" if title and _ROW_LABEL.fullmatch(own) else own or title
    return re.sub(r"^'(?=[=+\-@])", "", name)


def _shares(section: sections.Section) -> tuple[list[str], dict[str, list[str]]]:
    """The lines for all rows, and by name those that follow a row's name and so are that row's alone."""
    own: dict[str, list[str]] = {
        name_key(row.name): [] for row in section.rows if row.name and len(section.rows) > 1
    }
    shared: list[str] = []
    lines = shared
    for line in section.lines:
        if own and line.strip() and name_key(line[:200]) in own:
            lines = own[name_key(line[:200])]
        else:
            lines.append(line)
    return shared, own


def _description(lines: Sequence[str]) -> str:
    kept = (line.lstrip("#").strip() for line in lines if not line.strip() or any(map(str.isalnum, line)))
    text = "\n".join(line for line in kept if not sections.is_label(line))
    return re.sub(r"\n{3,}", "\n\n", text.replace("\u2028", "\n")).strip()


def _footnotes(lines: Sequence[str]) -> list[str]:
    return [line for line in map(str.strip, lines) if line and line[0] in MARKS][:_MOST_FOOTNOTES]


class _Reader:
    def __init__(self, book: Book, text: str) -> None:
        self._lines, self._known = _lines(text), partial(_is_known, book)
        self._rows, self._rest = _rows(self._lines.texts)
        self._footnotes = _footnotes(self._rest)
        self.page = Page([], [])

    def read(self) -> Page:
        for section in sections.divide(self._rest, self._rows):
            self._take(section)
        return self.page

    def _report(self, name: str, line: int, problem: str) -> None:
        place = f"line {self._lines.numbers[line]}"
        self.page.problems.append(f"{f'“{name[:80]}”, {place}' if name else place.capitalize()}: {problem}")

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
        common = lists.read([line for line in shared if not line.strip().startswith(marks)], self._known)
        description = _description(common.prose)
        for row, scores in scored:
            name = _name(row, section.title)
            if row.problem:
                self._report(name, row.last if row.cells else row.first, row.problem)
                continue
            others = [line for each in row.others for line in (each, "## ")]
            found = lists.read([*others, *own.pop(name_key(row.name), ())], self._known)
            marks = tuple(scores.marks)
            notes = [each for each in near if each.startswith(marks)]
            notes = notes or [each for each in self._footnotes if each.startswith(marks)][:3]
            self.page.found.append(
                Pasted(
                    name,
                    scores,
                    found.skills + common.skills,
                    found.trappings + common.trappings,
                    "\n".join(line.strip('\t;,"') for line in notes),
                    "\n\n".join(filter(None, (_description(found.prose), description))),
                )
            )


def read(book: Book, text: str) -> Page:
    """Refuses only a text in which no block can be read."""
    page = _Reader(book, text).read()
    if not page.found:
        raise Refusal(" ".join(page.problems[:3]) or labels.NOTHING)
    return page
