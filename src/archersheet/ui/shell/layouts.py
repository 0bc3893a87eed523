"""Makes shortcuts work on keyboards that lack Latin letters, or that need Shift for digits."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

# What a US keyboard has at each of the system's key numbers, from 0 up.
_PC_KEYS = "  1234567890-=  QWERTYUIOP    ASDFGHJKL     ZXCVBNM"
_MAC_KEYS = "ASDFHGZXCV BQWERYT123465=97-80 OU IP LJ K    NM"
_PAST_LATIN, _NO_CHARACTER = 0x250, 0x01000000


def _us_key(event: QKeyEvent) -> str:
    if sys.platform == "darwin":
        keys, number = _MAC_KEYS, event.nativeVirtualKey()
    else:
        keys, number = _PC_KEYS, event.nativeScanCode() - (0 if sys.platform == "win32" else 8)
    return keys[number] if 0 <= number < len(keys) else " "


def as_shortcut(event: QKeyEvent) -> QKeyEvent | None:
    """The key of a US keyboard in the same place, where this layout offers no other way to press it."""
    us, key, modifiers = _us_key(event), event.key(), event.modifiers()
    if key >= _NO_CHARACTER or key == ord(us) or modifiers & Qt.KeyboardModifier.AltModifier:
        return None
    is_letter = us.isalpha() and key >= _PAST_LATIN
    # On AZERTY the 6 takes the place of "-", which is then found where a US keyboard has it.
    is_top_row = (us.isdigit() or (us, key) == ("-", ord(")"))) and not (
        modifiers & Qt.KeyboardModifier.ShiftModifier
    )
    return QKeyEvent(QEvent.Type.KeyPress, ord(us), modifiers) if is_letter or is_top_row else None


class AnyLayout(QObject):
    """A filter for a QWindow, which sees keys before shortcuts and widgets do."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        shortcut, receiver = as_shortcut(event), QApplication.focusWidget() or QApplication.activeWindow()
        if shortcut is None or receiver is None or QApplication.activePopupWidget():
            return False
        takes_text = receiver.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if takes_text and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        event.accept()  # for a ShortcutOverride, this keeps the untranslated key from being a shortcut
        if event.type() == QEvent.Type.KeyPress:
            QApplication.sendEvent(receiver, shortcut)
        return True
