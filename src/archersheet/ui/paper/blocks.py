"""What a page is built from: titled blocks of strips, which are never cut."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QImage

from archersheet.core.game.presenter import Section, TickBoxes
from archersheet.ui.paper import ink
from archersheet.ui.paper.ink import BLACK, BODY, GREY, SMALL, STRONG, WASH, Mark, Type

_MOST_BOXES = 120
_MOST_LINES_IN_A_STRIP = 30
_FIGURE_LENGTH = 9  # a cell no longer than this is a figure, and is set flush right


class Strip(NamedTuple):
    height: float
    marks: Sequence[Mark]


class Block(NamedTuple):
    """The head is repeated wherever the block goes on in another column."""

    head: Strip
    strips: Sequence[Strip]
    goes_on: bool = False  # from the block before, so that it needs no head of its own

    @property
    def height(self) -> float:
        return self.head.height + sum(strip.height for strip in self.strips)


def titled(title: str, width: float, strips: Sequence[Strip], aside: str = "") -> Block:
    if not title:
        return Block(Strip(0, ()), strips)
    room = width - ink.width_of(aside, SMALL) - 8
    marks, bottom = ink.paragraph(0, 0, title, Type(14, bold=True, serif=True), room)
    marks += [
        ink.words(width, bottom - 14, aside, SMALL, 1),
        ink.rule(QLineF(0, bottom, width, bottom), BLACK, 1),
    ]
    return Block(Strip(bottom + 3, marks), strips)


def masthead(title: str, subtitle: str, portrait: bytes, width: float) -> Block:
    image, marks, left, least = QImage.fromData(portrait), list[Mark](), 0.0, 0.0
    if not image.isNull():
        size = image.size().scaled(100, 76, Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(0, 0, size.width(), size.height())
        marks += [lambda painter: painter.drawImage(frame, image), ink.box(frame, radius=0)]
        left, least = frame.right() + 12, frame.bottom()
    name, bottom = ink.paragraph(left, 0, title, Type(30, bold=True, serif=True), width - left)
    style = Type(12, colour=GREY)
    lines = ink.lines_of(subtitle, style, width - left)
    under = [ink.words(left, bottom + 15 * n, line, style) for n, line in enumerate(lines[:3])]
    top = Strip(max(least, bottom + 15 * len(under)), [*marks, *name, *under])
    return titled("", width, [top, *text_strips("\n".join(lines[3:]), width, style)])


def text_strips(text: str, width: float, style: Type = BODY) -> list[Strip]:
    return [
        Strip(style.pitch + 1, [ink.words(0, 0, line, style)]) for line in ink.lines_of(text, style, width)
    ]


def ruled_lines(count: int, width: float) -> list[Strip]:
    return [Strip(18, [ink.rule(QLineF(0, 18, width, 18))])] * count


def figures(section: Section, width: float) -> Block:
    """One tile for each column, with the strong row large. Any other rows are small, under the tiles."""
    has_names = bool(section.strong)
    large = next((row for row in section.rows if row[0] in section.strong), section.rows[0])
    left = 44 * has_names
    names = section.header[has_names:]
    step = (width - left + 4) / len(names)
    marks, middles = [], [left + step * place + step / 2 - 2 for place in range(len(names))]
    for middle, name, value in zip(middles, names, large[has_names:], strict=True):
        size = next((n for n in (21, 17, 14) if ink.width_of(value, Type(n, True, True)) < step - 12), 11)
        small = next((n for n in (10, 9, 8) if ink.width_of(name, Type(n, True)) < step - 8), 7)
        marks += [
            ink.box(QRectF(middle - step / 2 + 2, 2, step - 4, 42), radius=4),
            ink.words(middle, 4, name, Type(small, bold=True, colour=GREY), 0.5),
            ink.words(middle, 28 - size * 0.6, value, Type(size, bold=True, serif=True), 0.5),
        ]
    strips = [Strip(46, marks + [ink.words(0, 21, large[0], STRONG)] * has_names)]
    for row in (row for row in section.rows if row is not large):
        cells = [ink.words(x, 0, cell, SMALL, 0.5) for x, cell in zip(middles, row[1:], strict=True)]
        strips.append(Strip(13, [ink.words(0, 0, row[0], SMALL), *cells]))
    return titled(section.title, width, strips)


def row_strips(
    cells: Sequence[str], widths: Sequence[float], styles: Sequence[Type], *, figure_last: bool = False
) -> list[Strip]:
    """A table's row. One too tall for a page comes as several strips."""
    lefts, last = list(accumulate(widths, initial=0.0)), len(cells) - 1
    columns = [
        ink.lines_of(cell, style, room - (0 if place == last else 6))
        for place, (cell, style, room) in enumerate(zip(cells, styles, widths, strict=True))
    ]
    strips = []
    for start in range(0, max(1, *map(len, columns)), _MOST_LINES_IN_A_STRIP):
        marks, parts = [], [lines[start : start + _MOST_LINES_IN_A_STRIP] for lines in columns]
        for place, lines in enumerate(parts):
            align = figure_last and place == last
            x = lefts[place + align]
            marks += [ink.words(x, 1.5 + 13 * n, line, styles[place], align) for n, line in enumerate(lines)]
        height = 3.5 + 13 * max(1, *map(len, parts))
        strips.append(Strip(height, [*marks, ink.rule(QLineF(0, height, lefts[-1], height))]))
    return strips


def beside(left: Strip, right: Strip, x: float) -> Strip:
    moved: list[Mark] = [
        lambda painter: painter.translate(x, 0),
        *right.marks,
        lambda painter: painter.translate(-x, 0),
    ]
    return Strip(max(left.height, right.height), [*left.marks, *moved])


def table(section: Section, width: float) -> Block:
    """Names with a figure each are set two abreast, and names with a gist side by side."""
    rows, count = section.rows, len(section.header)
    if len(rows) == 1 and all(cell.isdecimal() for cell in rows[0]):
        return figures(section, width)
    if count == 2 and not section.widths and all(len(row[1]) <= _FIGURE_LENGTH for row in rows):
        half = (width - 14) / 2
        figure = max((ink.width_of(row[1], STRONG) for row in rows), default=0) + 1
        cells = [
            strip
            for row in rows
            for strip in row_strips(row, (half - figure, figure), (BODY, STRONG), figure_last=True)
        ]
        middle = -(-len(cells) // 2)
        pairs = zip(cells[:middle], [*cells[middle:], Strip(0, ())], strict=False)
        strips = [beside(left, right, half + 14) for left, right in pairs]
        return titled(section.title, width, strips, section.header[1].lower())
    shares = section.widths or ((30, 70) if count == 2 else [100 // count] * count)
    widths = [width * share / sum(shares) for share in shares]
    strips = row_strips(section.header, widths, [SMALL] * count) if count > 2 and rows else []
    for row in rows:
        strips += row_strips(row, widths, [STRONG, *[Type(10)] * (count - 1)])
    return titled(section.title, width, strips)


def tally_strip(tally: TickBoxes, width: float, name_width: float, group: int = 5, side: float = 11) -> Strip:
    """Those already used are struck through."""
    marks, bottom = ink.paragraph(0, 2 + (side - 11) / 2, tally.name, BODY, name_width - 4)
    x, y = name_width, 3.0
    if tally.boxes > _MOST_BOXES:
        marks += [ink.words(x, 2, f"{tally.boxes - tally.used} of {tally.boxes}", STRONG)]
        return Strip(bottom + 3, [*marks, ink.rule(QLineF(x + 70, 15, width, 15))])
    step = side + 2
    for place in range(tally.boxes):
        starts_group = place and place % group == 0
        x += 5 if starts_group else 0
        wanted = min(group, tally.boxes - place) * step - 2 if starts_group else side
        if x + wanted > width:
            x, y = name_width, y + step + 1
        is_used = place < tally.used
        marks.append(ink.box(QRectF(x, y, side, side), ground=WASH if is_used else ""))
        marks += [ink.rule(QLineF(x, y + side, x + side, y), BLACK, 1)] * is_used
        x += step
    return Strip(max(bottom, y + side) + 3, marks)


def tallies(title: str, rows: Sequence[TickBoxes], width: float) -> Block:
    """Lone boxes that follow one another share a line."""
    rows = [row for row in rows if row.boxes]
    names = min(width * 0.4, max((ink.width_of(row.name, BODY) for row in rows), default=0) + 10)
    strips: list[Strip] = []
    x = 0.0
    for row in rows:
        if row.boxes > 1:
            strips.append(tally_strip(row, width, names, side=14))
            x = 0
            continue
        name_width = ink.width_of(row.name, BODY) + 5 if x else names
        strip = tally_strip(row, width, name_width, side=14)
        if x and x + name_width + 14 <= width:
            strips[-1] = beside(strips[-1], strip, x)
            x += name_width + 24
        else:
            strips.append(tally_strip(row, width, names, side=14))
            x = names + 24
    return titled(title, width, strips, "strike off what is lost")
