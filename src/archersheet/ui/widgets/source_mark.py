"""The one small mark for where a number came from."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QToolTip

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, Drawing, Painter
from archersheet.ui.widgets.text import explain, show_if
from archersheet.ui.widgets.theme import px


class SourceMark(Drawing):
    """A ? for numbers to check, and otherwise an i. Its words show on hover or focus."""

    def __init__(self, source: str = "", *, is_unchecked: bool = False) -> None:
        super().__init__("Where it came from")
        self.setFixedSize(px(20), px(20))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._take(source, is_unchecked)

    def _take(self, source: str, is_unchecked: bool) -> None:
        self.is_unchecked = is_unchecked
        explain(self, source + " Check it against your book." * is_unchecked)

    def show_source(self, source: str, *, is_unchecked: bool) -> None:
        self._take(source, is_unchecked)
        show_if(self, source)
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QToolTip.showText(self.mapToGlobal(self.rect().center()), self.toolTip(), self)

    def draw(self, painter: Painter) -> None:
        colours, box = theme.colours, QRectF(self.rect()).adjusted(px(2), px(2), -px(2), -px(2))
        ink = colours.bad if self.is_unchecked else colours.muted
        painter.stroke(colours.good if self.hasFocus() else ink, 2 if self.hasFocus() else 1)
        painter.drawEllipse(box)
        painter.write(QRectF(self.rect()), "?" if self.is_unchecked else "i", ink, 11, CENTRE, bold=True)
