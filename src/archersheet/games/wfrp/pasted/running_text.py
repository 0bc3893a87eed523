"""Profiles with only spaces or line breaks in them: headers over values, or label and value pairs."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.games.wfrp.pasted import labels, lists, sections
from archersheet.games.wfrp.pasted.cells import Cells, is_in_step
from archersheet.games.wfrp.pasted.words import Word, words_of

# This many labels in a row are a header, and this many pairs are meant as a profile.
_DELIBERATE = 5
_MOST_OF_A_PROFILE = 9
_TITLE_WORDS = 8  # at most, between two parts of one profile
_REACH = 24  # in words: the length of a later edition's profile


def _joined(values: Sequence[Word]) -> list[Word]:
    """ "33 (43)" is one doubtful cell."""
    cells: list[Word] = []
    for value in values:
        if cells and value.text[0] == "(" and cells[-1].line == value.line and len(cells[-1].text) < 40:
            cells[-1] = cells[-1]._replace(text=f"{cells[-1].text} {value.text}")
        else:
            cells.append(value)
    return cells


def _header_in(run: Sequence[Word]) -> list[Word]:
    """A name such as "NPC A" may run into the header that follows it."""
    tail: list[Word] = []
    for word in reversed(run[-40:]):
        if word.key and any(word.key == seen.key for seen in tail):
            break
        tail.insert(0, word)
    return tail


def _extras(pairs: Iterable[tuple[Word, Word]]) -> tuple[str, ...]:
    return tuple(f"{label.text}: {value.text}" for label, value in pairs if not label.key)


def _is_in_step(header: Sequence[Word], row: Sequence[Word]) -> bool:
    return is_in_step({label.key: word.text for label, word in zip(header, row, strict=False) if label.key})


def _mismatch(headers: int, values: int) -> str:
    return (
        f"There are {values} values under {headers} headers, so they cannot be matched. "
        "Put a dash in each empty place."
    )


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _without_later_editions(words: list[Word]) -> tuple[list[Word], list[Cells]]:
    found: list[Cells] = []
    for place in [at for at, word in enumerate(words) if word.text.casefold() in labels.LATER_EDITIONS]:
        before = [at for at in range(max(0, place - _REACH // 2), place) if words[at].key == "ws"]
        after = list(takewhile(lambda word: word.key not in ("ws", "m"), words[place : place + _REACH]))
        is_polish = words[place].text.casefold() == "odp"
        if (before or is_polish) and not any(word.key in ("cl", "ld") for word in after):
            start = before[-1] if before else place
            start -= start > 0 and words[start - 1].key == "m"
            last = max((at for at, word in enumerate(after) if word.kind != "word"), default=0)
            end = place + len(list(takewhile(lambda word: not lists.is_title(word.text), after[: last + 1])))
            found.append(Cells(words[start].line, words[end - 1].line, problem=labels.LATER_EDITION))
            words[start:end] = [Word(word.line, "", "word") for word in words[start:end]]
    return words, found


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        words, self.found = _without_later_editions(words_of(lines))
        self.runs = [list(run) for _, run in groupby(words, key=lambda word: word.kind)]
        self.scraps: list[Cells] = []
        self._pairs: list[tuple[Word, Word]] = []
        self._pairs_name = ""
        self._extras: list[str] = []
        self._is_in_rows = False  # the pairs come as short rows of headers over values
        self._before: list[Word] = []
        self._value_came_first = False
        self._named_line = -1

    def read(self) -> None:
        place = 0
        while place < len(self.runs):
            self._before = self.runs[place - 1] if place else []
            words = self.runs[place]
            place += 1
            if words[0].kind == "label":
                header = _header_in(words)
                if sum(bool(word.key) for word in header) >= labels.ENOUGH:
                    self._end_pairs()
                    place = self._rows(header, place)
                elif place < len(self.runs) and self.runs[place][0].kind == "value":
                    self._pair(header, _joined(self.runs[place]))
                else:
                    self._empty_pairs(header)
            elif words[0].kind == "word":
                goes_on = self._is_in_rows and len(self._pairs) < len(CHARACTERISTICS)
                if len(words) > (_TITLE_WORDS if goes_on else 2) or any(
                    lists.is_title(w.text) for w in words
                ):
                    self._end_pairs()
        self._end_pairs()

    def _name_before(self, first: Word) -> str:
        """What stands on the same line. A second profile there has only the words just before it."""
        is_second, self._named_line = self._named_line == first.line, first.line
        if is_second:
            return _text(self._before[-12:]) if self._before and self._before[0].kind == "word" else ""
        parts = re.split(rf"(?<!\w){re.escape(first.text)}(?![^\W\d])", self._lines[first.line], maxsplit=1)
        return sections.as_name(parts[0].rstrip(" -–—(").lstrip("-*• ")) if len(parts) > 1 else ""

    def _rows(self, header: list[Word], place: int) -> int:
        """Takes the rows under a header, each perhaps beside its name, and says where they end."""
        title, top, count = self._name_before(header[0]), header[0].line, len(self.found)
        name: list[Word] = []
        unknown_columns, named_after = 0, False
        while place < len(self.runs):
            words, has_rows = self.runs[place], len(self.found) > count
            if words[0].kind == "label" and (len(words) > 1 or self._starts_pairs(place)):
                break
            if words[0].kind == "value":
                rows = [list(group) for _, group in groupby(_joined(words), key=lambda word: word.line)]
                is_stray = len(rows[0]) < _DELIBERATE and sum(map(len, rows)) < labels.ENOUGH
                if has_rows and is_stray:
                    name = []  # a number in the prose that follows
                else:
                    if not has_rows and name and name[0].line == header[-1].line:
                        name = []
                    self._take_rows(header, rows, name, unknown_columns)
                    name, named_after = [], not self.found[-1].name
            else:
                words = [word for word in words if word.text.casefold() != "name"]
                if not has_rows:
                    unknown_columns += sum(word.line == header[-1].line for word in words)
                after = [word for word in words if has_rows and word.line == self.found[-1].last]
                if after and named_after and len(self.found[-1].name) < 80:
                    self.found[-1] = self.found[-1]._replace(name=f"{self.found[-1].name} {_text(after)}")
                name = (name + words[len(after) :])[-20:]
                name = [word for word in name if word.line == name[-1].line]
            place += 1
        if len(self.found) == count:
            self.found.append(Cells(top, header[-1].line, problem=labels.NO_VALUES))
        first, *rest = self.found[count:]
        self.found[count] = first._replace(first=top, name=first.name or title)
        self.found[count + 1 :] = [each._replace(is_top=False) for each in rest]
        return place

    def _starts_pairs(self, place: int) -> bool:
        """Labels and values by turns, where a single label might have been part of a name."""
        kinds = [run[0].kind for run in self.runs[place : place + 6]]
        return kinds == ["label", "value"] * 3 and all(len(run) < 3 for run in self.runs[place : place + 5])

    def _take_rows(self, header: list[Word], rows: list[list[Word]], name: list[Word], unknown: int) -> None:
        """`unknown` more columns follow the header, and each may or may not hold a number."""
        pending: list[Word] = []
        count, width = len(self.found), len(header)
        name = name if name and name[-1].line == rows[0][0].line else []

        def add(problem: str = "") -> None:
            if not problem and not _is_in_step(header, pending):
                problem = labels.OUT_OF_STEP
            cells = {label.key: word.text for label, word in zip(header, pending, strict=False) if label.key}
            others = _extras(zip(header, pending, strict=False))
            self.found.append(
                Cells(pending[0].line, pending[-1].line, self._as_written(name), cells, problem, others)
            )

        if len(rows) > 1 and len(rows[-1]) < _DELIBERATE and any(map(str.isalpha, self._after(rows[-1][-1]))):
            rows = rows[:-1]  # the start of a sentence
        for row in rows:
            # In "Goblin 2 4 25 …" the 2 may be the name's or the first value. Only a clear case is read.
            is_shifted = name and not pending and not _is_in_step(header, row)
            if is_shifted and len(row) == width + 1 and _is_in_step(header, row[1:]):
                name, row = [*name, row[0]], row[1:]
            is_page_number = len(row) == 1 and len(rows[0]) == len(pending) >= labels.ENOUGH
            if pending and (len(row) >= labels.ENOUGH or is_page_number):  # the row before was short
                add(_mismatch(width, len(pending)))
                pending, name = [], []
            pending += row
            if len(pending) >= width:
                is_whole = len(pending) == width or len(row) == len(pending) == width + unknown
                add("" if is_whole else _mismatch(width, len(pending)))
                pending, name = [], []
        if len(pending) == 1 and len(self.found) > count and len(rows[0]) > 1:
            return  # such as a page's number
        if pending and len(self.found) > count and len(rows[0]) == 1:
            pending = [word for row in rows for word in row]  # in one column, any of them may be the odd one
            del self.found[count:]
        if pending:
            add(_mismatch(width, len(pending)) if _is_in_step(header, pending) or not name else "")

    def _after(self, word: Word) -> str:
        return self._lines[word.line].partition(word.text)[2]

    def _as_written(self, name: Sequence[Word]) -> str:
        """With the commas and brackets that splitting into words lost."""
        if not name:
            return ""
        line = self._lines[name[0].line][:200]
        found = re.match(rf"[\s|]*({re.escape(name[0].text)}.*?)[\s:|]+[-–—+]?\d\S*(?:[\s|]+\S+){{11}}", line)
        return found[1] if found and name[-1].kind != "value" and name[-1].text in found[1] else _text(name)

    def _empty_pairs(self, header: Sequence[Word]) -> None:
        """Labels with no value, at the end of a list of pairs."""
        for label in header:
            if self._pairs and _comes_next(self._pairs[-1][0].key, label.key):
                self._pairs.append((label, label._replace(text="")))

    def _pair(self, header: list[Word], values: list[Word]) -> None:
        """One label and its value, or a part of a header over its values."""
        is_row = len(values) > 1 and (len(header) >= _DELIBERATE or len(header) == len(values))
        if is_row:
            if {label.key for label, _ in self._pairs} & {word.key for word in header}:
                self._end_pairs()
            if len(values) != len(header):
                if header[0].key != "m" and not self._pairs:
                    return  # a table of weapons
                first = self._pairs[0][0] if self._pairs else header[0]
                name = self._pairs_name if self._pairs else self._name_before(first)
                self.found.append(
                    Cells(first.line, values[-1].line, name, {}, _mismatch(len(header), len(values)))
                )
                self._pairs = []
                return
            pairs = list(zip(header, values, strict=True))
        else:
            value = _text(list(takewhile(lambda word: word.line == values[0].line, values)))
            pairs = [(header[-1], values[0]._replace(text=value))]
            for label in reversed(header[:-1]):
                if not _comes_next(label.key, pairs[0][0].key) or len(values) > 1:
                    break
                pairs.insert(0, (label, label._replace(text="")))
        for label, value_word in pairs:
            is_new = any(label.key == other.key for other, _ in self._pairs)
            starts = label.key == "m" and len(self._pairs) < _DELIBERATE and not (is_row and self._is_in_rows)
            if label.key and (is_new or starts):
                self._end_pairs()
            if not self._pairs:
                self._is_in_rows, self._extras = is_row, []
                self._pairs_name = self._name_before(label)
                self._value_came_first = bool(self._before) and self._before[0].kind == "value"
            if label.key:
                self._pairs.append((label, value_word))
        self._extras += _extras(pairs)

    def _end_pairs(self) -> None:
        pairs, self._pairs = self._pairs, []
        if len(pairs) < 2:
            return
        cells = {label.key: value.text for label, value in pairs if label.key}
        row = Cells(pairs[0][0].line, pairs[-1][1].line, self._pairs_name, cells, others=tuple(self._extras))
        is_advances = all(text[:1] in "+-–—" or text == "0" for text in cells.values())
        if self._value_came_first and len(cells) >= _DELIBERATE and not cells.get("fel") and not is_advances:
            self.found.append(
                row._replace(problem="Each value seems to come before its label. Put the labels first.")
            )
        elif len(cells) >= labels.ENOUGH:
            self.found.append(row)
        elif any(
            sections.names_a_scheme(line[:80]) for line in self._lines[max(0, row.first - 3) : row.first]
        ):
            self.scraps.append(row)
        elif self._is_in_rows and self.found and len(cells) < _MOST_OF_A_PROFILE and "m" not in cells:
            return  # such as a table of weapons
        elif is_advances:
            self.scraps.append(row)
        elif len(cells) >= _DELIBERATE:
            missing = ", ".join(names[0] for key, names in CHARACTERISTICS.items() if key not in cells)
            self.found.append(row._replace(problem=f"The profile has no {missing}."))


def _comes_next(first: Characteristic | None, second: Characteristic | None) -> bool:
    return bool(first and second and labels.ORDER.index(second) == labels.ORDER.index(first) + 1)


def read(lines: Sequence[str]) -> tuple[list[Cells], list[Cells]]:
    """Profiles, and scraps such as "WS +10, W +2": a short scheme, or only a remark about a profile."""
    reader = _Reader(lines)
    reader.read()
    return reader.found, reader.scraps
