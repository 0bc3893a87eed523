"""A figure seen from the front, in six parts."""

from PySide6.QtCore import QRectF

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Drawing, Painter

# x, y, width and height in a figure 100 wide and 160 tall. Its right is on the viewer's left.
_PARTS = {
    "head": (35, 0, 30, 30),
    "right-arm": (2, 34, 22, 58),
    "left-arm": (76, 34, 22, 58),
    "body": (27, 33, 46, 62),
    "right-leg": (27, 98, 22, 62),
    "left-leg": (51, 98, 22, 62),
}


class Body(Drawing):
    def part(self, location: str) -> QRectF:
        unit = min(self.width() / 100, (self.height() - 2) / 160)
        x, y, width, height = (each * unit for each in _PARTS[location])
        return QRectF(self.width() / 2 - 50 * unit + x, y + 1, width, height)

    def colour_of(self, location: str) -> str:
        return theme.colours.paper

    def draw(self, painter: Painter) -> None:
        for location in _PARTS:
            rect = self.part(location)
            radius = rect.width() / (2 if location == "head" else 5 if location == "body" else 2.6)
            painter.bar(rect, self.colour_of(location), radius)
            painter.stroke(theme.colours.line)
            painter.drawRoundedRect(rect, radius, radius)
