"""A figure seen from the front, in six parts."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Drawing, Painter

# x, y, width and height in a figure 100 wide and 160 tall. Its right is on the viewer's left.
_PARTS = {
    "head": (36, 0, 28, 29),
    "right-arm": (2, 33, 24, 62),
    "left-arm": (74, 33, 24, 62),
    "body": (27, 32, 46, 60),
    "right-leg": (27, 94, 22, 66),
    "left-leg": (51, 94, 22, 66),
}
# Corners, as shares of a part's box, and how far back each is rounded. Left limbs mirror the right.
_OUTLINES = {
    "head": (((0, 0), (1, 0), (0.94, 1), (0.06, 1)), 0.5),
    "body": (((-0.04, 0), (1.04, 0), (0.9, 0.62), (0.96, 1), (0.04, 1), (0.1, 0.62)), 0.1),
    "arm": (((0.3, 0), (0.96, 0), (1.0, 0.25), (0.6, 1), (-0.06, 0.97)), 0.4),
    "leg": (((0.04, 0), (1, 0), (0.84, 1), (0.06, 1)), 0.2),
}


@cache
def _outline(location: str) -> QPainterPath:
    shares, rounding = _OUTLINES[location.rpartition("-")[2]]
    corners = [QPointF(1 - x if location.startswith("left") else x, y) for x, y in shares]
    path = QPainterPath()
    for place, corner in enumerate(corners):
        before, after = corners[place - 1], corners[(place + 1) % len(corners)]
        (path.lineTo if place else path.moveTo)(corner + (before - corner) * rounding)
        path.quadTo(corner, corner + (after - corner) * rounding)
    path.closeSubpath()
    return path


class Body(Drawing):
    def figure(self) -> QRectF:
        """The room that the figure may take."""
        return QRectF(self.rect())

    def part(self, location: str) -> QRectF:
        room = self.figure()
        unit = min(room.width() / 100, (room.height() - 2) / 160)
        x, y, width, height = (each * unit for each in _PARTS[location])
        return QRectF(x, y, width, height).translated(room.center() - QPointF(50, 80) * unit)

    def colour_of(self, location: str) -> str:
        return theme.colours.paper

    def edge_of(self, location: str) -> tuple[str, float]:
        return theme.colours.base, 1

    def draw(self, painter: Painter) -> None:
        for location in _PARTS:
            box = self.part(location)
            path = QTransform(box.width(), 0, 0, box.height(), box.x(), box.y()).map(_outline(location))
            painter.paint(self.colour_of(location))
            painter.drawPath(path)
            painter.stroke(*self.edge_of(location))
            painter.drawPath(path)
