"""The chart of each mode's worth against distance."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.core.advice.ranges import Curve, curves
from archersheet.core.advice.worth import Goal
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import in_yards
from archersheet.core.combat.attack_terms import Attack
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Drawing, Painter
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
        self._title = ""
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_attack(self, game: Game[Character], attack: Attack[Character], goal: Goal) -> Work[None]:
        target = attack.targets[attack.arrows[0]]
        self.curves, self.distance = (yield from curves(game, attack, goal)), target.distance
        self._title = (
            f"{goal.title()} each {game.planner.time_unit} at {target.body.title}, by yards, unaimed"
            if self.curves
            else "This chart needs a missile weapon and a living target."
        )
        self._point_at(None)

    def _point_at(self, distance: float | None) -> None:
        self.pointer = distance
        self.setAccessibleDescription(
            f"At {in_yards(self._read_at)}: " + ", ".join(f"{name} {value}" for name, value in self.readout)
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
        return QRectF(px(32), px(38), self.width() - px(42 + _LEGEND), self.height() - px(56))

    def x_of(self, distance: float) -> float:
        return self._plot.left() + self._plot.width() * math.sqrt(distance / self._farthest)

    def draw(self, painter: Painter) -> None:
        painter.write(
            QRectF(px(4), px(6), self.width(), px(18)), self._title, theme.colours.ink, 12, bold=True
        )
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
                    str(tick),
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
        painter.write(QRectF(self.x_of(self.distance) + 3, px(25), px(40), px(12)), "now", colours.ink, 10)
        legend = QRectF(self.width() - px(_LEGEND), px(28), px(_LEGEND - 4), px(17))
        painter.write(legend, f"At {in_yards(self._read_at)}", colours.ink, 11, bold=True)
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
