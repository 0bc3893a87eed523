"""Fields that show a value of the document, and hand back what the user makes of it."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QTextOption,
)
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from archersheet.core.base.records import LONGEST_NAME, LONGEST_TEXT
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.line_field import LineField as LineField
from archersheet.ui.widgets.line_field import is_for_the_window as is_for_the_window
from archersheet.ui.widgets.line_field import leave_field, show_problem
from archersheet.ui.widgets.number_field import DecimalField as DecimalField
from archersheet.ui.widgets.number_field import NumberField as NumberField
from archersheet.ui.widgets.picker import Picker as Picker
from archersheet.ui.widgets.untaken import untaken

_LONG_WORD = re.compile(r"(?<!\S)\S{400}")


def _too_long(field: QWidget, length: int, most: int) -> str:
    if length <= most:
        return ""
    return (
        f"{field.accessibleName()} holds up to {most:,} characters, and this is {length - most:,} too many."
    )


class TextField(LineField):
    """Takes effect with each key. Text past `most` stays in the field, and is refused in words."""

    gives_keys_back = True

    is_draft = False  # on a page, whether its text waits for Enter

    def __init__(
        self,
        name: str,
        edited: Callable[[str], object] | None = None,
        text: str = "",
        *,
        hint: str = "",
        flat: bool = False,
        most: int = LONGEST_NAME,
    ) -> None:
        super().__init__(name, "flat" if flat else "")
        self._edited, self.most = edited, most
        self._kept: str | None = None  # what the campaign holds, if the field shows the campaign
        self.setText(text)
        self.setPlaceholderText(hint)
        self.textEdited.connect(self.take)

    @property
    def shows_the_campaign(self) -> bool:
        return self._kept is not None

    @property
    def problem(self) -> str:
        return _too_long(self, len(self.text()), self.most)

    def take(self) -> None:
        problem = self.problem
        if self._kept is not None:
            untaken().note(self, holds=bool(problem))
        elif self.is_draft or isinstance(self.window(), QDialog):
            untaken().note_draft(self)
        if problem:
            show_problem(self, problem)
        if self._edited and not (problem and self._kept is not None):
            self._edited(self.text())

    def take_back(self) -> None:
        self.setText(self._kept)
        untaken().note(self, holds=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._kept is not None and event.key() == Qt.Key.Key_Escape and self.problem:
            self.take_back()
        elif self._kept is None or not is_for_the_window(self, event, letters=False):
            super().keyPressEvent(event)
            if event.key() == Qt.Key.Key_Escape or (event.key() in ENTER_KEYS and self.shows_the_campaign):
                leave_field(self.window())

    def show_value(self, text: str) -> None:
        is_refused = text == self._kept and self.problem
        self._kept = text
        if text != self.text() and not is_refused:
            self.take_back()
            if not self.hasFocus():
                self.setCursorPosition(0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.MouseFocusReason):
            self.setCursorPosition(0)


class NotesField(QPlainTextEdit):
    """Like a TextField, with many lines. `most=0` leaves the limit to whoever reads it."""

    bars_dialogs = gives_keys_back = True

    def __init__(
        self,
        name: str,
        edited: Callable[[str], object] | None = None,
        hint: str = "",
        *,
        most: int = LONGEST_TEXT,
    ) -> None:
        super().__init__()
        self._text = ""
        self._edited, self.most = edited, most
        self.shows_the_campaign = False
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.textChanged.connect(self.take)
        theme.dress(self)

    @property
    def problem(self) -> str:
        is_limited = self.most and not self.isReadOnly()
        return _too_long(self, len(self.toPlainText()), self.most) if is_limited else ""

    def displayText(self) -> str:
        """As a line field has."""
        return self.toPlainText()

    def object_to(self, problem: str) -> None:
        self.setFocus()
        show_problem(self, problem)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self in untaken().fields:
            self.take_back()
        elif not is_for_the_window(self, event, letters=False):
            super().keyPressEvent(event)
            if event.key() == Qt.Key.Key_Escape:
                leave_field(self.window())

    def _wrap_for(self, text: str) -> None:
        """Looking for a place to break one endless word takes Qt a third of a second a key."""
        modes = QTextOption.WrapMode
        mode = modes.WrapAnywhere if _LONG_WORD.search(text) else modes.WrapAtWordBoundaryOrAnywhere
        if mode != self.wordWrapMode():
            self.setWordWrapMode(mode)

    def take(self) -> None:
        text = self.toPlainText()
        self._wrap_for(text)
        problem = self.problem if self.shows_the_campaign else ""
        untaken().note(self, holds=bool(problem))
        if self.hasFocus() and not (self.shows_the_campaign or self.isReadOnly()):
            untaken().note_draft(self)
        if problem:
            show_problem(self, problem)
        elif self._edited and text != self._text:
            self._text = text
            self._edited(text)

    def take_back(self) -> None:
        self.blockSignals(True)
        self._wrap_for(self._text)
        self.setPlainText(self._text)
        self.blockSignals(False)
        untaken().note(self, holds=False)

    def show_value(self, text: str) -> None:
        self.shows_the_campaign = True
        if text != self._text:
            self._text = text
            self.take_back()
