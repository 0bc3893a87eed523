"""The one field for numbers."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
)

from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.core.base.typed_numbers import typed_number
from archersheet.core.base.wording import number, signed
from archersheet.core.chance.lines import Derived
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.line_field import LineField, is_for_the_window, leave_field, show_problem
from archersheet.ui.widgets.text import explain, set_role
from archersheet.ui.widgets.untaken import untaken


class NumberField(LineField):
    """Takes effect on Enter, on leaving, or before anything else acts.

    Up and Down step it, and Escape takes the typing back. With no `commit`, a form reads `typed`.
    """

    whole = gives_keys_back = True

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
        self.value, self._size, self._bold = value, size, bold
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

    @property
    def shows_the_campaign(self) -> bool:
        return self._commit is not None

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
        if self.hasFocus():
            self.selectAll()

    def take_back(self) -> None:
        self.setText(self._shown())
        if self.minimumWidth() == self.maximumWidth():  # a number with a digit out of sight is a wrong number
            self.fit_text(self._size, 8, bold=self._bold)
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
            leave_field(self.window())
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)  # for its dialog
        else:
            super().keyPressEvent(event)
            if key == Qt.Key.Key_Escape:
                leave_field(self.window())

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
