"""The box of a one-line field, and how any field shows a refusal."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import QLineEdit, QMainWindow, QWidget
from shiboken6 import isValid

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter
from archersheet.ui.widgets.text import Styled
from archersheet.ui.widgets.untaken import untaken

NEVER_CUT = 2**30


def show_problem(field: QWidget, problem: str) -> None:
    from archersheet.ui.widgets.refusal import show_refusal

    show_refusal(field, problem)


@cache
def _palette(ink: str) -> QPalette:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor(0, 0, 0, 0))
    palette.setColor(QPalette.ColorRole.Text, QColor(ink))
    palette.setColor(QPalette.ColorRole.PlaceholderText, QColor(theme.colours.muted))
    return palette


class _Left(QWidget):
    """Holds the focus beside a field that is finished with: keys are the page's again, and Tab goes on."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field.parentWidget())
        self._field = field
        self.resize(0, 0)
        field.destroyed.connect(self.deleteLater)
        self.show()
        self.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not (isValid(self._field) and self._field.isVisible() and self.isVisible()):
            return False
        self._field.setFocus()
        return self._field.focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.window().focusWidget() is not self:  # and not just behind a dialog or a menu
            self.deleteLater()


def leave_field(window: QWidget) -> None:
    """In a dialog there are no keys to give back, and a refused text keeps the focus."""
    field = window.focusWidget()
    is_typed_in = getattr(field, "gives_keys_back", False) and isinstance(window, QMainWindow)
    if field and is_typed_in and not untaken().problem:
        _Left(field)


class LineField(Styled, QLineEdit):
    """What every one-line field shares. A flat one shows its box only under the pointer or with focus."""

    bars_dialogs = True  # while it has a problem, a dialog's buttons do nothing
    gives_keys_back = False  # see `leave_field`

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxLength(NEVER_CUT)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setFrame(False)
        self.take_role(role)
        theme.follow(self, LineField.recolour)
        if not role:
            self.setTextMargins(*[theme.px(4), theme.px(2)] * 2)

    def take_role(self, role: str) -> None:
        self.role = role
        self.recolour()

    def fit_text(self, size: int, least: int, *, bold: bool = False, serif: bool = False) -> None:
        """In the largest type, down to `least`, that shows it whole."""
        text, room = (
            self.text()[:80],
            self.width() - 5 - self.textMargins().left() - self.textMargins().right(),
        )
        while size > least and theme.metrics(size, bold=bold, serif=serif).horizontalAdvance(text) > room:
            size -= 1
        if self.font() != (font := theme.font(size, bold=bold, serif=serif)):
            self.setFont(font)

    def recolour(self) -> None:
        self.setPalette(_palette(theme.colours.good if self.role == "set" else theme.colours.ink))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, is_on = theme.colours, self.isEnabled()
        is_refused = self.isModified() and self.problem and (self.text() or not self.hasFocus())
        edge = colours.bad if is_refused else colours.good if self.hasFocus() else ""
        if edge or self.role != "flat" or (is_on and self.underMouse()):
            with Painter(self) as painter:
                if self.role == "set" and not edge:
                    painter.stroke(colours.good, 1, Qt.PenStyle.DashLine)
                    painter.drawLine(
                        QPointF(3, self.height() - 1.5), QPointF(self.width() - 3, self.height() - 1.5)
                    )
                else:
                    ground = colours.warning if is_refused else colours.card if is_on else ""
                    painter.plate(QRectF(self.rect()), ground, edge or colours.line, theme.px(5))
        super().paintEvent(event)

    @property
    def problem(self) -> str:
        return ""

    def object_to(self, problem: str) -> None:
        self.setFocus()
        show_problem(self, problem)


def is_for_the_window(field: QWidget, event: QKeyEvent, *, letters: bool) -> bool:
    """Undo belongs to the campaign and not to one field, and where letters mean nothing they are commands."""
    is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    wanted = isinstance(field.window(), QMainWindow) and (is_history or (letters and event.text().isalpha()))
    if wanted:
        event.ignore()
    return wanted
