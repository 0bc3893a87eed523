"""Fields that show a value of the document, and hand back what the user makes of it."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QMainWindow, QPlainTextEdit, QToolTip, QWidget

from archersheet.core.base.records import HIGHEST_SCORE, LONGEST_NAME
from archersheet.core.base.wording import number, signed
from archersheet.core.chance.lines import Derived
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.text import as_tooltip, explain, set_role


def typed_number(text: str) -> float | None:
    """Takes the minus sign that we show, and a decimal comma."""
    text = text.strip().replace("−", "-").replace(",", ".")
    try:
        value = 0.0 if text in ("-", "–") else float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def is_for_the_window(field: QWidget, event: QKeyEvent, *, letters: bool) -> bool:
    """Undo belongs to the campaign and not to one field, and where letters mean nothing they are commands."""
    is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    wanted = isinstance(field.window(), QMainWindow) and (is_history or (letters and event.text().isalpha()))
    if wanted:
        event.ignore()
    return wanted


class NumberField(QLineEdit):
    """Takes effect on Enter or on leaving. Up and Down step it; Escape takes the typing back."""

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
        super().__init__()
        self._commit, self.least, self.most = commit, least, most
        self.value = value
        self.with_sign = False
        self.zero = ""
        self.step: float = 1
        self.cleared: Callable[[], object] | None = None
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(theme.font(size, bold=bold))
        self.setMaxLength(12)
        self.setAcceptDrops(False)  # a dropped file is for the window
        if width:
            self.setFixedWidth(theme.px(width))
        else:
            self.setMinimumWidth(theme.px(26))
        self.setProperty("role", "flat" if flat else "number")
        self.setText(self._shown())
        self.editingFinished.connect(self._finish)

    def _shown(self) -> str:
        if not self.value and self.zero:
            return self.zero
        return signed(int(self.value)) if self.with_sign else number(int(self.value))

    def show_value(self, value: float) -> None:
        is_being_typed = self.isModified() and value == self.value
        self.value = value
        if not is_being_typed and self.text() != self._shown():
            self.setText(self._shown())

    def show_derived(self, derived: Derived) -> None:
        """A derived number can be typed over, and clearing it gives the rules' value back."""
        self.show_value(derived.value)
        set_role(self, "set" if derived.overridden else "flat")
        advice = "Clear it to go back to the rules." if derived.overridden else "Type over it to override."
        explain(self, f"{derived.explanation}\n{advice}")

    def _accepts(self, value: float) -> bool:
        return self.least <= value <= self.most and value == int(value)

    @property
    def problem(self) -> str:
        value = typed_number(self.text())
        is_good = value is not None and self._accepts(value)
        return (
            "" if is_good else f"{self.accessibleName()} takes a number from {self.least:,} to {self.most:,}."
        )

    @property
    def typed(self) -> int:
        """For a form, which reads its fields as they stand."""
        return int(self.value if self.problem else typed_number(self.text()) or 0)

    def _deliver(self, value: float) -> None:
        if self._commit:
            self._commit(int(value))
        else:
            self.value = value

    def _finish(self) -> None:
        if not self.isModified() or (self.problem and not self._commit):
            return
        value, problem, is_empty = typed_number(self.text()), self.problem, not self.text().strip()
        self.setModified(False)
        if is_empty and self.cleared:
            self.cleared()
        elif problem:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), as_tooltip(problem), self)
        elif value is not None and value != self.value:
            self._deliver(value)
        self.setText(self._shown())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if is_for_the_window(self, event, letters=True):
            return
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.isReadOnly():
            self._finish()
            stepped = round(self.value + (self.step if key == Qt.Key.Key_Up else -self.step), 6)
            self._deliver(max(self.least, min(stepped, self.most)))
            self.setText(self._shown())
        elif key == Qt.Key.Key_Escape and self.isModified() and self._commit:
            self.setText(self._shown())
        else:
            super().keyPressEvent(event)
            if key in ENTER_KEYS and self._commit:
                self.selectAll()
                event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.isModified() and not self.hasSelectedText():
            self.selectAll()


class DecimalField(NumberField):
    def __init__(
        self, name: str, commit: Callable[[float], object], least: float, most: float, *, width: int = 52
    ) -> None:
        super().__init__(name, commit, least, most, width=width)
        self._commit_decimal = commit

    def _shown(self) -> str:
        return f"{self.value:g}"

    def _accepts(self, value: float) -> bool:
        return self.least <= value <= self.most

    def _deliver(self, value: float) -> None:
        self._commit_decimal(float(value))


class TextField(QLineEdit):
    """Takes effect with each key."""

    def __init__(
        self,
        name: str,
        edited: Callable[[str], object] | None = None,
        text: str = "",
        *,
        hint: str = "",
        flat: bool = False,
    ) -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setMaxLength(LONGEST_NAME)
        self.setAcceptDrops(False)
        self._shows_the_campaign = False
        if flat:
            self.setProperty("role", "flat")
        if edited:
            self.textEdited.connect(edited)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._shows_the_campaign and is_for_the_window(self, event, letters=False)):
            super().keyPressEvent(event)

    def show_value(self, text: str) -> None:
        self._shows_the_campaign = True
        if text != self.text():
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.MouseFocusReason):
            self.setCursorPosition(0)


class NotesField(QPlainTextEdit):
    def __init__(self, name: str, edited: Callable[[str], object] | None = None, hint: str = "") -> None:
        super().__init__()
        self._text = ""
        self._edited = edited
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.textChanged.connect(self._changed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_for_the_window(self, event, letters=False):
            super().keyPressEvent(event)

    def _changed(self) -> None:
        if self._edited and self.toPlainText() != self._text:
            self._text = self.toPlainText()
            self._edited(self._text)

    def show_value(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)


class Picker(QComboBox):
    """Options are pairs of an id and a name."""

    def __init__(
        self,
        name: str,
        picked: Callable[[str], object] | None = None,
        options: Iterable[tuple[str, str]] = (),
        chosen: str | None = None,
    ) -> None:
        super().__init__()
        self._options: list[tuple[str, str]] = []
        self.setAccessibleName(name)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(theme.px(70))
        self.show_options(options, chosen)
        if picked:
            self.activated.connect(lambda: picked(self.value))

    @property
    def value(self) -> str:
        return self._options[self.currentIndex()][0] if self._options else ""

    def show_options(self, options: Iterable[tuple[str, str]], chosen: str | None = None) -> None:
        options, chosen = list(options), self.value if chosen is None else chosen
        if options != self._options:
            self._options = []
            self.clear()
            self._options = options
            self.addItems([name for _, name in options])
        self.setCurrentIndex(next((index for index, option in enumerate(options) if option[0] == chosen), 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change the values that pass under the pointer."""
        event.ignore()
