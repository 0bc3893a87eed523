"""Keys and clicks that come twice in a hurry, when the second would meet another question."""

from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.ui.widgets.buttons import ENTER_KEYS, Button

_HURRY_MS = 400
_answered_at: dict[int, int] = {}  # by key, in the time of its event, which a slow frame does not move


def note_answer(event: QKeyEvent) -> None:
    _answered_at[event.key()] = event.timestamp()


def is_doubled(event: QKeyEvent) -> bool:
    """Whether this key has only just given an answer, or is still held."""
    then = _answered_at.get(event.key())
    return then is not None and (event.isAutoRepeat() or 0 < event.timestamp() - then < _HURRY_MS)


class SteadyButton(Button):
    """For a button that means something else once it has been pressed."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has counted."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS and event.text() != " ":
            super().keyPressEvent(event)
        elif not is_doubled(event):
            note_answer(event)
            super().keyPressEvent(event)
