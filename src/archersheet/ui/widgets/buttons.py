"""Buttons, menus and tab strips. Each has an accessible name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QSizePolicy, QWidget

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.line_field import leave_field
from archersheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, Painter, elided
from archersheet.ui.widgets.text import Styled, as_tooltip, explain, literal
from archersheet.ui.widgets.theme import px
from archersheet.ui.widgets.untaken import finish_typing

type Action = Callable[[], object]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Look(NamedTuple):
    """Colours are named as in the theme."""

    ground: str = "card"
    edge: str = "line"
    ink: str = "ink"
    across: int = 10  # padding
    down: int = 4
    flush_left: bool = False


_CHOSEN = _Look("accent", "accent", "on_accent")
_LOOKS = {
    "": _Look(),
    "primary": _CHOSEN._replace(across=15, down=6),
    "chosen": _CHOSEN,
    "barred": _Look("", "base", "muted"),
    "small": _Look(across=7, down=1),
    "text": _Look("", "", "ink", 4, 1, flush_left=True),
    "link": _Look("", "", "accent", 4, 1, flush_left=True),
    "cell": _Look("", "", "muted", 1, 1),
    "tab": _Look("", "", "muted", 10, 4),
}


class Button(Styled, QPushButton):
    """`key` is the shortcut of the command behind it, shown after its text."""

    opens_menu = False

    def __init__(
        self,
        text: str,
        action: Action,
        role: str = "",
        *,
        name: str = "",
        hint: str = "",
        size: int = 13,
        key: str = "",
    ) -> None:
        super().__init__()
        self.role, self.key = role, key
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_LayoutUsesWidgetRect)
        self.setFont(theme.font(size, bold=role == "primary"))
        self.relabel(text, name)
        explain(self, hint)
        self.clicked.connect(lambda: finish_typing() or action())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        leave_field(self.window())
        super().mousePressEvent(event)

    def relabel(self, text: str, name: str = "") -> None:
        self.setText(literal(text))
        self.setAccessibleName(name or text)

    @property
    def _look(self) -> _Look:
        return _LOOKS.get(self.role, _LOOKS[""])

    def _after_text(self) -> int:
        """The room that the key or the chevron takes."""
        return theme.metrics(11).horizontalAdvance(self.key) + px(7) if self.key else px(13) * self.opens_menu

    def _size_for(self, text: str) -> QSize:
        look = self._look
        size = self.fontMetrics().size(0, text or " ")
        return size + QSize(2 * px(look.across) + self._after_text() + 1, 2 * px(look.down))

    def sizeHint(self) -> QSize:
        return self._size_for(self.text().replace("&&", "&"))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _shades(self) -> tuple[str, str, str]:
        ground, edge, ink, *_ = self._look
        if self.isChecked():
            ground, edge, ink = ("tint", "", "ink") if self.role == "tab" else _CHOSEN[:3]
        if not self.isEnabled():
            if ground == "accent":
                return "line", "line", "muted"
            return ground, edge, ink if self.role in ("text", "cell") else "base"
        if self.isDown() or self.underMouse():
            return (ground, "ink", ink) if ground == "accent" else ("tint", edge, ink)
        return ground, edge, ink

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            self.draw(painter)
            if self.hasFocus():
                is_filled = self._shades()[0] == "accent"
                painter.stroke(theme.colours.ink if is_filled else theme.colours.good, 2)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), px(5), px(5))

    def draw(self, painter: Painter) -> None:
        look, rect = self._look, QRectF(self.rect())
        ground, edge, ink = (getattr(theme.colours, name, "") for name in self._shades())
        if ground or edge:
            painter.plate(rect, ground, edge, px(6), dashed=self.role == "barred")
        text, after = self.text().replace("&&", "&"), self._after_text()
        if after:
            wide = self.fontMetrics().horizontalAdvance(text) + after
            end = px(look.across) + wide if look.flush_left else (rect.width() + wide) / 2
            if self.key:
                soft = ink if ink == theme.colours.on_accent else theme.colours.muted
                painter.write(QRectF(0, 1, end, rect.height()), self.key, soft, 11, RIGHT)
            else:
                painter.chevron(QPointF(end - px(4), rect.height() / 2 + 1), ink)
        painter.setFont(self.font())
        painter.stroke(ink)
        box = rect.adjusted(px(look.across) * look.flush_left, 0, -after, 0)
        painter.drawText(box, LEFT if look.flush_left else CENTRE, text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():  # or the Enter that closed a dialog would go on to loose arrows
            self.click()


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

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        room = self.width() - 2 * px(self._look.across) - self._after_text()
        room -= metrics.horizontalAdvance(self._tail)
        fits = self.width() >= self.sizeHint().width()
        shown = self._text if fits else elided(self._text, metrics, max(room, 20))
        self.setText(literal(shown + self._tail))

    def sizeHint(self) -> QSize:
        return self._size_for(self._text + self._tail)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(48), 999))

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


def pop_up(parent: QWidget, fill: Callable[[QMenu], object], at: QPoint | None = None) -> None:
    """Menus are filled when they open, so they are never out of date."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    menu.setFont(theme.font())
    fill(menu)
    menu.popup(parent.mapToGlobal(at or parent.rect().bottomLeft()))


class MenuButton(ShortButton):
    opens_menu = True

    def __init__(
        self, text: str, fill: Callable[[QMenu], object], role: str = "", *, name: str = "", size: int = 13
    ) -> None:
        super().__init__(text, lambda: pop_up(self, fill), role, name=name, size=size)


class Tick(QCheckBox):
    def __init__(
        self, text: str, action: Callable[[bool], object] | None = None, *, on: bool = False, name: str = ""
    ) -> None:
        super().__init__(literal(text))
        self.setAccessibleName(name or text)
        self.setChecked(on)
        if action:
            self.clicked.connect(lambda: action(self.isChecked()))

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self.text() or " ") + QSize(px(24), px(4))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, spot: QPoint) -> bool:
        return spot.x() < self.sizeHint().width() and self.rect().contains(spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, side = theme.colours, px(15)
        box = QRectF(1, (self.height() - side) // 2, side, side)
        strong = colours.accent if self.isEnabled() else colours.base
        with Painter(self) as painter:
            if self.isChecked():
                painter.plate(box, strong, strong, 3)
                painter.stroke(colours.on_accent, px(2))
                corners = ((0.24, 0.52), (0.43, 0.71), (0.77, 0.3))
                painter.drawPolyline([box.topLeft() + QPointF(x, y) * side for x, y in corners])
            else:
                painter.plate(box, colours.card, colours.muted if self.isEnabled() else colours.line, 3)
            if self.hasFocus():
                painter.plate(
                    QRectF(0, 0, min(self.width(), self.sizeHint().width()), self.height()),
                    "",
                    colours.good,
                    4,
                )
            painter.stroke(colours.ink if self.isEnabled() else colours.base)
            painter.drawText(self.rect().adjusted(px(21), 0, 0, 0), LEFT, self.text().replace("&&", "&"))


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
