"""What is out of sight on a map: shaded for the GM, and dim or blank for the players."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from archersheet.campaign.players.shown import Fog
from archersheet.core.ground.vistas import Vista
from archersheet.ui.encounter.tokens import View
from archersheet.ui.ground.looks import outline, spot
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter

_WALL = 0.34  # yards; sight ends in the middle of a wall, and most of its thickness should show
_MOST_WALL = 5  # pixels


def _polygons(vistas: Iterable[Vista]) -> list[QPolygonF]:
    return [QPolygonF([spot(each) for each in vista.rim]) for vista in vistas]


def draw_shade(painter: Painter, view: View, vista: Vista) -> None:
    path = QPainterPath()
    path.addPolygon(view.to_device.map(_polygons([vista])[0]))
    path.addRect(0, 0, view.size.width(), view.size.height())
    painter.fillPath(path, QColor(0, 0, 0, 110 if theme.colours is theme.DARK else 55))


def draw_fog(painter: Painter, view: View, fog: Fog, sheet: QPixmap) -> None:
    """`sheet` is as large as the map. It is filled, and what was seen is cut out of it."""
    blank = QColor("black" if theme.colours is theme.DARK else theme.colours.side)
    dim = QColor(blank)
    dim.setAlpha(150)
    sheet.fill(Qt.GlobalColor.transparent)
    with Painter(sheet) as cutter:
        cutter.fillRect(sheet.rect(), blank)
        cutter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        cutter.setTransform(view.to_device)
        pen = QPen(dim, min(_WALL, _MOST_WALL / view.scale), j=Qt.PenJoinStyle.RoundJoin)
        for vistas, colour in ((fog.before, dim), (fog.now, QColor(Qt.GlobalColor.transparent))):
            pen.setColor(colour)
            cutter.setPen(pen)
            cutter.setBrush(colour)
            for polygon in _polygons(vistas):
                cutter.drawPolygon(polygon)
        for veil in fog.veils:
            cutter.fillPath(outline(veil), blank)
    painter.drawPixmap(0, 0, sheet)
