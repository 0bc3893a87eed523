"""The forecast over the map. It is worked out between frames, and refines in view."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from archersheet.campaign.document import PARTY
from archersheet.campaign.fight.forecasts import forecast_of, left_out
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted, percent
from archersheet.core.combat.forecast import BATCH, Forecast, Totals
from archersheet.core.model.character import Character
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.tokens import side_colours
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.layout import Card, row
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import ShortLabel, explain
from archersheet.ui.widgets.theme import px

FIGHTS = 2000
SEED = "window"  # always the same, so that the figure moves only when the fight does
_FIRST_FIGHTS = 8
_AFTER_THE_EDIT_MS = 30


class Outlook(Drawing):
    def __init__(self) -> None:
        super().__init__("Forecast")
        self.forecast: Forecast[Character] | None = None
        self.tally, self.excuse = Totals(), ""
        self.setFixedHeight(px(44))
        self.setMinimumWidth(px(200))

    def _sides(self) -> list[str]:
        return sorted(self.forecast.start.left if self.forecast else (), key=lambda side: side != PARTY)

    def _chance(self, side: str) -> float:
        return self.tally.share(self.tally.wins.get(side, 0))

    @property
    def headline(self) -> str:
        if not (self.forecast and self.tally.fights):
            return self.excuse or "Working it out…"
        if not self.tally.wins:
            return "Neither side can win"
        side = self._sides()[0]
        return f"{'The party wins' if side == PARTY else side + ' win'} {percent(self._chance(side))}"

    @property
    def detail(self) -> str:
        tally, sides = self.tally, self._sides()
        if not (self.forecast and tally.fights):
            return ""
        margin = max(1, round(100 * tally.margin(tally.wins.get(sides[0], 0))))
        rounds = counted(round(tally.share(tally.rounds)), "round")
        others = [f"{side} {percent(self._chance(side))}" for side in sides[1:]]
        others += [f"undecided {percent(tally.share(tally.undecided))}"] if tally.undecided else []
        return (
            f"± {counted(margin, 'point')} · about {rounds} · {', '.join(others)} · {tally.fights:,} fights"
        )

    def heroes(self) -> list[tuple[str, float, float]]:
        """Each one's name, chance to fall, and wounds lost."""
        tally, fighters = (
            self.tally,
            self.forecast.start.fighters if self.forecast and self.tally.fights else (),
        )
        return [
            (who.name, tally.share(tally.falls.get(who.id, 0)), tally.share(tally.wounds_lost.get(who.id, 0)))
            for who in fighters
            if who.is_hero and not (who.dead or who.out)
        ]

    def show_tally(self) -> None:
        fates = [
            f"{name} falls {percent(falls)} of the time, and loses {lost:.1f} wounds."
            for name, falls, lost in self.heroes()
        ]
        explain(self, "\n".join([self.headline, self.detail, *fates]))
        self.update()

    def draw(self, painter: Painter) -> None:
        colours, heroes = theme.colours, self.heroes()
        if not (self.forecast and self.tally.fights):
            painter.write(QRectF(self.rect()), self.headline, colours.muted, 14)
            return
        cell = px(104)
        heroes = (
            sorted(heroes, key=lambda hero: -hero[1])[: max(0, (self.width() - px(330)) // cell)]
            if len(heroes) * cell > self.width() - px(330)
            else heroes
        )
        cell = min(px(140), max(cell, (self.width() - px(460)) // max(1, len(heroes))))
        wide = self.width() - len(heroes) * cell - px(14)
        words = min(wide, px(172))
        painter.write(QRectF(0, 0, words, px(26)), self.headline, colours.accent, 16, bold=True)
        painter.write(QRectF(0, px(26), wide, px(18)), self.detail, colours.muted, 11)
        bar, tints = QRectF(words, px(8), wide - words, px(11)), side_colours(self.forecast.start.left)
        if bar.width() > px(20):
            painter.bar(bar, colours.line, px(3))
            for side in self._sides():
                width = (wide - words) * self._chance(side)
                painter.bar(QRectF(bar.left(), bar.top(), width, bar.height()), tints[side], px(3))
                bar.setLeft(bar.left() + width)
        for place, (name, falls, lost) in enumerate(heroes):
            left = self.width() - (len(heroes) - place) * cell
            first = name.split()[0]
            painter.write(QRectF(left, 0, cell - px(6), px(16)), f"{first} falls", colours.muted, 11)
            painter.write(
                QRectF(left, px(14), px(44), px(18)),
                percent(falls),
                colours.bad if falls >= 0.3 else colours.ink,
                14,
                bold=True,
            )
            painter.wound_bar(
                QRectF(left + px(44), px(20), cell - px(56), px(6)), round(falls * 100), 100, colours.bad
            )
            painter.write(
                QRectF(left, px(30), cell - px(4), px(14)), f"loses {lost:.1f} wounds", colours.muted, 10
            )


class ForecastStrip(Card):
    def __init__(self, host: FightHost) -> None:
        super().__init__(margin=7)
        self._host = host
        self._question: object = None
        self._task = SlicedTask(self, 0)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        self._batches, self._tally = 0, Totals()
        self.outlook, self.left_out = Outlook(), ShortLabel(role="muted", size=11)
        links = [
            Button(text, partial(host.run, command), "link", name=name, size=12)
            for text, command, name in (
                ("Balance it…", "balance", ""),
                ("Watch one…", "watch_one", ""),
                ("Hide", "toggle_forecast", "Hide the forecast"),
            )
        ]
        self.box.setSpacing(0)
        self.add(self.outlook, row((self.left_out, 1), *links, spacing=0))

    def refresh(self) -> None:
        campaign, encounter = self._host.session.campaign, self._host.fight.encounter
        question = (
            self._host.fight.game,
            campaign.people,
            replace(encounter, name="", notes="", read_aloud=""),
        )
        if question != self._question:
            self._question, self._batches = question, 0
            self._task.cancel()
            if self.outlook.excuse:  # unlike a figure, it would be plainly wrong meanwhile
                self.outlook.excuse = ""
                self.outlook.show_tally()
            self._timer.start(_AFTER_THE_EDIT_MS)

    def _go_on(self) -> None:
        """The last figure stays in view until there is a new one."""
        outlook = self.outlook
        if not self._batches:
            try:
                self._forecast = forecast_of(self._host.session.campaign, self._host.encounter_id)
            except Refusal as reason:
                table = self._host.fight
                sides = table.standing_sides()
                has_won = len(sides) == 1 and (table.encounter.round or table.encounter.ended)
                winner = "The party has won." if PARTY in sides else "The party has lost."
                outlook.forecast, outlook.excuse = None, winner if has_won and table.party() else str(reason)
                outlook.show_tally()
                self.left_out.setText("")
                return
            self._tally = Totals()
            self.left_out.setText(f"By everyone's tactics. {left_out(self._forecast.start)}")
        if self._tally.fights < FIGHTS:
            first = max(1, min(_FIRST_FIGHTS, 150 // len(self._forecast.start.fighters)))
            fights = min(BATCH, FIGHTS - self._tally.fights, max(first, self._tally.fights))
            self._task.start(self._forecast.batch(SEED, self._batches, fights, self._tally), self._show)

    def _show(self, _: None) -> None:
        self._batches += 1
        self.outlook.forecast, self.outlook.tally = self._forecast, self._tally
        self.outlook.show_tally()
        self._timer.start(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._task.cancel()
        self._batches = 0 if self._tally.fights < FIGHTS else self._batches

    def showEvent(self, event: QShowEvent) -> None:
        if self._question:
            self._timer.start(_AFTER_THE_EDIT_MS)
