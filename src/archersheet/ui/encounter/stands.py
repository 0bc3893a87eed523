"""Where to stand: the best places for whoever acts, as a list in the attack panel."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.core.advice.standing import Stand
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import explain
from archersheet.ui.widgets.theme import px

_HEAD, _ROW, _FIGURE = 20, 38, 44


def _reason(stand: Stand) -> str:
    return ("no attack this round; " if stand.costs_shot else "") + stand.reason


def _spoken(stand: Stand) -> str:
    return f"{stand.title}, {_reason(stand)}: deals {stand.deals:.1f} and takes {stand.takes:.1f}."


def draw_number(painter: Painter, box: QRectF, number: int) -> None:
    painter.plate(box, theme.colours.card, theme.colours.accent, box.width() / 2)
    painter.write(box, str(number), theme.colours.accent, 12, CENTRE, bold=True)


class Stands(Drawing):
    """A click, Enter or its number goes to a place. The last is where the fighter is, and closes the list."""

    def __init__(self, go: Callable[[Stand | None], object]) -> None:
        super().__init__("Places to stand")
        self._go, self._current = go, 0
        self.stands: Sequence[Stand] = ()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()

    def show_stands(self, stands: Sequence[Stand]) -> None:
        self.stands, self._current = stands, 0
        self.setFixedHeight(px(_HEAD) + px(_ROW) * len(stands))
        self.setVisible(bool(stands))
        explain(self, "\n".join(map(_spoken, stands)))
        self.update()

    def pick(self, number: int) -> None:
        if 1 <= number <= len(self.stands):
            self._go(self.stands[number - 1])

    def take_digit(self, digit: int) -> bool:
        """One that numbers no place only closes the list, and is left to begin a die."""
        is_shown = digit < len(self.stands)
        self._go(self.stands[digit - 1] if is_shown else None)
        return is_shown

    def row_box(self, place: int) -> QRectF:
        return QRectF(0, px(_HEAD) + px(_ROW) * place, self.width(), px(_ROW))

    def draw(self, painter: Painter) -> None:
        colours, figure = theme.colours, px(_FIGURE)

        def figures(line: QRectF, deals: str, takes: str, size: int, inks: tuple[str, str]) -> None:
            for text, ink, inset in zip((deals, takes), inks, (figure + px(6), px(6)), strict=True):
                painter.write(line.adjusted(0, 0, -inset, 0), text, ink, size, RIGHT, bold=size > 11)

        head = QRectF(px(4), 0, self.width() - px(4), px(_HEAD))
        painter.write(head, "Where to stand", colours.ink, 12, bold=True)
        figures(head, "wounds a round: deals", "takes", 11, (colours.muted, colours.muted))
        for place, stand in enumerate(self.stands):
            box = self.row_box(place)
            if place == self._current:
                painter.bar(box, colours.tint, px(6))
            if stand.move:
                draw_number(painter, QRectF(px(4), box.top() + px(8), px(22), px(22)), place + 1)
            line = box.adjusted(px(32), px(2), 0, -px(17))
            title = stand.title if stand.move else f"Stay: {stand.title[0].lower()}{stand.title[1:]}"
            painter.write(line.adjusted(0, 0, -2 * figure, 0), title, colours.ink, 13, bold=True)
            figures(line, f"{stand.deals:.1f}", f"{stand.takes:.1f}", 13, (colours.ink, colours.bad))
            painter.write(line.translated(0, px(16)), _reason(stand), colours.muted, 11)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pick(int(event.position().y() - px(_HEAD)) // px(_ROW) + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._current = (self._current + (1 if key == Qt.Key.Key_Down else -1)) % len(self.stands)
            announce(self, _spoken(self.stands[self._current]))
            self.update()
        elif key in ENTER_KEYS:
            self.pick(self._current + 1)
        elif key == Qt.Key.Key_Escape:
            self._go(None)
        else:
            super().keyPressEvent(event)
