"""Small tables within pasted text, divided by bars, tabs, or spaces."""

import re
from collections.abc import Sequence

_MOST_CELLS = 20
_MOST_ROWS = 40
_NUMBERS = re.compile(r"(?: (?:[-+−–]?\d\S*|[-–—]|\d?[dD]\d\S*|SB?[-+−]\d))++$")
_HEADS = re.compile(
    r"((?:melee |missile |ranged )?(?:weapons?|attacks?)|missiles?|location)((?: \S{1,10}){1,8})",
    re.IGNORECASE,
)


def cells_of(line: str) -> list[str]:
    text = line[:600].strip(" ")
    if "|" in text or "\t" in text:
        cells = re.split(r"[|\t]", text.removeprefix("|").removesuffix("|"))
    elif "  " in text:
        cells = re.split("  +", text)
    else:  # a PDF leaves one space between headers
        found = _HEADS.fullmatch(text)
        cells = [found[1], *found[2].split()] if found else [text]
    return [" ".join(cell.split()) for cell in cells[:_MOST_CELLS]]


def rows_under(lines: Sequence[str], header: int) -> dict[int, list[str]]:
    """By line, each as wide as the header."""
    width = len(cells_of(lines[header]))
    rows: dict[int, list[str]] = {}
    for place in range(header + 1, min(len(lines), header + _MOST_ROWS)):
        line = lines[place]
        if not any(map(str.isalnum, line)):
            if rows and not line.strip():
                break
            continue
        cells = cells_of(line)
        if "|" in line or "\t" in line:
            cells = (cells + [""] * width)[:width]
        elif len(cells) != width and (numbers := _NUMBERS.search(text := " ".join(line[:200].split()))):
            words = text.split()
            count = min(len(numbers[0].split()), width - 1)
            cells = [" ".join(words[:-count]), *words[-count:]]
        if len(cells) != width:
            break
        rows[place] = cells
    return rows
