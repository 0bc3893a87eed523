"""Labels and tooltips that never take a user's text for markup."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import elided


def as_tooltip(text: str) -> str:
    plain = text.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>")
    return f"<qt>{plain}</qt>" if text else ""


def explain(widget: QWidget, text: str) -> None:
    if widget.accessibleDescription() != text:
        widget.setToolTip(as_tooltip(text))
        widget.setAccessibleDescription(text)


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut and a tab a column."""
    return text.replace("&", "&&").replace("\t", " ")


def set_role(widget: QWidget, role: str) -> None:
    """A role is a look, which labels, buttons, cards and fields each draw in their own way."""
    if isinstance(widget, Styled) and widget.role != role:
        widget.take_role(role)
        widget.update()


class Styled:
    role = ""

    def take_role(self, role: str) -> None:
        self.role = role


def show_if(widget: QWidget, wanted: object) -> None:
    # A widget just added to a layout counts as hidden, but Qt is about to show it.
    is_pending = widget.isHidden() and not widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
    if widget.isHidden() == bool(wanted) or is_pending:
        widget.setVisible(bool(wanted))


class Label(Styled, QLabel):
    def __init__(
        self,
        text: str = "",
        role: str = "",
        size: int = 13,
        *,
        bold: bool = False,
        serif: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(theme.font(size, bold=bold, serif=serif))
        if role:
            self.take_role(role)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # one long word must not widen the window
        self.setText(text)

    def take_role(self, role: str) -> None:
        self.role = role
        self.setForegroundRole(theme.INKS.get(role, QPalette.ColorRole.WindowText))
        if ink := {"on-side": theme.colours.side_ink, "side-muted": theme.colours.side_muted}.get(role):
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.WindowText, QColor(ink))
            self.setPalette(palette)

    def say(self, text: str) -> None:
        """Show the text, or take up no room if there is none."""
        self.setText(text)
        show_if(self, text)


class ShortLabel(Label):
    """Gives way with an ellipsis when there is no room, and keeps the whole text in its tooltip."""

    full_text = ""

    def setText(self, text: str) -> None:
        if text != self.full_text:
            self.full_text = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self._fit()

    def _fit(self) -> None:
        shown = elided(self.full_text, self.fontMetrics(), self.width())
        super().setText(shown)
        self.setToolTip(
            as_tooltip(self.accessibleDescription() or (self.full_text if shown != self.full_text else ""))
        )

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.full_text) + 2, metrics.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


def heading(text: str) -> Label:
    return Label(text.upper(), "muted", 10, bold=True)


def title(text: str = "") -> Label:
    return Label(text, size=22, serif=True)


def note(text: str = "") -> Label:
    return Label(text, "muted", 12, wrap=True)
