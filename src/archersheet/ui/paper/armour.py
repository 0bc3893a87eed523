"""A body with its armour points, and the rolls that hit each part."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from archersheet.core.game.presenter import Section
from archersheet.ui.paper import ink
from archersheet.ui.paper.blocks import Block, Strip, titled
from archersheet.ui.paper.ink import BLACK, SMALL, STRONG, WASH, WHITE, Type

# Corners about the body's middle line. A limb is given for the viewer's right, which is the body's left.
_OUTLINES = {
    "body": ((-24, 33), (24, 33), (20, 66), (22, 90), (-22, 90), (-20, 66)),
    "arm": ((27, 33), (40, 37), (50, 62), (55, 92), (40, 95), (25, 62)),
    "leg": ((2, 93), (23, 93), (25, 118), (23, 142), (30, 149), (7, 149), (4, 120)),
}
_LABEL_TOPS = {"head": 4, "body": 4, "arm": 54, "leg": 110}


def _shape(location: str, middle: float) -> QPainterPath:
    path, side = QPainterPath(), -1 if location.startswith("right") else 1
    if location == "head":
        path.addEllipse(QRectF(middle - 14, 1, 28, 30))
    else:
        corners = _OUTLINES[location.rpartition("-")[2]]
        path.addPolygon(QPolygonF([QPointF(middle + side * x, y) for x, y in corners]))
        path.closeSubpath()
    return path


def _draw(path: QPainterPath, is_covered: bool, painter: QPainter) -> None:
    painter.setPen(QPen(QColor(BLACK), 1.5 if is_covered else 0.7, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(WASH if is_covered else WHITE))
    painter.drawPath(path)


def armour(section: Section, locations: Sequence[str], width: float) -> Block:
    rolls, points = (row[1:] for row in section.rows)
    marks: list[ink.Mark] = []
    for location, name, roll, held in zip(locations, section.header[1:], rolls, points, strict=True):
        path, is_left = _shape(location, width / 2), location.startswith(("right", "head"))
        centre, top = path.boundingRect().center(), _LABEL_TOPS[location.rpartition("-")[2]]
        x = width / 2 + (-66 if is_left else 66)
        marks += [
            partial(_draw, path, held != "0"),
            ink.words(centre.x(), centre.y() - 8, held, Type(13, bold=True), 0.5),
            ink.words(x, top, name, STRONG, is_left),
            ink.words(x, top + 13, roll, SMALL, is_left),
        ]
    aside = "0/1 is leather, which stops only light wounds" if any("/" in each for each in points) else ""
    return titled(section.title, width, [Strip(151, marks)], aside)
