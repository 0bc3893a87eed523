"""Fields that show a value of the document, and hand back what the user makes of it."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextOption,
)
from PySide6.QtWidgets import QMainWindow, QPlainTextEdit, QWidget

from archersheet.core.base.records import HIGHEST_SCORE, LONGEST_NAME, LONGEST_TEXT
from archersheet.core.base.typed_numbers import typed_number as typed_number
from archersheet.core.base.wording import number, signed
from archersheet.core.chance.lines import Derived
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.line_field import NEVER_CUT, show_problem
from archersheet.ui.widgets.line_field import LineField as LineField
from archersheet.ui.widgets.picker import Picker as Picker
from archersheet.ui.widgets.text import explain, set_role
from archersheet.ui.widgets.untaken import untaken

_LONG_WORD = re.compile(r"(?<!\S)\S{400}")


def is_for_the_window(field: QWidget, event: QKeyEvent, *, letters: bool) -> bool:
    """Undo belongs to the campaign and not to one field, and where letters mean nothing they are commands."""
    is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    wanted = isinstance(field.window(), QMainWindow) and (is_history or (letters and event.text().isalpha()))
    if wanted:
        event.ignore()
    return wanted


def _too_long(field: QWidget, length: int, most: int) -> str:
    if length <= most:
        return ""
    return (
        f"{field.accessibleName()} holds up to {most:,} characters, and this is {length - most:,} too many."
    )


class NumberField(LineField):
    """Takes effect on Enter, on leaving, or before anything else acts.

    Up and Down step it, and Escape takes the typing back. With no `commit`, a form reads `typed`.
    """

    whole = True

    def __init__(
        self,
        name: str,
        commit: Callable[[int], object] | None = None,
        least: float = 0,
        most: float = HIGHEST_SCORE,
        *,
        value: float = 0,
        flat: bool = False,
        width: int = 52,
        size: int = 13,
        bold: bool = False,
    ) -> None:
        super().__init__(name, "flat" if flat else "")
        self._commit, self.least, self.most = commit, least, most
        self.value = value
        self.with_sign = False
        self.takes_changes = least >= 0  # "+50" adds, and "-3" takes away
        self.zero = ""
        self.step: float = 1
        self.cleared: Callable[[], object] | None = None
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(theme.font(size, bold=bold))
        if width:
            self.setFixedWidth(theme.px(width))
        else:
            self.setMinimumWidth(theme.px(26))
        self.setText(self._shown())
        self.textEdited.connect(self._note_typing)

    def _shown(self) -> str:
        if not self.value and self.zero:
            return self.zero
        return signed(int(self.value)) if self.with_sign else number(int(self.value))

    def _note_typing(self) -> None:
        self.setModified(True)
        if self._commit:
            untaken().note(self, holds=True)

    def show_value(self, value: float) -> None:
        is_being_typed = self.isModified() and value == self.value
        self.value = value
        if not is_being_typed and (self.isModified() or self.text() != self._shown()):
            self.take_back()

    def show_derived(self, derived: Derived) -> None:
        """A derived number can be typed over, and clearing it gives the rules' value back."""
        self.show_value(derived.value)
        set_role(self, "set" if derived.overridden else "flat")
        advice = "Clear it to go back to the rules." if derived.overridden else "Type over it to override."
        explain(self, f"{derived.explanation}\n{advice}")

    def _read(self) -> float | None:
        text = self.text().strip()
        if text == self._shown() and not (self.isModified() and self._is_changed_by_signs and self.value < 0):
            return self.value
        return typed_number(text, self.value if self._is_changed_by_signs else None, whole=self.whole)

    @property
    def _is_changed_by_signs(self) -> bool:
        return self.takes_changes and not self.with_sign

    @property
    def problem(self) -> str:
        value = self._read()
        if value is None and self.cleared and not self.text().strip():
            return ""
        if value is not None and self.least <= value <= self.most and (value == int(value) or not self.whole):
            return ""
        kind = "a whole number" if value is not None and self.whole and value != int(value) else "a number"
        return f"{self.accessibleName()} takes {kind} from {self.least:,} to {self.most:,}."

    @property
    def typed(self) -> int:
        """For a form, which reads its fields as they stand."""
        return int(self.value if self.problem else self._read() or 0)

    def _deliver(self, value: float) -> None:
        if self._commit:
            self._commit(int(value))
        else:
            self.value = value

    def take(self) -> None:
        if not self.isModified():
            return
        if problem := self.problem:
            if self._commit:
                show_problem(self, problem)
            return
        value = self._read()
        self.setModified(False)
        untaken().note(self, holds=False)
        if value is None and self.cleared:
            self.cleared()
        elif value is not None and value != self.value:
            self._deliver(value)
        self.take_back()

    def take_back(self) -> None:
        self.setText(self._shown())
        untaken().note(self, holds=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if is_for_the_window(self, event, letters=True):
            return
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.isReadOnly():
            self.take()
            stepped = round(self.value + (self.step if key == Qt.Key.Key_Up else -self.step), 6)
            self.take_back()
            self._deliver(max(self.least, min(stepped, self.most)))
            self.take_back()
        elif key == Qt.Key.Key_Escape and self.isModified() and self._commit:
            self.take_back()
            self.selectAll()
        elif key in ENTER_KEYS and self._commit:
            self.take()
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.take()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._commit and self.isModified() and self.problem and not event.spontaneous():
            self.take_back()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.isModified() and not self.hasSelectedText():
            self.selectAll()


class DecimalField(NumberField):
    whole = False

    def __init__(
        self,
        name: str,
        commit: Callable[[float], object] | None,
        least: float,
        most: float,
        *,
        width: int = 52,
    ) -> None:
        super().__init__(name, commit, least, most, width=width)
        self._commit_decimal = commit

    def _shown(self) -> str:
        return f"{self.value:g}"

    def _deliver(self, value: float) -> None:
        if self._commit_decimal:
            self._commit_decimal(float(value))
        else:
            self.value = value

    @property
    def typed_decimal(self) -> float:
        return float(self.value if self.problem else self._read() or 0)


class TextField(LineField):
    """Takes effect with each key. Text past `most` stays in the field, and is refused in words."""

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
    def problem(self) -> str:
        return _too_long(self, len(self.text()), max(self.most, self.maxLength() % NEVER_CUT))

    def take(self) -> None:
        problem = self.problem
        if self._kept is not None:
            untaken().note(self, holds=bool(problem))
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
        self._shows_the_campaign = False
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

    def object_to(self, problem: str) -> None:
        self.setFocus()
        show_problem(self, problem)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self in untaken().fields:
            self.take_back()
        elif not is_for_the_window(self, event, letters=False):
            super().keyPressEvent(event)

    def _wrap_for(self, text: str) -> None:
        """Looking for a place to break one endless word takes Qt a third of a second a key."""
        modes = QTextOption.WrapMode
        mode = modes.WrapAnywhere if _LONG_WORD.search(text) else modes.WrapAtWordBoundaryOrAnywhere
        if mode != self.wordWrapMode():
            self.setWordWrapMode(mode)

    def take(self) -> None:
        text = self.toPlainText()
        self._wrap_for(text)
        problem = self.problem if self._shows_the_campaign else ""
        untaken().note(self, holds=bool(problem))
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
        self._shows_the_campaign = True
        if text != self._text:
            self._text = text
            self.take_back()
