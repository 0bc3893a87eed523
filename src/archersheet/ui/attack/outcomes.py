"""The chart of what a volley may cost each of its targets."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QMouseEvent

from archersheet.core.base.wording import percent
from archersheet.core.chance.odds import Weights
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.volley import Volley
from archersheet.core.model.character import Character
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Drawing, Painter
from archersheet.ui.widgets.theme import px

_TOO_RARE = 0.0005


class Outcome(NamedTuple):
    name: str
    losses: Weights
    wounds: int
    risks: str


class OutcomeChart(Drawing):
    def __init__(self) -> None:
        super().__init__("Wounds that each target may lose")
        self.outcomes: list[Outcome] = []
        self._pointer: QPointF | None = None
        self.setMouseTracking(True)

    def show_volley(self, volley: Volley, targets: Sequence[Target[Character]]) -> None:
        self.outcomes = []
        for index in sorted({arrow.target for arrow in volley.arrows}):
            if (odds := volley.odds(index)) and not targets[index].body.dead:
                losses = odds.losses
                wounds = len(losses) - 1
                while len(losses) > 12 and losses[-1] < _TOO_RARE:
                    losses.pop()
                risks = [f"a critical hit {percent(volley.critical_chance(index))}"] * volley.has_criticals
                risks.append(f"death {percent(odds.kill_chance)}")
                self.outcomes.append(Outcome(targets[index].body.title, losses, wounds, ", ".join(risks)))
        self.setAccessibleDescription(
            "; ".join(
                f"{each.name}: nothing {percent(each.losses[0])}, {each.risks}" for each in self.outcomes
            )
        )
        self.update()

    def draw(self, painter: Painter) -> None:
        height = self.height() / max(1, len(self.outcomes))
        for place, outcome in enumerate(self.outcomes):
            self._draw_one(
                painter, QRectF(px(4), place * height + px(6), self.width() - px(8), height - px(6)), outcome
            )

    def _draw_one(self, painter: Painter, area: QRectF, outcome: Outcome) -> None:
        colours, (name, losses, all_wounds, risks) = theme.colours, outcome
        slot, floor = min(area.width() / len(losses), px(90)), area.bottom() - px(16)
        every, room = math.ceil(px(30) / slot), area.height() - px(52)
        for wounds, chance in enumerate(losses if all_wounds else ()):
            height, left = max(1, room * chance / max(losses)), area.left() + wounds * slot
            colour = colours.bad if wounds == all_wounds else colours.accent if wounds else colours.base
            painter.bar(
                QRectF(left + slot * 0.1, floor - height, slot * 0.8, height), colour, min(3, slot / 4)
            )
            if wounds % every == 0:
                is_roomy = slot >= px(38)
                text = f"all {wounds}" if is_roomy and wounds == all_wounds else str(wounds)
                box = QRectF(left + slot / 2 - slot * every / 2, floor, slot * every, px(16))
                painter.write(box, text if wounds or not is_roomy else "none", colours.muted, 11, CENTRE)
            if slot > px(34):
                box = QRectF(left, floor - height - px(15), slot, px(15))
                painter.write(box, percent(chance), colours.ink, 11, CENTRE)
            if self._pointer and QRectF(left, area.top(), slot, area.height()).contains(self._pointer):
                risks = f"loses {wounds}: {chance:.1%}"
        heading = QRectF(area.left(), area.top(), area.width(), px(18))
        painter.write(heading, risks, colours.muted, 12, RIGHT)
        heading.setRight(heading.right() - painter.width_of(risks, 12) - px(8))
        painter.write(heading, f"What {name} loses", colours.ink, 12, bold=True)
        if not all_wounds:
            under = QRectF(area.left(), heading.bottom(), area.width(), px(18))
            painter.write(under, "No wounds are left to lose.", colours.muted, 12)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()
