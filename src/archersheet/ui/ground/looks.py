"""How each kind of piece looks, and the pen that draws it. All lengths are in yards."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from archersheet.core.base.records import Record
from archersheet.core.base.resources import table
from archersheet.core.ground.pieces import Piece

type Shades = tuple[str, str]  # in light and in dark

NO_COLOUR = ("", "")


class Look(Record, frozen=True):
    """A row of resources/ground_looks.json, which lists the kinds from the bottom layer up."""

    id: str
    fill: Shades = NO_COLOUR
    edge: Shades = NO_COLOUR
    ink: Shades = NO_COLOUR  # of its grain or details
    grain: str = ""  # a pattern that runs on from one piece to the next
    figure: str = ""  # or a way of drawing each piece by itself
    width: float = 0  # of a line
    backdrop: bool = False  # it lies under everything, as far as the eye goes
    runs_on: bool = False  # like a road, so that a map need not show all of it
    labelled: bool = False  # with its kind, which its look does not tell


@cache
def looks() -> tuple[Look, ...]:
    return table("ground_looks.json", tuple[Look, ...])


def spot(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def outline(piece: Piece) -> QPainterPath:
    path, points = QPainterPath(), [QPointF(*each) for each in piece.points]
    if piece.radius:
        path.addEllipse(points[0], piece.radius, piece.radius)
    else:
        path.addPolygon(points if piece.sort.shape == "line" else [*points, points[0]])
    return path


def luck(place: complex, turn: int = 0) -> float:
    """From 0 to 1, and always the same at one place, so that nothing shifts between two paintings."""
    return hash((round(place.real * 8), round(place.imag * 8), turn)) % 997 / 997


class Easel(NamedTuple):
    """A painter that is set to draw in yards."""

    painter: QPainter
    area: QRectF  # what is in view
    pixel: float
    is_dark: bool

    def use(
        self,
        fill: Shades = NO_COLOUR,
        edge: Shades = NO_COLOUR,
        pixels: float = 1,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        pen = QPen(QColor(edge[self.is_dark]), pixels * self.pixel, style)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self.painter.setPen(pen if edge[0] else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill[self.is_dark]) if fill[0] else Qt.BrushStyle.NoBrush)

    def cap(self, style: Qt.PenCapStyle) -> None:
        pen = self.painter.pen()
        pen.setCapStyle(style)
        self.painter.setPen(pen)

    def polygon(self, corners: Iterable[complex]) -> None:
        self.painter.drawPolygon(QPolygonF([spot(each) for each in corners]))

    def lines(self, spans: Iterable[tuple[complex, complex]]) -> None:
        if ends := [spot(end) for span in spans for end in span]:
            self.painter.drawLines(ends)

    def disc(self, centre: complex, radius: float) -> None:
        self.painter.drawEllipse(spot(centre), radius, radius)

    def bar(self, start: complex, end: complex, width: float) -> None:
        side = (end - start) / (abs(end - start) or 1) * 0.5j * width
        self.polygon((start + side, end + side, end - side, start - side))
