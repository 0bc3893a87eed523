"""Draws the app's icon: three arrows from one bow."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from archersheet.core.base.resources import RESOURCES
from archersheet.ui import app
from archersheet.ui.widgets import theme


def canvas(size):
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(size / 100, size / 100)
    return image, painter


def pen(colour, width):
    return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def icon(size):
    image, painter = canvas(size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.LIGHT.accent))
    painter.drawRoundedRect(QRectF(3, 3, 94, 94), 20, 20)
    painter.setPen(pen(theme.LIGHT.tint, 1.5))
    painter.drawPolyline([QPointF(36, 17), QPointF(16, 50), QPointF(36, 83)])
    painter.setPen(pen("#dcc06a", 6))
    painter.drawArc(QRectF(8, 16, 48, 68), -76 * 16, 152 * 16)
    painter.translate(16, 50)
    painter.rotate(-36)
    painter.setPen(pen(theme.LIGHT.card, 3.5))
    for _ in range(3):
        painter.rotate(18)
        painter.drawLine(QPointF(0, 0), QPointF(70, 0))
        painter.drawPolyline([QPointF(62, -5.5), QPointF(71, 0), QPointF(62, 5.5)])
    painter.end()
    return image


def main():
    app.application()
    icon(256).save(str(RESOURCES / "icons" / "archersheet.png"))


if __name__ == "__main__":
    main()
