"""What the hand-drawn widgets share."""

import math
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from archersheet.ui.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


class Painter(QPainter):
    def __enter__(self) -> Self:
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        return self

    def stroke(self, colour: str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self.setPen(QPen(QColor(colour), width, style))
        self.setBrush(Qt.BrushStyle.NoBrush)

    def paint(self, colour: str) -> None:
        self.setPen(Qt.PenStyle.NoPen)
        self.setBrush(QColor(colour))

    def bar(self, rect: QRectF, colour: str, radius: float = 2) -> None:
        self.paint(colour)
        self.drawRoundedRect(rect, radius, radius)

    def write(
        self,
        rect: QRectF,
        text: str,
        colour: str,
        size: int = 12,
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        self.setFont(theme.font(size, bold=bold))
        self.setPen(QColor(colour))
        self.drawText(
            rect,
            align,
            self.fontMetrics().elidedText(
                text.replace("\n", " "), Qt.TextElideMode.ElideRight, math.ceil(rect.width())
            ),
        )

    def width_of(self, text: str, size: int = 12, *, bold: bool = False) -> int:
        self.setFont(theme.font(size, bold=bold))
        return self.fontMetrics().horizontalAdvance(text) + 2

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


def band_colour(band: str) -> str:
    """The last two bands of both games share their colours."""
    return theme.colours.bands[{"point-blank": 0, "short": 1, "medium": 2, "long": 3}.get(band, 4)]
