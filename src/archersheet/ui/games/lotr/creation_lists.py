"""The painted lists of the page that makes a hero: picks left, skills by their ranks, and things to take."""

from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.core.base.wording import folded
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.cells import Cell, Cells
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Painter
from archersheet.ui.widgets.theme import px

_PIP = 14


class PicksLeft(Cells):
    gap = 4

    def show_left(self, pools: Mapping[str, int]) -> None:
        def figure(left: int) -> str:
            return f"{left} left" if left > 0 else f"{-left} over" if left else "done"

        hint = "Click to roll what is left of these."
        self.show_cells([Cell(name, name, "", figure(left), left, hint) for name, left in pools.items()])

    @property
    def columns(self) -> int:
        return 7 if self.width() >= px(1100) else 5

    @property
    def cell_height(self) -> int:
        return 22

    def _fit(self) -> None:
        """Two rows at the least, so that what lies below seldom moves."""
        self.setFixedHeight(max(2, -(-len(self.cells) // self.columns)) * self._pitch - px(self.gap))

    def draw_cell(self, painter: Painter, box: QRectF, cell: Cell, *, lit: bool) -> None:
        colours, is_open = theme.colours, cell.share > 0
        ink = colours.bad if cell.share < 0 else colours.accent if is_open else colours.muted
        painter.plate(box, colours.tint if is_open else "", colours.base if lit else colours.line, 5)
        box = box.adjusted(px(7), 0, -px(7), 0)
        figure = "Roll" if lit and is_open and not self.hasFocus() else cell.figure
        painter.write(box, figure, ink, 12, RIGHT, bold=True)
        box.setRight(box.right() - painter.width_of(figure, 12, bold=True))
        painter.write(box, cell.name, colours.ink if is_open else colours.muted, 12)


class Wish(NamedTuple):
    cell: Cell
    given: int  # unasked, as by a package
    held: int
    marks: int


class Wishes(Cells):
    """Things that can be had some number of times. Letters find one, and a digit, + or − sets the number."""

    def __init__(
        self, name: str, wish: Callable[[str, int], object], moved: Callable[[Cell], object]
    ) -> None:
        super().__init__(name, self._toggle)
        self._wish, self._moved = wish, moved
        self._counts: dict[str, tuple[int, int, int]] = {}
        self._typed, self._typed_at = "", 0.0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def cell_height(self) -> int:
        return 35

    def show_wishes(self, wishes: Sequence[Wish]) -> None:
        self._counts = {each.cell.id: each[1:] for each in wishes}
        self.show_cells([each.cell for each in wishes])
        self.update()

    def _toggle(self, key: str) -> None:
        given, held, _ = self._counts[key]
        self._wish(key, given + (held == given))

    def pip(self, box: QRectF, key: str, number: int) -> QPointF:
        """The middle of the mark that stands for this number."""
        return QPointF(box.right() - px(_PIP) * (self._counts[key][2] - number + 0.9), box.top() + px(10))

    def draw_pips(self, painter: Painter, box: QRectF, key: str) -> None:
        """What comes with a package is square, and what was picked is round."""
        colours, (given, held, most) = theme.colours, self._counts[key]
        for number in range(1, most + 1):
            mark = QRectF(0, 0, px(10), px(10))
            mark.moveCenter(self.pip(box, key, number))
            if number <= held:
                painter.bar(mark, *((colours.muted, 1) if number <= given else (colours.accent, px(5))))
            else:
                painter.plate(mark, "", colours.base, px(5))

    def draw_cell(self, painter: Painter, box: QRectF, cell: Cell, *, lit: bool) -> None:
        colours, (_, held, most) = theme.colours, self._counts[cell.id]
        painter.bar(box.adjusted(0, 0, 0, -1), colours.tint if held else colours.inset if lit else "", 4)
        self.draw_pips(painter, box, cell.id)
        line = QRectF(box.left() + px(5), box.top(), box.width() - px(_PIP) * (most + 1), px(20))
        painter.write(line, cell.aside, colours.muted, 11, RIGHT)
        line.setRight(line.right() - painter.width_of(cell.aside, 11))
        painter.write(line, cell.name, colours.ink, 13, bold=True)
        painter.write(box.adjusted(px(5), px(17), -px(3), -px(2)), cell.text, colours.muted, 12)

    def clicked(self, cell: Cell, event: QMouseEvent) -> None:
        """A click on a mark fills up to it, or empties it if it is the last that is full."""
        box, (_, held, most) = self.box_of(self.current), self._counts[cell.id]
        number = round((event.position().x() - self.pip(box, cell.id, 0).x()) / px(_PIP))
        if 1 <= number <= most:
            self._wish(cell.id, number - (number == held))
        else:
            self._toggle(cell.id)

    def _hover(self, index: int) -> None:
        super()._hover(index)
        if index >= 0:
            self._moved(self.cells[index])

    def _move_to(self, index: int) -> None:
        super()._move_to(index)
        self._moved(self.cells[index])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, key = event.text(), self.cells[self.current].id
        typed = self._typed if monotonic() - self._typed_at < 1 else ""
        self._typed = ""
        if text.isdecimal():
            self._wish(key, int(text))
        elif text in ("+", "=", "-") and not typed:
            self._wish(key, self._counts[key][1] + (-1 if text == "-" else 1))
        elif text.isalpha():
            self._typed, self._typed_at = typed + folded(text), monotonic()
            # A name that starts so comes before one with a later word that does: "bo" is Bold, or Bows.
            names = [f" {folded(cell.name).replace('(', '').replace('-', '')}" for cell in self.cells]
            found = [(name.find(f" {self._typed}"), name, at) for at, name in enumerate(names)]
            if best := min((each for each in found if each[0] >= 0), default=None):
                self._move_to(best[2])
        elif not (event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            super().keyPressEvent(event)
        else:
            event.ignore()


class Ranks(Wishes):
    """One short line for each skill. Those with a share are in bold."""

    across = 2

    @property
    def columns(self) -> int:
        return self.across

    @property
    def cell_height(self) -> int:
        return 20

    def draw_cell(self, painter: Painter, box: QRectF, cell: Cell, *, lit: bool) -> None:
        colours, (_, held, most) = theme.colours, self._counts[cell.id]
        painter.bar(box, colours.inset if lit else "", 4)
        self.draw_pips(painter, box, cell.id)
        line = box.adjusted(px(5), 0, -px(_PIP) * (most + 2.6), 0)
        painter.write(line, cell.name, colours.ink, 12, bold=bool(cell.share))
        figure = QRectF(line.right(), box.top(), px(_PIP) * 2, box.height())
        painter.write(
            figure, cell.figure, colours.accent if held else colours.muted, 12, CENTRE, bold=bool(held)
        )
