"""What happened, as sentences with their dice, newest first."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from archersheet.campaign.players.shown import Happening
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignTop.value
_MOST_LETTERS = 2000
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -5, Qt.Key.Key_PageDown: 5}


def _fitted(text: str, room: QRect, size: int) -> tuple[str, int]:
    """As many whole words as there is room for, and their height."""

    def height(text: str) -> int:
        return theme.metrics(size).boundingRect(room, _WRAPPED, text).height()

    if (whole := height(text)) <= room.height():
        return text, whole
    starts = [text[: word.end()] + " …" for word in re.finditer(r"\S+", text[:_MOST_LETTERS])] or ["…"]
    return starts[max(0, bisect_right(starts, room.height(), key=height) - 1)], room.height()


class Feed(Drawing):
    """What has just happened, in sentences."""

    def __init__(self, size: int = 13) -> None:
        super().__init__("What happened")
        self.size_of_text = size
        self.rows: Sequence[Happening] = ()
        self._first = 0
        self._bottoms: list[float] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(px(44))

    def show_rows(self, rows: Sequence[Happening]) -> None:
        if rows != self.rows:
            self.rows = rows
            self._scroll(-self._first)

    def _scroll(self, by: int) -> None:
        self._first = max(0, min(self._first + by, len(self.rows) - 1))
        self.setAccessibleDescription(
            "\n".join(each.text for each in self.rows[self._first : self._first + 8])
        )
        self.update()

    def draw(self, painter: Painter) -> None:
        colours, size, top = theme.colours, self.size_of_text, 0.0
        line, self._bottoms = theme.metrics(size).height(), []
        if not self.rows:
            painter.write(QRectF(4, 0, self.width() - 4, line), "Nothing yet.", colours.muted, size)
        for each in self.rows[self._first :]:
            dice = painter.width_of(each.dice, size - 2) + px(10) if each.dice else 0
            room = QRect(4, int(top), self.width() - dice - 8, self.height() - int(top))
            if room.height() < line:
                break
            text, height = _fitted(each.text, room, size)
            painter.setFont(theme.font(size))
            painter.stroke(getattr(colours, each.tone))
            painter.drawText(room, _WRAPPED, text)
            if dice:
                painter.write(
                    QRectF(self.width() - dice, top, dice - 4, line),
                    each.dice,
                    colours.muted,
                    size - 2,
                    RIGHT,
                )
            top += height + px(size / 4)
            self._bottoms.append(top)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll(-1 if event.angleDelta().y() > 0 else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._scroll(step)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place = sum(bottom < event.pos().y() for bottom in self._bottoms)
            under = self.rows[self._first + place : self._first + place + 1]
            QToolTip.showText(event.globalPos(), as_tooltip(under[0].working if under else ""), self)
            return True
        return super().event(event)
