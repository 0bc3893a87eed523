"""An arrow's modifiers as labelled bars, each starting where the last one ended."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from archersheet.core.base.wording import number, signed
from archersheet.core.chance.lines import Line
from archersheet.core.model.rules import ORIGINS, SharedRules
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

WIDE_ROW, NARROW_ROW = 16, 20


class Scale(NamedTuple):
    """Shared by a volley's cards, so that their bars can be compared."""

    low: int
    high: int


def to_hit(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.to != "damage"]


def running_totals(lines: Sequence[Line]) -> list[int]:
    """What raises the target number counts against the roll."""
    return list(accumulate((-line.value if line.to == "tn" else line.value for line in lines), initial=0))


def scale_for(all_lines: Sequence[Sequence[Line]]) -> Scale:
    totals = [total for lines in all_lines for total in running_totals(to_hit(lines))]
    is_percentile = any(lines[0].to == "chance" for lines in all_lines)
    return Scale(min(totals, default=0), max([*totals, 100 if is_percentile else 1]))


def line_help(rules: SharedRules, line: Line) -> str:
    rule = rules.catalogue.get(line.rule)
    if rule is None:
        return f"{line.label} {signed(line.value)}"
    return (
        f"{line.label} {signed(line.value)}\nRule: {rule.name} ({ORIGINS[rule.basis]}). {rule.explanation}\n"
        "Click to see it under House rules."
    )


class Bars(Drawing):
    def __init__(self, rules: Callable[[], SharedRules], open_rule: Callable[[str], object]) -> None:
        super().__init__("Modifiers")
        self._rules, self._open_rule = rules, open_rule
        self.lines: list[Line] = []
        self._scale = Scale(0, 100)
        self._is_wide = True
        self.setMouseTracking(True)

    @property
    def _pitch(self) -> int:
        return px(WIDE_ROW if self._is_wide else NARROW_ROW)

    def show_lines(self, lines: Sequence[Line], scale: Scale) -> None:
        self.lines, self._scale = to_hit(lines), scale
        self.setAccessibleDescription(", ".join(f"{line.label} {signed(line.value)}" for line in self.lines))
        self.set_wide(self._is_wide)
        self.update()

    def set_wide(self, is_wide: bool) -> None:
        self._is_wide = is_wide
        self.setFixedHeight(self._pitch * len(self.lines) + 2)

    def draw(self, painter: Painter) -> None:
        colours, pitch, totals = theme.colours, self._pitch, running_totals(self.lines)
        text_width = min(px(210), self.width() * 0.45) if self._is_wide else self.width()
        left = text_width + px(10) if self._is_wide else 1
        unit = (self.width() - left - 2) / (self._scale.high - self._scale.low)

        def x_of(total: int) -> float:
            return left + (total - self._scale.low) * unit

        for index, line in enumerate(self.lines):
            start, end, top = totals[index], totals[index + 1], index * pitch
            colour = colours.base if not index else colours.good if end > start else colours.bad
            value = (
                f"TN {signed(line.value)}"
                if line.to == "tn"
                else signed(line.value)
                if index
                else number(line.value)
            )
            box = QRectF(0, top, text_width, px(15))
            painter.write(box, value, colour if index else colours.ink, 11, RIGHT, bold=True)
            painter.write(
                box.adjusted(0, 0, -painter.width_of(value, 11, bold=True) - 2, 0),
                line.label,
                colours.ink,
                11,
            )
            y, height = (top + px(3), px(10)) if self._is_wide else (top + px(15), px(4))
            if not self._is_wide:
                painter.bar(QRectF(left, y, self.width() - left - 2, height), colours.paper)
            painter.bar(QRectF(x_of(min(start, end)), y, max(abs(end - start) * unit, 1.5), height), colour)
        final = x_of(totals[-1])
        painter.stroke(colours.ink, 1, Qt.PenStyle.DashLine if self._is_wide else Qt.PenStyle.SolidLine)
        painter.drawLine(
            QPointF(final, 0 if self._is_wide else self.height() - px(9)), QPointF(final, self.height())
        )

    def line_at(self, y: float) -> Line | None:
        index = int(y // self._pitch)
        return self.lines[index] if 0 <= index < len(self.lines) else None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (line := self.line_at(event.y())):
            QToolTip.showText(event.globalPos(), as_tooltip(line_help(self._rules(), line)), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line = self.line_at(event.position().y())
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if line and line.rule else Qt.CursorShape.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (line := self.line_at(event.position().y())) and line.rule:
            self._open_rule(line.rule)
