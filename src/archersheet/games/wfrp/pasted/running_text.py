"""Profiles with only spaces or line breaks in them: headers over values, or label and value pairs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.games.wfrp.pasted import labels
from archersheet.games.wfrp.pasted.cells import Cells, is_value

_TWO_WORDS = re.compile(r"\b(weapon|ballistic) (?=skill)|\b(will) (?=power)", re.IGNORECASE)
_NAME_IN_BRACKETS = re.compile(r"(?<=[^\W\d]) ?\([^\W\d][^()\d]{0,20}\)")
_WORD = re.compile(r"\d+[.,]\d+(?![.,]?\d)|[^\s,;:=|\"]+")
_STUCK_PAIR = re.compile(r"([^\W\d]{1,4})([+\d][^a-zA-Z]*|[-–—])")
# This many labels in a row are a header, and this many pairs are meant as a profile.
_DELIBERATE = 5


class Word(NamedTuple):
    line: int
    text: str
    key: Characteristic | None

    @property
    def kind(self) -> str:
        return "label" if self.key else "value" if is_value(self.text) else "word"


def _words(lines: Sequence[str]) -> Iterator[Word]:
    texts = [
        (number, text)
        for number, line in enumerate(lines)
        if not re.fullmatch(r"[\s|:]*[-=]{2,}[-=\s|:]*", line) or line.strip() == "--"
        for text in _WORD.findall(
            _NAME_IN_BRACKETS.sub(
                "", _TWO_WORDS.sub(lambda found: found[0][:-1], re.sub(r"^\s*[-*•] (?=[^\W\d])", "", line))
            )
        )
    ]
    stuck = {text: _STUCK_PAIR.fullmatch(text) for _, text in texts}
    language = labels.language_of(pair[1] if pair else text for text, pair in stuck.items())
    keys = {text: labels.key_of(pair[1] if pair else text, language) for text, pair in stuck.items()}
    for number, text in texts:
        if (pair := stuck[text]) and keys[text]:
            yield from (Word(number, pair[1], keys[text]), Word(number, pair[2].rstrip("."), None))
        elif text != "/":
            yield Word(number, text.rstrip(".") or text, keys[text])


def _joined(values: Sequence[Word]) -> list[Word]:
    """ "33 (43)" is one doubtful cell."""
    cells: list[Word] = []
    for value in values:
        if cells and value.text.startswith("(") and cells[-1].line == value.line:
            cells[-1] = cells[-1]._replace(text=f"{cells[-1].text} {value.text}")
        else:
            cells.append(value)
    return cells


def _distinct_tail(run: Sequence[Word]) -> list[Word]:
    """A name such as "NPC A" may run into the header that follows it."""
    tail: list[Word] = []
    for word in reversed(run):
        if any(word.key == seen.key for seen in tail):
            break
        tail.insert(0, word)
    return tail


def _is_in_step(keys: Sequence[Characteristic], row: Sequence[Word]) -> bool:
    """False if a percentage stands under S or A and none under WS, as a shift by one place makes it."""
    cells = {key: word.text for key, word in zip(keys, row, strict=False)}
    ws, s, a = (int(text[:4]) if (text := cells.get(key, "")).isdecimal() else 0 for key in ("ws", "s", "a"))
    return not (ws < 15 and max(s, a) >= 10)


def _mismatch(line: int, headers: int, values: int) -> Refusal:
    return Refusal(
        f"Line {line + 1} has {values} values under {headers} headers, so they cannot be matched. "
        "Put a dash in each empty place."
    )


class _Reader:
    def __init__(self, lines: Sequence[str], *, alone: bool) -> None:
        self._lines, self._alone = lines, alone
        self.runs = [
            (kind, list(words)) for kind, words in groupby(_words(lines), key=lambda word: word.kind)
        ]
        self.found: list[Cells] = []
        self._scraps: list[Cells] = []
        self._pairs: Cells | None = None
        self._before: tuple[str, list[Word]] = ("", [])
        self._value_came_first = False

    def read(self) -> list[Cells]:
        place = 0
        while place < len(self.runs):
            self._before = self.runs[place - 1] if place else ("", [])
            kind, words = self.runs[place]
            place += 1
            if kind == "label":
                header = _distinct_tail(words)
                if len(header) >= labels.ENOUGH:
                    self._end_pairs()
                    place = self._rows(header, place)
                else:
                    self._pair(
                        header,
                        self.runs[place][1]
                        if place < len(self.runs) and self.runs[place][0] == "value"
                        else [],
                    )
            elif kind == "word" and len(words) > 2:
                self._end_pairs()
        self._end_pairs()
        return self.found or (self._scraps if self._alone else [])

    def _heading(self, first: Word) -> str:
        if any(each.line == first.line for each in (*self.found[-1:], *self._scraps[-1:])):
            kind, words = self._before  # a second profile on one line has only the words just before it
            return " ".join(word.text for word in words) if kind == "word" else ""
        before = re.split(rf"(?<!\w){re.escape(first.text)}(?![^\W\d])", self._lines[first.line])[0]
        return labels.heading(before.rstrip(" -–—(")) or labels.heading_above(self._lines, first.line)

    def _rows(self, header: list[Word], place: int) -> int:
        """Takes the rows under a header, each perhaps beside its name, and says where they end."""
        keys, heading = [word.key for word in header if word.key], self._heading(header[0])
        heading = "" if heading.casefold() == "name" else heading
        name: list[Word] = []
        has_rows = named_after = False
        while place < len(self.runs):
            kind, words = self.runs[place]
            if kind == "label" and len(words) > 1:
                break
            if kind == "value":
                rows = [list(group) for _, group in groupby(_joined(words), key=lambda word: word.line)]
                if has_rows and len(rows[0]) < _DELIBERATE and sum(map(len, rows)) % len(keys):
                    break  # a number in the prose that follows
                self._take_rows(keys, rows, name, heading)
                name, has_rows = [], True
                named_after = not self.found[-1].name
            else:
                words = [word for word in words if word.text.casefold() != "name"]
                after = [word for word in words if has_rows and word.line == self.found[-1].line]
                if after and named_after:
                    whole = " ".join([self.found[-1].name, *(word.text for word in after)])
                    self.found[-1] = self.found[-1]._replace(name=whole.strip())
                name += words
                name = [word for word in name if word.line == name[-1].line and word not in after]
            place += 1
        return place

    def _take_rows(
        self, keys: list[Characteristic], rows: list[list[Word]], name: list[Word], heading: str
    ) -> None:
        pending: list[Word] = []
        taken = len(self.found)
        for row in rows:
            # In "Goblin 2 4 25 …" the 2 may be the name's or the first value. Only a clear case is read.
            if name and name[-1].line == row[0].line and not pending and not _is_in_step(keys, row):
                if len(row) != len(keys) + 1 or not _is_in_step(keys, row[1:]):
                    raise Refusal(
                        f"Line {row[0].line + 1} has values that do not fit their headers. Is one missing?"
                    )
                name, row = [*name, row[0]], row[1:]
            pending += row
            if len(pending) > len(keys):
                raise _mismatch(row[0].line, len(keys), len(pending))
            if len(pending) == len(keys):
                cells = dict(zip(keys, (word.text for word in pending), strict=True))
                self.found.append(
                    Cells(pending[0].line, " ".join(word.text for word in name), cells, heading)
                )
                pending, name = [], []
        if pending and (len(self.found) == taken or len(pending) > 1):
            raise _mismatch(pending[0].line, len(keys), len(pending))

    def _pair(self, header: list[Word], following: list[Word]) -> None:
        """One label and its value, or half a header over its values."""
        values = _joined(following)
        if len(header) >= _DELIBERATE and len(values) > 1:
            if len(values) != len(header):
                raise _mismatch(values[0].line, len(header), len(values))
            pairs = [(label, value.text) for label, value in zip(header, values, strict=True)]
        elif values:
            pairs = [
                (
                    header[-1],
                    " ".join(
                        each.text for each in takewhile(lambda word: word.line == values[0].line, values)
                    ),
                )
            ]
        else:
            return
        for label, text in pairs:
            if self._pairs and (
                label.key in self._pairs.cells or (label.key == "m" and len(self._pairs.cells) < 2)
            ):
                self._end_pairs()
            if self._pairs is None:
                self._pairs = Cells(label.line, "", {}, self._heading(label))
                self._value_came_first = self._before[0] == "value"
            if label.key:
                self._pairs.cells[label.key] = text

    def _end_pairs(self) -> None:
        pairs, self._pairs = self._pairs, None
        if pairs is None:
            return
        if (
            self._value_came_first
            and _DELIBERATE <= len(pairs.cells) < len(CHARACTERISTICS)
            and "fel" not in pairs.cells
        ):
            raise Refusal(
                f"At line {pairs.line + 1} each value seems to come before its label. Put the labels first."
            )
        is_advances = len(pairs.cells) > 1 and all(
            text[0] in "+-–—" or text == "0" for text in pairs.cells.values()
        )
        if len(pairs.cells) >= labels.ENOUGH or (
            is_advances and (labels.names_a_scheme(pairs.heading) or len(pairs.cells) >= _DELIBERATE)
        ):
            self.found.append(pairs)
        elif is_advances:
            self._scraps.append(pairs)  # beside a real profile, it is more likely a remark about it
        elif len(pairs.cells) >= _DELIBERATE:
            missing = ", ".join(names[0] for key, names in CHARACTERISTICS.items() if key not in pairs.cells)
            raise Refusal(f"The profile at line {pairs.line + 1} has no {missing}.")


def read(lines: Sequence[str], *, alone: bool) -> list[Cells]:
    return _Reader(lines, alone=alone).read()
