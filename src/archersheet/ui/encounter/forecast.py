"""The forecast over the map. It is worked out between frames, and refines in view."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent

from archersheet.campaign.document import PARTY
from archersheet.campaign.fight.forecasts import forecast_of, left_out, why_not
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import calling_name, counted, percent
from archersheet.core.combat.forecast import BATCH, Forecast, Totals
from archersheet.core.model.character import Character
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.tokens import side_colours
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px

FIGHTS = 2000
SEED = "window"  # always the same, so that the figure moves only when the fight does
_FIRST_FIGHTS = 8
_ENOUGH_TO_SAY_WHY = 50
_AFTER_THE_EDIT_MS = 30


class Outlook(Drawing):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__("Forecast")
        self.forecast: Forecast[Character] | None = None
        self.tally, self.excuse, self.why_not = Totals(), "", ""
        self.is_open = True
        self.setMinimumWidth(px(200))

    def _sides(self) -> list[str]:
        return sorted(self.forecast.start.sides if self.forecast else (), key=lambda side: side != PARTY)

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
        explain(self, "\n".join(filter(None, [self.headline, self.why_not, self.detail, *fates])))
        self.update()

    def _draw_bar(self, painter: Painter, bar: QRectF, tints: dict[str, str]) -> None:
        whole = bar.width()
        painter.bar(bar, theme.colours.line, px(3))
        for side in self._sides():
            bar.setWidth(whole * self._chance(side))
            painter.bar(bar, tints[side], px(3))
            bar.moveLeft(bar.right())

    def _draw_line(self, painter: Painter, tints: dict[str, str]) -> None:
        line, bar = QRectF(self.rect()), QRectF(px(172), self.height() / 2 - px(5), self.width() // 6, px(10))
        painter.write(line, self.headline, theme.colours.accent, 16, bold=True)
        self._draw_bar(painter, QRectF(bar), tints)
        words = f"about {counted(round(self.tally.share(self.tally.rounds)), 'round')}"
        for name, falls, _ in sorted(self.heroes(), key=lambda hero: -hero[1])[:1]:
            words += f" · most likely to fall: {calling_name(name)}, {percent(falls)}" if falls else ""
        painter.write(
            line.adjusted(bar.right() + px(12), 0, 0, 0), self.why_not or words, theme.colours.muted, 12
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def draw(self, painter: Painter) -> None:
        colours, heroes = theme.colours, self.heroes()
        if not (self.forecast and self.tally.fights):
            painter.write(QRectF(self.rect()), self.headline, colours.muted, 14)
            return
        tints = side_colours(self.forecast.start.left)
        if not self.is_open:
            self._draw_line(painter, tints)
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
        painter.write(QRectF(0, px(26), wide, px(18)), self.why_not or self.detail, colours.muted, 11)
        if wide - words > px(20):
            self._draw_bar(painter, QRectF(words, px(8), wide - words, px(11)), tints)
        for place, (name, falls, lost) in enumerate(heroes):
            left = self.width() - (len(heroes) - place) * cell
            painter.write(
                QRectF(left, 0, cell - px(6), px(16)), f"{calling_name(name)} falls", colours.muted, 11
            )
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
        super().__init__(margin=5)
        self._host = host
        self._question: object = None
        self._task = SlicedTask(self, 0)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        self._batches, self._tally = 0, Totals()
        self.outlook, self.left_out = Outlook(), ShortLabel(role="muted", size=11)
        link = partial(Button, role="link", size=12)
        self._fold = link("", self._turn)
        self._fold.setFixedWidth(px(56))
        self.outlook.clicked.connect(self._turn)
        self._stage: object = None
        hide = link("Hide", partial(host.run, "toggle_forecast"), name="Hide the forecast")
        self._small_print = holder(row((self.left_out, 1), hide))
        links = row(link("Balance it…", partial(host.run, "balance")), self._fold, spacing=0)
        self.box.setSpacing(0)
        self.add(row((self.outlook, 1), column(links, STRETCH)), self._small_print)

    def _turn(self) -> None:
        self._open(is_open=not self.outlook.is_open)

    def _open(self, *, is_open: bool) -> None:
        self.outlook.is_open = is_open
        self.outlook.setFixedHeight(px(44 if is_open else 22))
        self._fold.relabel("Less" if is_open else "Details", "Details of the forecast")
        show_if(self._small_print, is_open)

    def fit(self, *, is_roomy: bool) -> None:
        """It starts open only before a fight, and where the map can spare the room."""
        is_open = is_roomy and not self._host.table.encounter.round
        if self._stage != is_open:
            self._stage = is_open
            self._open(is_open=is_open)

    def refresh(self) -> None:
        campaign, encounter = self._host.session.campaign, self._host.table.encounter
        question = (
            self._host.table.game,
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
                if self._host.table.encounter.ended:
                    raise Refusal("The fight is over.")
                self._forecast = forecast_of(self._host.session.campaign, self._host.encounter_id)
            except Refusal as reason:
                table = self._host.table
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
        is_sure = self._tally.fights >= _ENOUGH_TO_SAY_WHY
        self.outlook.why_not = why_not(self._forecast.start, self._tally) if is_sure else ""
        self.outlook.show_tally()
        self._timer.start(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._task.cancel()
        self._batches = 0 if self._tally.fights < FIGHTS else self._batches

    def showEvent(self, event: QShowEvent) -> None:
        if self._question:
            self._timer.start(_AFTER_THE_EDIT_MS)
