"""Many things to click in one painted widget: tiles, and rows of a name with its gist."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Painter
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px
from archersheet.ui.widgets.untaken import finish_typing

Key = Qt.Key
_LEAST_GIST = 120  # in less room, a few letters of it would say nothing
type OnCell = Callable[[str], object]


class Cell(NamedTuple):
    id: str
    name: str
    text: str = ""
    figure: str = ""
    share: float = 0  # of a tile's bar
    hint: str = ""
    aside: str = ""  # a word beside the name

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (self.name, self.aside, self.figure, self.text)))


class Cells(QWidget):
    """The arrow keys move among them, and Enter or a click takes one."""

    gap = 0

    def __init__(self, name: str, taken: OnCell, empty: str = "") -> None:
        super().__init__()
        self._taken, self._empty = taken, empty
        self.cells: Sequence[Cell] = ()
        self.current, self._hovered, self._pressed = 0, -1, -1
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumWidth(px(160))
        self._fit()

    @property
    def columns(self) -> int:
        return 1

    @property
    def cell_height(self) -> int:
        return 50

    def draw_cell(self, painter: Painter, box: QRectF, cell: Cell, *, lit: bool) -> None:
        raise NotImplementedError

    def show_cells(self, cells: Sequence[Cell]) -> None:
        if cells != self.cells:
            self.cells = cells
            self.current = max(0, min(self.current, len(cells) - 1))
            self.setAccessibleDescription(cells[self.current].spoken if cells else self._empty)
            self._fit()
            self.update()

    @property
    def _pitch(self) -> int:
        return px(self.cell_height) + px(self.gap)

    def _fit(self) -> None:
        self.setFixedHeight(max(1, -(-len(self.cells) // self.columns)) * self._pitch - px(self.gap))

    def box_of(self, index: int) -> QRectF:
        row, column = divmod(index, self.columns)
        step = (self.width() + px(self.gap)) // self.columns
        return QRectF(column * step, row * self._pitch, step - px(self.gap), px(self.cell_height))

    def index_at(self, spot: QPoint) -> int:
        index = spot.y() // self._pitch * self.columns + spot.x() * self.columns // max(1, self.width())
        return index if 0 <= index < len(self.cells) and self.rect().contains(spot) else -1

    def paintEvent(self, event: QPaintEvent) -> None:
        area, columns = event.rect(), self.columns
        first, last = area.top() // self._pitch * columns, (area.bottom() // self._pitch + 1) * columns
        with Painter(self) as painter:
            if not self.cells:
                painter.write(QRectF(self.rect()), self._empty, theme.colours.muted)
            for index in range(max(0, first), min(last, len(self.cells))):
                box, has_focus = self.box_of(index), index == self.current and self.hasFocus()
                self.draw_cell(painter, box, self.cells[index], lit=has_focus or index == self._hovered)
                if has_focus:
                    painter.stroke(theme.colours.good, 2)
                    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 5, 5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _hover(self, index: int) -> None:
        if index != self._hovered:
            self._hovered = index
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.index_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.index_at(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.index_at(event.position().toPoint())
        if index >= 0 and index == self._pressed:
            self.current, cell = index, self.cells[index]
            if not finish_typing():
                self.clicked(cell, event)

    def clicked(self, cell: Cell, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._taken(cell.id)

    def _move_to(self, index: int) -> None:
        self.current = index
        self.setAccessibleDescription(self.cells[index].spoken)
        announce(self, self.cells[index].spoken)
        self.update()
        area = self.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area is not None and (content := area.widget()):
            spot = self.mapTo(content, self.box_of(index).center()).toPoint()
            area.ensureVisible(spot.x(), spot.y(), 0, self._pitch)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {
            Key.Key_Left: -1,
            Key.Key_Right: 1,
            Key.Key_Up: -self.columns,
            Key.Key_Down: self.columns,
            Key.Key_Home: -len(self.cells),
            Key.Key_End: len(self.cells),
        }
        if self.cells and event.key() in steps:
            self._move_to(max(0, min(self.current + steps[event.key()], len(self.cells) - 1)))
        elif self.cells and event.key() in (*ENTER_KEYS, Key.Key_Space):
            self._taken(self.cells[self.current].id)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent)):
            return super().event(event)
        index = self.index_at(event.pos())
        hint = self.cells[index].hint or self.cells[index].spoken if index >= 0 else ""
        QToolTip.showText(event.globalPos(), as_tooltip(hint), self, self.box_of(index).toRect())
        return True


class Tiles(Cells):
    """A name, one big figure, its working, and a bar."""

    gap = 6

    @property
    def columns(self) -> int:
        return next(
            (count for count in (6, 4, 3, 2) if self.width() >= count * px(138 if count > 3 else 118)), 1
        )

    def draw_cell(self, painter: Painter, box: QRectF, cell: Cell, *, lit: bool) -> None:
        colours = theme.colours
        painter.bar(box, colours.tint if lit else colours.inset, 6)
        inside = box.adjusted(px(9), px(4), -px(9), -px(6))
        top = QRectF(inside.left(), inside.top(), inside.width(), px(20))
        painter.write(top, cell.figure, colours.accent, 17, RIGHT, bold=True)
        room = painter.width_of(cell.figure, 17, bold=True)
        painter.write(top.adjusted(0, 0, -room, 0), cell.name, colours.ink, 13, bold=True)
        painter.write(QRectF(top.left(), top.bottom(), top.width(), px(15)), cell.text, colours.muted, 11)
        bar = QRectF(inside.left(), inside.bottom() - px(3), inside.width(), px(3))
        painter.bar(bar, colours.line, 1.5)
        bar.setWidth(bar.width() * cell.share)
        painter.bar(bar, colours.base, 1.5)


class GistRows(Cells):
    """The dots at a row's end, a right click or F2 ask for `more`, and Delete for `removed`."""

    stacks = True  # in a narrow list, the gist goes under the name

    def __init__(self, name: str, taken: OnCell, more: OnCell, removed: OnCell, empty: str) -> None:
        super().__init__(name, taken, empty)
        self._more, self._removed = more, removed
        self._names_width = 0

    @property
    def _is_stacked(self) -> bool:
        return self.stacks and self.width() < px(680)

    @property
    def cell_height(self) -> int:
        return 36 if self._is_stacked else 25

    def show_cells(self, cells: Sequence[Cell]) -> None:
        if cells != self.cells:
            advance = theme.metrics(13, bold=True).horizontalAdvance
            longest = sorted((cell.name for cell in cells), key=len)[-5:]
            self._names_width = max(map(advance, longest), default=0) + px(12)
        super().show_cells(cells)

    def draw_cell(self, painter: Painter, box: QRectF, cell: Cell, *, lit: bool) -> None:
        colours = theme.colours
        if lit:
            painter.bar(box, colours.inset, 4)
        if box.top():
            painter.stroke(colours.line, 0.5)
            painter.drawLine(box.topLeft() + QPointF(0, 0.5), box.topRight() + QPointF(0, 0.5))
        line = box.adjusted(px(3), px(2), 0, -px(16)) if self._is_stacked else box.adjusted(px(3), 0, 0, 0)
        dots = line.adjusted(line.width() - px(22), 0, 0, 0)
        painter.write(dots, "···", colours.ink if lit else colours.muted, 13, CENTRE, bold=True)
        line.setRight(dots.left())
        if cell.figure:
            painter.write(line, cell.figure, colours.accent, 13, RIGHT, bold=True)
            line.adjust(0, 0, -px(36), 0)
        if cell.aside:
            painter.write(line, cell.aside, colours.muted, 11, RIGHT)
            line.adjust(0, 0, -painter.width_of(cell.aside, 11) - px(6), 0)
        if self._is_stacked:
            painter.write(
                QRectF(line.left(), line.bottom(), box.width() - px(4), px(15)), cell.text, colours.muted, 12
            )
        elif line.width() - (names := min(self._names_width, box.width() * 0.55)) >= px(_LEAST_GIST):
            painter.write(line.adjusted(names, 0, 0, 0), cell.text, colours.muted, 12)
            line.setWidth(names - px(4))
        painter.write(line, cell.name, colours.ink, 13, bold=True)

    def clicked(self, cell: Cell, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton or event.position().x() > self.width() - px(22):
            self._more(cell.id)
        else:
            super().clicked(cell, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.cells and event.key() in (Key.Key_F2, Key.Key_Menu):
            self._more(self.cells[self.current].id)
        elif self.cells and event.key() == Key.Key_Delete and not event.isAutoRepeat():
            self._removed(self.cells[self.current].id)
        else:
            super().keyPressEvent(event)
