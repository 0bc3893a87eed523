"""Says under a field why its text is refused. A tooltip would not outlast the click that caused it."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.layout import Card, discard
from archersheet.ui.widgets.text import Label
from archersheet.ui.widgets.theme import px
from archersheet.ui.widgets.untaken import untaken

_SHOWN_MS = 8000


class _Bubble(Card):
    def __init__(self, field: QWidget, problem: str) -> None:
        super().__init__(role="warning", margin=6)
        window = field.window()
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.add(Label(problem, size=12, wrap=True))
        width = min(px(280), window.width())
        height = self.heightForWidth(width)
        corner = field.mapTo(window, QPoint(0, 0))
        below = corner.y() + field.height() + 2
        top = below if below + height <= window.height() else max(0, corner.y() - height - 2)
        self.setGeometry(max(0, min(corner.x(), window.width() - width)), top, width, height)
        untaken().changed.connect(self.vanish)
        QTimer.singleShot(_SHOWN_MS, self, self.vanish)

    def vanish(self) -> None:
        discard(self)


def show_refusal(field: QWidget, problem: str) -> None:
    for old in field.window().findChildren(_Bubble):
        old.vanish()
    if field.window() is not field:
        _Bubble(field, problem).show()
    announce(field, problem, urgent=True)
