"""Reads WFRP profiles, schemes and whole NPCs from pasted text, web pages or CSV. It never guesses."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from archersheet.core.base.records import MOST_ROWS, Refusal
from archersheet.core.pasting.entries import key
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
_LONGEST_SHARED = 200  # lines under a table of many rows, each of which gets a copy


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


def _shares(section: sections.Section) -> Iterator[list[str]]:
    """Each row's lines. Under a table of several, those that follow a row's name are that row's alone."""
    if len(section.rows) == 1:
        yield section.lines
        return
    own: dict[str, list[str]] = {key(row.name): [] for row in section.rows if row.name}
    shared: list[str] = []
    lines = shared
    for line in section.lines:
        if line.strip() and key(line[:200]) in own:
            lines = own[key(line[:200])]
        else:
            lines.append(line)
    for row in section.rows:
        yield [*shared[:_LONGEST_SHARED], "## ", *own.get(key(row.name), ())]


def _description(lines: Sequence[str]) -> str:
    kept = (line.lstrip("#").strip() for line in lines if not line.strip() or any(map(str.isalnum, line)))
    text = "\n".join(line for line in kept if not sections.is_label(line))
    return re.sub(r"\n{3,}", "\n\n", text.replace("\u2028", "\n")).strip()


def read(book: Book, text: str) -> Page:
    """Refuses only a text in which no block can be read."""
    lines = _lines(text)
    rows, rest = _rows(lines.texts)
    footnotes = [line for line in map(str.strip, rest) if line[:1] in MARKS and line][:_MOST_FOOTNOTES]
    page, known = Page([], []), partial(_is_known, book)
    for section in sections.divide(rest, rows):
        for row, around in zip(section.rows, _shares(section), strict=True):
            name = _name(row, section.title)
            if row.problem:
                place = f"line {lines.numbers[row.last if row.cells else row.first]}"
                page.problems.append(
                    f"{f'“{name[:80]}”, {place}' if name else place.capitalize()}: {row.problem}"
                )
                continue
            scores = interpret(row, titled_scheme=section.is_scheme or sections.names_a_scheme(row.name))
            marks = tuple(scores.marks)
            notes = [line.strip() for line in around if line.strip().startswith(marks)]
            notes = notes or [line for line in footnotes if line.startswith(marks)]
            others = [line for each in row.others for line in (each, "## ")]
            found = lists.read([*others, *(line for line in around if line.strip() not in notes)], known)
            note = "\n".join(line.strip('\t;,"') for line in notes)
            page.found.append(
                Pasted(name, scores, found.skills, found.trappings, note, _description(found.prose))
            )
    if not page.found:
        raise Refusal(" ".join(page.problems[:3]) or labels.NOTHING)
    return page
