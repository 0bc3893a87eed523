"""What the hand-drawn widgets share."""

import math
from functools import cache
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from archersheet.ui.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def elided(text: str, metrics: QFontMetrics, width: int) -> str:
    """As much of a text as fits on one line: whole words, unless that would leave little of it."""
    text = text.replace("\n", " ")
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    words = text[: len(shown)].rpartition(" ")[0].rstrip(" ,.:;·+")
    return f"{words}…" if shown != text and len(words) > len(shown) / 3 else shown


@cache
def _colour(name: str) -> QColor:
    return QColor(name or "transparent")


@cache
def _brush(colour: str) -> QBrush:
    return QBrush(_colour(colour)) if colour else QBrush()


@cache
def _pen(colour: str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(_brush(colour), width, style if colour else Qt.PenStyle.NoPen)


class Painter(QPainter):
    def __enter__(self) -> Self:
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        return self

    def stroke(self, colour: str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self.setPen(_pen(colour, round(width, 2), style))
        self.setBrush(_brush(""))

    def paint(self, colour: str) -> None:
        self.setPen(_pen(""))
        self.setBrush(_brush(colour))

    def bar(self, rect: QRectF, colour: str, radius: float = 2) -> None:
        self.paint(colour)
        self.drawRoundedRect(rect, radius, radius)

    def plate(
        self, rect: QRectF, ground: str, edge: str = "", radius: float = 6, *, dashed: bool = False
    ) -> None:
        """A rounded box with a crisp edge. Either colour may be empty."""
        self.setPen(_pen(edge, 1, Qt.PenStyle.DashLine) if dashed else _pen(edge))
        self.setBrush(_brush(ground))
        self.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5) if edge else rect, radius, radius)

    def wound_bar(self, rect: QRectF, left: int, full: int, colour: str = "", ground: str = "") -> None:
        """What is left, in the theme's warning colour from a third down unless a colour is given."""
        radius = rect.height() / 2
        self.bar(rect, ground or theme.colours.line, radius)
        if left > 0 and full > 0:
            width = max(rect.height(), rect.width() * min(1, left / full))
            colour = colour or (theme.colours.bad if left * 3 <= full else theme.colours.accent)
            self.bar(QRectF(rect.left(), rect.top(), width, rect.height()), colour, radius)

    def chevron(self, centre: QPointF, colour: str) -> None:
        """The sign that a click opens a list."""
        half = theme.px(7) / 2
        self.stroke(colour, 1.5)
        self.drawPolyline([centre + QPointF(x * half, y * half / 2) for x, y in ((-1, -1), (0, 1), (1, -1))])

    def write(
        self,
        rect: QRectF,
        text: str,
        colour: str,
        size: int = 12,
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
        serif: bool = False,
    ) -> None:
        self.setFont(theme.font(size, bold=bold, serif=serif))
        self.setPen(_pen(colour))
        metrics = theme.metrics(size, bold=bold, serif=serif)
        self.drawText(rect, align, elided(text, metrics, math.ceil(rect.width())))

    def width_of(self, text: str, size: int = 12, *, bold: bool = False, serif: bool = False) -> int:
        return theme.metrics(size, bold=bold, serif=serif).horizontalAdvance(text) + 2

    def arrow(self, start: QPointF, end: QPointF, colour: str, short_by: float = 0) -> None:
        angle = math.atan2(end.y() - start.y(), end.x() - start.x())
        tip = end - QPointF(math.cos(angle), math.sin(angle)) * short_by
        self.stroke(colour, 1.5)
        self.drawLine(start, tip)
        for barb in (angle - 0.4, angle + 0.4):
            self.drawLine(tip, tip - QPointF(math.cos(barb), math.sin(barb)) * theme.px(8))

    def caption(self, centre: QPointF, text: str, *, bold: bool = False) -> None:
        """A few words on a plate, legible over anything."""
        width = self.width_of(text, 10, bold=bold) + 6
        box = QRectF(centre.x() - width / 2, centre.y() - theme.px(7), width, theme.px(14))
        self.bar(box, theme.colours.paper, 4)
        self.write(box, text, theme.colours.ink, 10, CENTRE, bold=bold)

    def cross(self, centre: QPointF, radius: float, colour: str) -> None:
        self.stroke(colour, 2)
        for slope in (-1, 1):
            self.drawLine(centre - QPointF(radius, radius * slope), centre + QPointF(radius, radius * slope))


class Drawing(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            self.draw(painter)
            if self.hasFocus():
                painter.stroke(theme.colours.good)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)


class WoundBar(Drawing):
    def __init__(self, name: str = "Wounds") -> None:
        super().__init__(name)
        self.left = self.full = 0
        self.setFixedHeight(theme.px(6))
        self.setMinimumWidth(theme.px(30))

    def show_wounds(self, left: int, full: int) -> None:
        if (left, full) != (self.left, self.full):
            self.left, self.full = left, full
            self.setAccessibleDescription(f"{left} of {full}")
            self.update()

    def draw(self, painter: Painter) -> None:
        painter.wound_bar(QRectF(self.rect()), self.left, self.full)


def band_colour(band: str) -> str:
    """The last two bands of both games share their colours."""
    return theme.colours.bands[{"point-blank": 0, "short": 1, "medium": 2, "long": 3}.get(band, 4)]
