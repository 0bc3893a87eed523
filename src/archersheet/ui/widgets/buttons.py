"""Buttons, menus and tab strips. Each has an accessible name."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QSizePolicy, QWidget

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.text import as_tooltip, explain, literal
from archersheet.ui.widgets.untaken import finish_typing

Action = Callable[[], object]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    def __init__(
        self, text: str, action: Action, role: str = "", *, name: str = "", hint: str = "", size: int = 13
    ) -> None:
        super().__init__()
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFont(theme.font(size, bold=role == "primary"))
        if role:
            self.setProperty("role", role)
        self.relabel(text, name)
        explain(self, hint)
        self.clicked.connect(lambda: finish_typing() or action())

    def relabel(self, text: str, name: str = "") -> None:
        self.setText(literal(text))
        self.setAccessibleName(name or text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class ShortButton(Button):
    """For users' names, which give way with an ellipsis when there is no room."""

    _text = _tail = ""

    def relabel(self, text: str, name: str = "", tail: str = "") -> None:
        self.setAccessibleName(name or text)
        if (text, tail) != (self._text, self._tail):
            self._text, self._tail = text.replace("\n", " "), tail
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            self.updateGeometry()
            self._fit()

    def _padding(self) -> int:
        return 10 if self.property("role") in ("text", "link") else 22

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        room = self.width() - self._padding() + 1 - metrics.horizontalAdvance(self._tail)
        self.setText(
            literal(metrics.elidedText(self._text, Qt.TextElideMode.ElideRight, max(room, 20))) + self._tail
        )

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._text + self._tail) + self._padding() + 1
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.px(48), 999))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


def remove_button(action: Action) -> Button:
    button = Button("×", action, "cell", name="Remove")
    button.setFixedWidth(theme.px(18))
    return button


def menu_item(
    menu: QMenu, text: str, action: Action, *, checked: bool | None = None, hint: str = ""
) -> QAction:
    item = menu.addAction(literal(text))
    if checked is not None:
        item.setCheckable(True)
        item.setChecked(checked)
    item.setToolTip(as_tooltip(hint or text))
    item.triggered.connect(lambda: action())
    return item


def pop_up(parent: QWidget, fill: Callable[[QMenu], object]) -> None:
    """Menus are filled when they open, so they are never out of date."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    menu.setFont(theme.font())
    fill(menu)
    menu.popup(parent.mapToGlobal(parent.rect().bottomLeft()))


class MenuButton(ShortButton):
    def __init__(
        self, text: str, fill: Callable[[QMenu], object], role: str = "", *, name: str = "", size: int = 13
    ) -> None:
        super().__init__(text, lambda: pop_up(self, fill), role, name=name, size=size)

    def relabel(self, text: str, name: str = "", tail: str = " ▾") -> None:
        super().relabel(text, name, tail)


class Tick(QCheckBox):
    def __init__(
        self, text: str, action: Callable[[bool], object] | None = None, *, on: bool = False, name: str = ""
    ) -> None:
        super().__init__(literal(text))
        self.setAccessibleName(name or text)
        self.setChecked(on)
        if action:
            self.clicked.connect(lambda: action(self.isChecked()))


class Tabs(QWidget):
    def __init__(self, names: Sequence[str], chosen: Callable[[str], object], size: int = 13) -> None:
        super().__init__()
        self._chosen = chosen
        self.buttons = {name: Button(name, partial(self.choose, name), "tab", size=size) for name in names}
        for button in self.buttons.values():
            button.setCheckable(True)
        self.setLayout(row(*self.buttons.values(), spacing=2))
        self.current = names[0]
        self.buttons[self.current].setChecked(True)

    def choose(self, name: str) -> None:
        self.current = name
        for other, button in self.buttons.items():
            button.setChecked(other == name)
        self._chosen(name)
