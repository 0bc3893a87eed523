"""A random table's text as lines: each with its numbers, if it has any, and with tabs between its cells."""

import csv
import html
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from archersheet.core.pasting import markup

OPEN = -1  # the high end of "11+". The low end of "3 or less" is 0
RANGE = (
    r"(?P<under>(?:<=|≤|up to) ?)?(?P<low>[0-9]{1,6})(?: ?(?:[-‐-―−~]{1,2}|to) ?(?P<high>[0-9]{1,6})(?!\w)"
    r"|(?P<more> ?\+(?![0-9])| or (?:more|higher|above|over))|(?P<less> or (?:less|lower|below|under)))?"
)
_ROW = re.compile(rf"[(\[]?{RANGE}(?:(?P<mark>[.:)\]]+(?![0-9])| ?[-–—=:] |\t)|\s|$)\s*", re.IGNORECASE)
# Links and inline dice stay as written, so their signs are hidden while the markup is removed.
_KEPT = re.compile(r"`dice:[^`\n]{1,200}`|\[\[[^\[\]\n]{1,200}\]\]|\]\(oracle[^()\s]{1,200}\)")
_HIDE = {ord(sign): 0xF0000 + ord(sign) for sign in "`[]|*_"}
_SHOW = {hidden: sign for sign, hidden in _HIDE.items()}
# Front matter, a block's id, a spreadsheet's note of its separator, the header of one column, and <br>.
_UNREAD = r"(?sm)\A\s*---\r?\n.*?\n---\r?\n|^\^[\w-]+\r?$|\Asep=.|^\|[a-zA-Z ]+\|\s+(?=\|[ :]*-)|<br ?/?>"
_ONE_CELL = r'"((?:[^"\n]|"")*+)"'
_TAG = re.compile(r"</?(?:(p|br|div|li)|[a-z]\w*)\b[^<>]{0,400}>", re.IGNORECASE)


class Line(NamedTuple):
    whole: str
    text: str  # without its numbers
    span: tuple[int, int] | None
    is_marked: bool  # by a bullet, or as in "1." or "1-3"
    is_heading: bool
    after_gap: bool


def plain(text: str) -> str:
    return " ".join(html.unescape(_TAG.sub(lambda tag: " " if tag[1] else "", text)).split())


def span_of(found: re.Match[str]) -> tuple[int, int]:
    low, high = (int(each) or 10 ** len(each) for each in (found["low"], found["high"] or found["low"]))
    is_open = found["under"] or found["less"] or (low > high and not int(found["low"]))
    return 0 if is_open else low, OPEN if found["more"] else high


def _with_tabs(text: str) -> str:
    """Any text that is not CSV comes back as it is."""
    lines = [line[:400] for line in text.splitlines()[:200] if line.strip(',;" ')]
    for sign in ",;" + "".join(each for each in "\t|" if f'{each}"' in text):
        number = rf'(^|[{sign}])[ "]*{RANGE}(\.0+)?[ "]*([{sign}]|$)'
        if sum(sign in line and bool(re.search(number, line)) for line in lines) * 2 >= len(lines):
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=sign, skipinitialspace=True)
            return "\n".join("\t".join(plain(it).removesuffix(".0") for it in row) for row in rows)
    # One column: a spreadsheet quotes only the cells that need it, so other quotes are speech.
    quoted = [line for line in lines if re.fullmatch(_ONE_CELL, line)]
    if quoted and all(re.search(r'[,;]|""', line[1:-1]) or len(quoted) == len(lines) for line in quoted):
        return re.sub(rf"(?m)^{_ONE_CELL}(?=\r?$)", lambda cell: cell[1].replace('""', '"'), text)
    return text


def lines_of(text: str) -> Iterator[Line]:
    text = _with_tabs(re.sub(_UNREAD, lambda it: " " * (it[0][0] == "<"), text))
    after_gap = True
    for line in markup.plain_lines(_KEPT.sub(lambda kept: kept[0].translate(_HIDE), text)).texts:
        level = markup.level_of(line)
        cells = re.split("\t" if "\t" in line.strip() else r"(?<!\\)\|", line[level:])
        cells = [plain(each.replace("\\|", "|")) for each in cells if each.strip()]
        if cells and not _ROW.match(cells[0]):  # the numbers may come last
            cells.sort(key=lambda each: int(found["low"]) if (found := re.fullmatch(RANGE, each)) else 10**6)
        whole = "\t".join(cells).translate(_SHOW)
        bare = re.sub(r"^(?:[-*+–] |[•◦▪‣·])\s*", "", whole)
        row = _ROW.match(bare) if level in (0, markup.BOLD) else None
        is_marked = any(row.group("mark", "high", "more", "less", "under")) if row else bare != whole
        if has_words := any(map(str.isalnum, whole)):
            rest = bare[row.end() :] if row else bare
            yield Line(bare, rest, span_of(row) if row else None, is_marked, level > 0 and not row, after_gap)
        after_gap = not has_words and "|" not in line
