"""Running text as words, each of which is a characteristic's label, a value, or neither."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from archersheet.games.wfrp.content.tables import SMALL_SCORES, Characteristic
from archersheet.games.wfrp.pasted import labels
from archersheet.games.wfrp.pasted.cells import EMPTY, is_value

_TWO_WORDS = re.compile(r"\b(weapon|ballistic) (?=skill)|\b(will) (?=power)", re.IGNORECASE)
_NAME_IN_BRACKETS = re.compile(r"(?<=[^\W\d]) ?\([^\W\d][^()\d]{0,20}\)")
_WORD = re.compile(r"(?<!\d)\d++[.,]\d++(?![.,]?\d)|[^\s,;:=|\"]+")
_STUCK_PAIR = re.compile(r"([^\W\d]{1,4})([+\d][^a-zA-Z]*|[-–—])")
_LINE_START = re.compile(r"^\s*+(?:[-*•] (?=[^\W\d])|#++ |! )")
_SPACED = re.compile(r"(?<![\w+])\+ (?=\d)|(?<=\d) (?=%)")
_RULE = re.compile(r"[\s|:+]*+[-=_]{2}[-=_\s|:+]*+")
Kind = Literal["label", "value", "word"]


class Word(NamedTuple):
    line: int
    text: str
    kind: Kind
    key: Characteristic | None = None  # a label has none if its column is no part of a profile


def _texts(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines):
        is_rule = _RULE.fullmatch(line) and line.strip() != "--"
        if line and not is_rule:
            plain = _TWO_WORDS.sub(lambda found: found[0][:-1], _LINE_START.sub("", line))
            plain = _SPACED.sub(lambda found: found[0].strip(), _NAME_IN_BRACKETS.sub("", plain))
            yield from ((number, text) for text in _WORD.findall(plain) if text != "/")


def _meanings(
    texts: set[str], language: labels.Language
) -> dict[str, list[tuple[str, Kind, Characteristic | None]]]:
    found: dict[str, list[tuple[str, Kind, Characteristic | None]]] = {}
    for text in texts:
        pair = _STUCK_PAIR.fullmatch(text)
        key, plain = labels.key_of(pair[1] if pair else text, language), text.rstrip(".") or text
        if pair and key:
            found[text] = [(pair[1], "label", key), (pair[2].rstrip("."), "value", None)]
        else:
            found[text] = [(plain, "label" if key else "value" if is_value(plain) else "word", key)]
    return found


def words_of(lines: Sequence[str]) -> list[Word]:
    texts = list(_texts(_with_empty_cells(lines)))
    distinct = {text for _, text in texts}
    stems = {pair[1] if (pair := _STUCK_PAIR.fullmatch(text)) else text for text in distinct}
    meanings = _meanings(distinct, labels.language_of(stems))
    words = [Word(line, *meaning) for line, text in texts for meaning in meanings[text]]
    keys = [word.key for word in words]
    for place, word in enumerate(words):
        follows_labels = place > 1 and words[place - 1].kind == words[place - 2].kind == "label"
        if not word.key and (
            follows_labels or keys[place + 1 : place + 3] == ["ws", "bs"] or keys[place - 1] == "m"
        ):
            key = labels.misspelt(keys, place, word.text)
            if key or (follows_labels and word.text.casefold() in labels.EXTRAS):
                words[place] = Word(word.line, word.text, "label", key)
    return words


def _with_empty_cells(lines: Sequence[str]) -> list[str]:
    """A browser copies a table as one cell a line, evenly spaced, so that an empty cell leaves a gap."""
    marked, count = list(lines), len(labels.ORDER)
    for start in (place for place, line in enumerate(lines) if line.strip() in ("M", "Sz")):
        for step in (1, 2, 3):
            header = [line.strip() for line in lines[start : start + count * step : step]]
            if len(header) < count or not all(header):
                continue
            language = labels.language_of(header)
            if tuple(labels.key_of(each, language) for each in header) == labels.ORDER:
                first = start + count * step
                if _is_a_row(lines[first - step + 1 : first + count * step + 3], step):
                    for place in range(first, first + count * step, step):
                        marked[place] = lines[place].strip() or EMPTY
    return marked


def _is_a_row(lines: Sequence[str], step: int) -> bool:
    """Every gap must be where the spacing puts it, and every value fit its column."""
    end = len(labels.ORDER) * step
    cells, after = lines[step - 1 : end : step], [line for line in lines[end:] if line.strip()]
    if len(cells) < len(labels.ORDER) or (after and is_value(after[0]) and " " not in after[0].strip()):
        return False
    filled = {key: cell.strip() for key, cell in zip(labels.ORDER, cells, strict=True) if cell.strip()}
    if not filled or len(filled) != sum(bool(line.strip()) for line in lines[:end]):
        return False
    if all(cells):  # each empty cell has left a space
        return all(map(is_value, filled.values()))
    return step > 1 and all(
        re.fullmatch(r"\+[1-9]" if key in SMALL_SCORES else r"\+[1-9]0", cell) for key, cell in filled.items()
    )
