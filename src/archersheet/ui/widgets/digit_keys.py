"""The keys 1 to 9 by their place, since on AZERTY and Czech keyboards they type other signs."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from archersheet.ui.widgets.hurry import is_doubled

_TOP_ROWS = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": tuple(range(2, 11))}
TOP_ROW = _TOP_ROWS.get(sys.platform, tuple(range(10, 19)))


def digit_of(event: QKeyEvent) -> int:
    """0 if it is none of them."""
    if event.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier):
        return 0
    if 1 <= (typed := event.key() - Qt.Key.Key_0) <= 9:
        return typed
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    return TOP_ROW.index(place) + 1 if place in TOP_ROW and not is_shifted else 0


class DigitKeys(QObject):
    """Shortcuts for a whole window, while `owner` is in view. `pressed` is told whether Ctrl was held."""

    def __init__(self, owner: QWidget, pressed: Callable[[int, bool], object]) -> None:
        super().__init__(owner)
        self._owner, self._pressed = owner, pressed
        self._focused: QWidget | None = None
        owner.window().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        digit = digit_of(event) if self._owner.isVisible() else 0
        if digit and event.type() == QEvent.Type.ShortcutOverride and watched is self._owner.window():
            # No field wants it. The press that follows is caught before a list can search by it.
            self._focused = QApplication.focusWidget() or self._owner.window()
            self._focused.installEventFilter(self)
            event.accept()
            return True
        if event.type() == QEvent.Type.KeyPress and watched is self._focused:
            if watched is not self._owner.window():
                watched.removeEventFilter(self)
            self._focused = None
            if digit:
                if not is_doubled(event):
                    self._pressed(digit, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
                return True
        return False
