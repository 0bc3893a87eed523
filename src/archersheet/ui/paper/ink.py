"""Marks on a printed page, in black and greys. A page is about 720 units wide."""

import textwrap
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from archersheet.ui.widgets import theme

BLACK, GREY, FAINT, WASH, WHITE = "#000000", "#484848", "#b4b4b4", "#ececec", "#ffffff"
_LONGEST_PARAGRAPH = 2000  # Qt takes time by the square of one endless word

type Mark = Callable[[QPainter], object]


class Type(NamedTuple):
    size: int = 11
    bold: bool = False
    serif: bool = False
    colour: str = BLACK

    @property
    def pitch(self) -> float:
        return self.size * 1.24


BODY, STRONG, SMALL = Type(), Type(bold=True), Type(10, colour=GREY)


@cache
def _font(style: Type) -> tuple[QFont, QFontMetricsF]:
    """Unhinted, so that it measures the same on every printer."""
    font = QFont(theme.font(bold=style.bold, serif=style.serif))
    font.setPixelSize(style.size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # a joined “fi” would not be found by a search
    return font, QFontMetricsF(font)


def width_of(text: str, style: Type) -> float:
    return _font(style)[1].horizontalAdvance(text)


def lines_of(text: str, style: Type, width: float) -> list[str]:
    lines = []
    for paragraph in text.expandtabs(4).splitlines():
        is_long = len(paragraph) > _LONGEST_PARAGRAPH
        for part in textwrap.wrap(paragraph, _LONGEST_PARAGRAPH) if is_long else [paragraph]:
            lines += [part] if width_of(part, style) <= width else _broken(part, style, width)
    return lines


def _broken(text: str, style: Type, width: float) -> list[str]:
    layout, option = QTextLayout(text, _font(style)[0]), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units, lines = text.encode("utf-16-le"), []  # Qt counts in these
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return lines


def words(x: float, top: float, text: str, style: Type = BODY, align: float = 0) -> Mark:
    """One line. `align` is the share of it that lies left of `x`."""

    def draw(painter: QPainter) -> None:
        painter.setFont(_font(style)[0])
        painter.setPen(QColor(style.colour))
        left = x - align * width_of(text, style) if align else x
        painter.drawText(QPointF(left, top + style.size * 0.95), text)

    return draw


def paragraph(x: float, top: float, text: str, style: Type, width: float) -> tuple[list[Mark], float]:
    """Its marks, and where it ends."""
    lines = lines_of(text, style, width)
    marks = [words(x, top + style.pitch * n, line, style) for n, line in enumerate(lines)]
    return marks, top + style.pitch * len(lines)


def rule(line: QLineF, colour: str = FAINT, weight: float = 0.5) -> Mark:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colour), weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(line)

    return draw


def box(rect: QRectF, edge: str = BLACK, ground: str = "", radius: float = 1.5, weight: float = 0.7) -> Mark:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(edge), weight) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ground) if ground else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect, radius, radius)

    return draw
