"""The chart of each mode against distance, and the chart of what a volley may do."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.campaign.attack_setup import Scene
from archersheet.core.advice.ranges import Curve, curves
from archersheet.core.advice.ranking import Goal
from archersheet.core.base.wording import percent, yards
from archersheet.core.chance.odds import Weights
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Drawing, Painter
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_TICKS = (0, 2, 5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000)
_LEGEND = 150


class RangeChart(Drawing):
    """The legend reads out the values at the pointer, or else at the target's distance."""

    def __init__(self) -> None:
        super().__init__("Each mode's worth by range")
        self.curves: list[Curve] = []
        self.distance = 0.0
        self.pointer: float | None = None
        self.task = SlicedTask(self)
        self.setFixedHeight(px(150))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_scene(self, scene: Scene | None, goal: Goal) -> None:
        show_if(self, scene)
        self._show([])
        self.task.cancel()
        if scene:
            self.distance = scene.targets[scene.attack.arrows[0]].distance
            self.task.start(curves(scene.game, scene.attack, goal), self._show)

    def _show(self, found: list[Curve]) -> None:
        self.curves = found
        self._point_at(None)

    def _point_at(self, distance: float | None) -> None:
        self.pointer = distance
        self.setAccessibleDescription(
            f"At {yards(self._read_at)} yards: "
            + ", ".join(f"{name} {value}" for name, value in self.readout)
        )
        self.update()

    @property
    def _read_at(self) -> float:
        return self.distance if self.pointer is None else self.pointer

    @property
    def readout(self) -> list[tuple[str, str]]:
        return [
            (each.name, "–" if (worth := each.at(self._read_at)) is None else f"{worth:.2f}")
            for each in self.curves
        ]

    @property
    def _farthest(self) -> float:
        return max([self.distance, 1, *(each.steps[-1][0] for each in self.curves)])

    @property
    def _plot(self) -> QRectF:
        return QRectF(px(32), px(8), self.width() - px(42 + _LEGEND), self.height() - px(26))

    def x_of(self, distance: float) -> float:
        return self._plot.left() + self._plot.width() * math.sqrt(distance / self._farthest)

    def draw(self, painter: Painter) -> None:
        if not self.curves:
            return
        colours, plot = theme.colours, self._plot
        top = max(worth for each in self.curves for _, worth in each.steps) or 1
        for share in (0, 0.5, 1):
            y = plot.bottom() - plot.height() * share
            painter.stroke(colours.line)
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.write(
                QRectF(0, y - px(7), px(29), px(14)),
                f"{top * share:.{1 if top >= 1 else 2}f}",
                colours.muted,
                10,
                RIGHT,
            )
        last_x = -math.inf
        for tick in (tick for tick in _TICKS if tick <= self._farthest):
            if (x := self.x_of(tick)) - last_x > px(30):
                painter.write(
                    QRectF(x - px(20), plot.bottom() + 2, px(40), px(14)),
                    str(tick) if tick else "0 yd",
                    colours.muted,
                    10,
                    CENTRE,
                )
                last_x = x
        for distance, colour in ((self._read_at, colours.base), (self.distance, colours.ink)):
            painter.stroke(colour)
            painter.drawLine(
                QPointF(self.x_of(distance), plot.top()), QPointF(self.x_of(distance), plot.bottom())
            )
        painter.write(QRectF(self.x_of(self.distance) + 3, 0, px(40), px(10)), "now", colours.ink, 10)
        legend = QRectF(self.width() - px(_LEGEND), 0, px(_LEGEND - 4), px(17))
        painter.write(legend, f"At {yards(self._read_at)} yd", colours.ink, 11, bold=True)
        for index, (curve, (name, value)) in enumerate(zip(self.curves, self.readout, strict=True)):
            points, start = [], 0.0
            for edge, worth in curve.steps:
                y = plot.bottom() - plot.height() * worth / top
                points += [QPointF(self.x_of(start), y), QPointF(self.x_of(edge), y)]
                start = edge
            legend.translate(0, px(17))
            painter.stroke(colours.series[index % len(colours.series)], 2, _DASHES[index % len(_DASHES)])
            painter.drawPolyline(points)
            painter.drawLine(
                QPointF(legend.left(), legend.center().y()),
                QPointF(legend.left() + px(22), legend.center().y()),
            )
            painter.write(legend.adjusted(px(27), 0, -px(32), 0), name, colours.ink, 11)
            painter.write(legend, value, colours.ink, 11, RIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._plot.left()) / self._plot.width()
        self._point_at(round(share**2 * self._farthest) if 0 <= share <= 1 else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point_at(
                max(0, min(self._read_at + (1 if event.key() == Qt.Key.Key_Right else -1), self._farthest))
            )
        else:
            super().keyPressEvent(event)


class Outcome(NamedTuple):
    name: str
    losses: Weights
    risks: str


_OUTCOME_HEIGHT = 76
_TOO_RARE = 0.0005


class OutcomeChart(Drawing):
    def __init__(self) -> None:
        super().__init__("Wounds that each target may lose")
        self.outcomes: list[Outcome] = []
        self._pointer: QPointF | None = None
        self.setMouseTracking(True)

    def show_scene(self, scene: Scene | None) -> None:
        show_if(self, scene)
        self.outcomes = []
        for index in sorted({arrow.target for arrow in scene.volley.arrows}) if scene else ():
            if scene and (odds := scene.volley.odds(index)):
                losses = odds.losses
                while len(losses) > 12 and losses[-1] < _TOO_RARE:
                    losses.pop()
                critical = (
                    f"critical {percent(scene.volley.critical_chance(index))}  ·  "
                    if scene.volley.has_criticals
                    else ""
                )
                risks = (
                    f"unhurt {percent(losses[0])}  ·  " if len(losses) > 1 else ""
                ) + f"{critical}death {percent(odds.kill_chance)}"
                self.outcomes.append(Outcome(scene.targets[index].body.title, losses, risks))
        self.setFixedHeight(px(_OUTCOME_HEIGHT) * max(1, len(self.outcomes)))
        self.setAccessibleDescription("; ".join(f"{each.name}: {each.risks}" for each in self.outcomes))
        self.update()

    def draw(self, painter: Painter) -> None:
        colours = theme.colours
        for place, (name, losses, risks) in enumerate(self.outcomes):
            area = QRectF(0, place * px(_OUTCOME_HEIGHT), self.width(), px(_OUTCOME_HEIGHT))
            slot, tallest, floor = (
                min(area.width() / len(losses), px(60)),
                max(losses),
                area.bottom() - px(16),
            )
            every = math.ceil(px(24) / slot)
            for wounds, chance in enumerate(losses):
                height, left = max(1, px(28) * chance / tallest), wounds * slot
                painter.bar(
                    QRectF(left + slot * 0.1, floor - height, slot * 0.8, height),
                    colours.accent if wounds else colours.base,
                    1,
                )
                if wounds % every == 0:
                    painter.write(
                        QRectF(left + slot / 2 - px(14), floor, px(28), px(14)),
                        str(wounds),
                        colours.muted,
                        10,
                        CENTRE,
                    )
                if slot > px(30):
                    painter.write(
                        QRectF(left, floor - height - px(13), slot, px(13)),
                        percent(chance),
                        colours.ink,
                        10,
                        CENTRE,
                    )
                if self._pointer and QRectF(left, area.top(), slot, area.height()).contains(self._pointer):
                    risks = f"loses {wounds}: {chance:.1%}"
            heading = QRectF(0, area.top(), area.width(), px(17))
            painter.write(heading, risks, colours.ink, 11, RIGHT)
            painter.write(
                heading.adjusted(0, 0, -painter.width_of(risks, 11) - 8, 0), name, colours.ink, 12, bold=True
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()
