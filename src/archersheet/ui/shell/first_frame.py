"""Lets the window be drawn before the work that its widgets have put off, such as the ranking."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_SOON_MS = 100


class FirstFrame(QObject):
    """Start-up outlasts a short timer, which would therefore fire ahead of the first paint."""

    drawn = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        waiting = (each for each in window.findChildren(QTimer) if each.isActive() and each.isSingleShot())
        self._held = [timer for timer in waiting if timer.interval() < _SOON_MS]
        for timer in self._held:
            timer.stop()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._release)
        return False

    def _release(self) -> None:
        for timer in filter(isValid, self._held):
            timer.timeout.emit()
        self.drawn.emit()
