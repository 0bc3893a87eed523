"""The best shots as bars, with the shot that is set among them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from archersheet.core.advice.ranking import SHOWN, Advice
from archersheet.core.advice.worth import Goal
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.arrow_labels import width_of
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.painting import RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

_GOALS: tuple[Goal, Goal] = ("wounds", "kills")
_BOTH_FROM = 430


class Ranked(NamedTuple):
    advice: Advice
    text: str
    is_set: bool


class RankingList(Drawing):
    """A click or Enter sets a shot up. A click on a column's name, or Left and Right, ranks by it."""

    def __init__(self, take: Callable[[Advice], object], rank_by: Callable[[Goal], object]) -> None:
        super().__init__("Best shots")
        self._take, self._rank_by = take, rank_by
        self.rows: Sequence[Ranked] = ()
        self.goal: Goal = "wounds"
        self._per = ""
        self._size, self._count = 12, SHOWN
        self._current = 0
        self._hovered = -1
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.set_size(12)

    @staticmethod
    def height_at(size: int) -> int:
        return px(size * 1.7) * (SHOWN + 1)

    def set_size(self, size: int) -> None:
        self._size = size
        self.setFixedHeight(px(size * 1.7) * (self._count + 1))

    def show_rows(self, rows: Sequence[Ranked], goal: Goal, per: str) -> None:
        if (rows, goal, per) != (self.rows, self.goal, self._per):
            self.rows, self.goal, self._per = rows, goal, per
            self._count = len(rows) or self._count  # its height holds while the next ranking is worked out
            self.set_size(self._size)
            self._current = max(0, min(self._current, len(rows) - 1))
            self.setAccessibleDescription(" ".join(map(self._spoken, rows)))
            self.update()

    def _spoken(self, each: Ranked) -> str:
        figures = f"{each.advice.wounds:.1f} wounds and {each.advice.kills:.2f} kills {self._per}"
        return f"{each.text}: {figures}."

    def row_box(self, place: int) -> QRectF:
        """Row -1 holds the columns' names."""
        pitch = px(self._size * 1.7)
        return QRectF(0, pitch * (place + 1), self.width(), pitch)

    @property
    def columns(self) -> dict[Goal, QRectF]:
        """The boxes of their names. A narrow list has only the one that it is ranked by."""
        boxes, right = {}, self.width() - px(4)
        for goal in reversed(_GOALS) if self.width() >= px(_BOTH_FROM) else [self.goal]:
            width = width_of(f"{goal} {self._per}", 11, bold=True) + px(10)
            boxes[goal] = QRectF(right - width, 0, width, self.row_box(0).height())
            right -= width
        return boxes

    def draw(self, painter: Painter) -> None:
        colours, size, columns = theme.colours, self._size, self.columns
        for goal, box in columns.items():
            is_goal = goal == self.goal
            painter.write(
                box, f"{goal} {self._per}", colours.ink if is_goal else colours.muted, 11, RIGHT, bold=is_goal
            )
        best = max((each.advice.worth(self.goal) for each in self.rows), default=0) or 1
        places = 1 if any(each.advice.wounds >= 1 for each in self.rows) else 2
        end = min(box.right() for box in columns.values()) - px(size * 2.8)
        longest = max((width_of(each.text, size, bold=True) for each in self.rows), default=0) + px(size * 2)
        start = min(max(longest, end * 0.55), end - px(28))
        for place, (advice, text, is_set) in enumerate(self.rows):
            box = self.row_box(place)
            top, height, thick = box.top(), box.height(), px(size * 0.66)
            if place == self._hovered or (self.hasFocus() and place == self._current):
                painter.bar(box, colours.tint, 4)
            words = QRectF(px(4), top, start - px(8), height)
            painter.write(words, text, colours.ink, size, bold=is_set)
            bar = QRectF(start, top + (height - thick) / 2, end - start, thick)
            painter.bar(bar, colours.paper, thick / 2)
            bar.setWidth(max(thick, bar.width() * advice.worth(self.goal) / best))
            painter.bar(bar, colours.base if place else colours.accent, thick / 2)
            for goal, name in columns.items():
                figure = f"{advice.wounds:.{places}f}" if goal == "wounds" else f"{advice.kills:.2f}"
                cell = QRectF(name.right() - px(size * 3), top, px(size * 3), height)
                is_goal = goal == self.goal
                painter.write(
                    cell, figure, colours.ink if is_goal else colours.muted, size, RIGHT, bold=is_goal
                )

    def _place_at(self, y: float) -> int:
        place = int(y // self.row_box(0).height()) - 1
        return place if 0 <= place < len(self.rows) else -1

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place = self._place_at(event.y())
            text = (
                f"{self._spoken(self.rows[place])}\nClick to set it up."
                if place >= 0
                else "On average, with the time for aiming and loading counted. Click a column to rank by it."
            )
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def _hover(self, place: int) -> None:
        if place != self._hovered:
            self._hovered = place
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._place_at(event.position().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (place := self._place_at(event.position().y())) >= 0:
            self._take(self.rows[place].advice)
        for goal, box in self.columns.items():
            if box.contains(event.position()):
                self._rank_by(_GOALS[goal == "wounds"] if goal == self.goal else goal)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.rows and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._current = (self._current + (1 if key == Qt.Key.Key_Down else -1)) % len(self.rows)
            announce(self, self._spoken(self.rows[self._current]))
            self.update()
        elif self.rows and key in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._take(self.rows[self._current].advice)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._rank_by(_GOALS[key == Qt.Key.Key_Right])
        else:
            super().keyPressEvent(event)
