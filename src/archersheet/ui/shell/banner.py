"""The strip above the pages for what must not be missed, and the passing notice below them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import Action, Button
from archersheet.ui.widgets.layout import Card, row
from archersheet.ui.widgets.text import Label
from archersheet.ui.widgets.theme import px

_NOTICE_MS = 6000


class Banner(Card):
    def __init__(self, parent: QWidget, text: str, answers: Sequence[tuple[str, Action]]) -> None:
        super().__init__(role="warning", margin=7)
        self.setParent(parent)
        self.text, self.answers = text, answers
        self.add(row((Label(text, wrap=True), 1), *(Button(verb, action) for verb, action in answers)))
        self.show()
        announce(self, text, urgent=True)


class Notice(Card):
    """Floats, so that nothing under the pointer moves when it appears."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(role="notice", margin=8)
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.message = Label(role="on-side", wrap=True)
        self.add(self.message)
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        parent = self.parentWidget() or self
        self.message.setText(text)
        width = min(self.message.fontMetrics().horizontalAdvance(text) + px(24), px(360))
        height = self.heightForWidth(width)
        self.setGeometry(px(8), parent.height() - height - px(42), width, height)
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, text)
