"""Dialogs. None blocks, and none changes anything until its button is pressed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QLayout, QLineEdit, QWidget

from archersheet.core.base.records import Refusal
from archersheet.storage import files
from archersheet.ui.widgets.buttons import ENTER_KEYS, Action, Button
from archersheet.ui.widgets.fields import LineField, NotesField
from archersheet.ui.widgets.layout import Piece, column, controls, dress_views, order_tabs
from archersheet.ui.widgets.text import Label, set_role
from archersheet.ui.widgets.theme import font, px

JSON_FILES = "Archersheet files (*.json);;All files (*)"


class Dialog(QDialog):
    """A button's action may raise a Refusal, which is shown while the dialog stays open."""

    refused = Signal(str)

    def __init__(self, parent: QWidget, title: str, width: int = 420, height: int = 0) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._wanted = px(width), px(height)
        self.problem = Label(role="bad", wrap=True)
        self.buttons = QDialogButtonBox()
        self.default: Button | None = None

    def add_button(self, text: str, action: Action, *, closes: bool = True, risky: bool = False) -> Button:
        """Enter presses the first that is not risky, or else leaves the dialog."""
        is_default = self.default is None and not risky
        button = Button(text, lambda: self.attempt(action, closes=closes), "primary" if is_default else "")
        role = QDialogButtonBox.ButtonRole
        self.buttons.addButton(button, role.AcceptRole if is_default else role.ActionRole)
        button.setDefault(is_default)
        if is_default:
            self.default = button
        return button

    def make_default(self, button: Button) -> None:
        """For a dialog whose ordinary answer depends on what is in it."""
        for each in filter(None, (self.default, button)):
            each.setDefault(each is button)
            each.setFont(font(bold=each is button))
            set_role(each, "primary" if each is button else "")
        self.default = button

    def attempt(self, action: Action, *, closes: bool = False) -> None:
        try:
            fields: list[LineField | NotesField] = [
                *self.findChildren(LineField),
                *self.findChildren(NotesField),
            ]
            for field in fields:
                if field.isVisible() and field.isEnabled() and field.bars_dialogs and field.problem:
                    field.setFocus()
                    raise Refusal(field.problem)
            self.problem.say("")
            action()
        except Refusal as reason:
            self.problem.say(str(reason))
            self.refused.emit(str(reason))
        except OSError as error:
            self.problem.say(f"That did not work: {files.reason(error)}.")
        else:
            if closes:
                self.accept()

    def present(self, *pieces: Piece, leave: str = "Cancel", focus: QWidget | None = None) -> None:
        """`focus` is where a player types first, if that is not the first field."""
        if leave:
            button = Button(leave, self.reject, "" if self.default else "primary")
            self.buttons.addButton(button, QDialogButtonBox.ButtonRole.RejectRole)
            button.setDefault(self.default is None)
            self.default = self.default or button
        self.setLayout(column(*pieces, self.problem, self.buttons, spacing=10, margin=14))
        self.problem.say(self.problem.text())
        dress_views(self)
        room = self.screen().availableSize()
        width = min(self._wanted[0], room.width() - 20)
        height = self._wanted[1] or (
            self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        )
        self.resize(width, min(height, room.height() - 50))
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.show()
        fields = (each for each in controls(self) if not isinstance(each, Button))
        if first := focus or next(fields, self.default):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(first, QLineEdit):
                first.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ctrl+Enter too, for where Enter starts a new line. A key held down presses nothing."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.press_default()

    def press_default(self) -> None:
        for button in self.findChildren(Button):
            if button.isDefault() and button.isVisible() and button.window() is self:
                button.click()
                return

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(forward)


def form(*fields: QWidget | tuple[str, QWidget | QLayout]) -> QFormLayout:
    """A field is labelled with its accessible name, unless a label comes with it."""
    layout = QFormLayout()
    layout.setSpacing(px(7))
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        text, item = field if isinstance(field, tuple) else (field.accessibleName(), field)
        layout.addRow(Label(text), item)
    return layout


def captioned(*fields: QWidget) -> list[QWidget]:
    """For a row: each field after a label of its accessible name."""
    return [piece for each in fields for piece in (Label(each.accessibleName()), each)]


def ask_form(
    parent: QWidget, title: str, verb: str, action: Action, *pieces: Piece, focus: QWidget | None = None
) -> Dialog:
    dialog = Dialog(parent, title)
    dialog.add_button(verb, action)
    dialog.present(*pieces, focus=focus)
    return dialog


def ask(
    parent: QWidget,
    title: str,
    text: str,
    answers: Sequence[tuple[str, Action]] = (),
    leave: str = "Cancel",
    *,
    risky: bool = False,
) -> Dialog:
    """If the answers are risky, Enter takes none of them."""
    dialog = Dialog(parent, title, 460)
    for verb, action in answers:
        dialog.add_button(verb, action, risky=risky)
    message = Label(text, wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.present(message, leave=leave)
    return dialog


def tell(parent: QWidget, title: str, text: str) -> Dialog:
    return ask(parent, title, text, leave="Close")


def unless_forbidden(parent: QWidget, objection: str, action: Action) -> None:
    """The rules advise and the GM decides."""
    if objection:
        ask(
            parent,
            "The rules say no",
            f"{objection}\n\nIf you allow it anyway, the journal will say so.",
            [("Allow anyway", action)],
            risky=True,
        )
    else:
        action()


def on_file(parent: QWidget, title: str, path: Path, action: Callable[[Path], object]) -> None:
    try:
        action(path)
    except Refusal as reason:
        tell(parent, title, f"{path.name}: {reason}\n\nNothing was changed.")
    except OSError as error:
        tell(parent, title, f"{path.name}: {files.reason(error)}.\n\nNothing was changed.")


def _documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def open_file(parent: QWidget, title: str, kinds: str, action: Callable[[Path], object]) -> None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_documents()), kinds)
    if name:
        on_file(parent, title, Path(name), action)


def save_file(parent: QWidget, title: str, name: str, suffix: str, action: Callable[[Path], object]) -> None:
    """Proposes a name that is safe and not taken, so two characters of one name do not collide."""
    proposed = files.free_path(_documents(), files.safe_stem(name), suffix)
    chosen, _ = QFileDialog.getSaveFileName(
        parent, title, str(proposed), f"{suffix[1:].upper()} files (*{suffix})"
    )
    if chosen:
        path = Path(chosen)
        # The system asked about overwriting only the name as typed.
        if path.suffix.lower() != suffix:
            path = files.free_path(path.parent, path.name, suffix)
        on_file(parent, title, path, action)
