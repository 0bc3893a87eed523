"""The party's chances against each number of one kind of foe."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.campaign.document import PARTY, Campaign
from archersheet.campaign.fight import encounters
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.campaign.fight.table import Table, kind_and_number
from archersheet.core.base.records import Refusal
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import percent
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.fighter import BYSTANDERS
from archersheet.core.combat.forecast import BATCH, Totals
from archersheet.ui.encounter.forecast import SEED
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.painting import CENTRE, Drawing, Painter
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import note
from archersheet.ui.widgets.theme import px

_BARS = 18
_FIGHTS = 400
_CAPTIONS = 84  # pixels


def counts_around(present: int) -> list[int]:
    """From none to half as many again, the present number among them."""
    most = max(8, present + 4, min(present * 3 // 2, present + 100))
    return sorted({*(max(1, round(most * step / _BARS)) for step in range(1, _BARS + 1)), 0, 1, present})


class BalanceChart(Drawing):
    def __init__(self, taken: Callable[[], object], heroes: list[str]) -> None:
        super().__init__("The party's chance against each number")
        self._taken, self._heroes = taken, heroes
        self.tallies: dict[int, Totals] = {}
        self.present = self.chosen = 0
        self.setMinimumHeight(px(220))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def chance(self, count: int) -> float:
        return self.tallies[count].share(self.tallies[count].wins.get(PARTY, 0))

    def lost(self, count: int) -> float:
        """How many heroes fall, on average."""
        tally = self.tallies[count]
        return tally.share(sum(tally.falls.get(each, 0) for each in self._heroes))

    def choose(self, count: int) -> None:
        self.chosen = count
        self.setAccessibleDescription(
            f"Against {count}, the party wins {percent(self.chance(count))}, "
            f"and loses {self.lost(count):.1f} heroes"
        )
        self.update()

    def column(self, count: int) -> QRectF:
        width = (self.width() - px(_CAPTIONS + 4)) / len(self.tallies)
        return QRectF(
            px(_CAPTIONS) + list(self.tallies).index(count) * width, px(4), width, self.height() - px(8)
        )

    def draw(self, painter: Painter) -> None:
        colours, floor = theme.colours, self.height() - px(62)

        def line(box: QRectF, top: float) -> QRectF:
            return QRectF(box.left(), top, box.width(), px(20))

        captions = QRectF(px(8), 0, px(_CAPTIONS), 0)
        painter.write(line(captions, floor - px(22)), "Party wins", colours.accent, 12)
        painter.write(line(captions, floor + px(2)), "Heroes lost", colours.bad, 12)
        painter.write(line(captions, floor + px(22)), "How many", colours.ink, 12)
        for count, tally in self.tallies.items():
            box = self.column(count)
            if count == self.chosen:
                painter.plate(box, colours.tint)
            if tally.fights:
                top = floor - max(2, (floor - px(26)) * self.chance(count))
                bar = QRectF(box.left() + px(5), top, box.width() - px(10), floor - top)
                painter.bar(bar, colours.accent, px(3))
                painter.write(line(box, top - px(20)), percent(self.chance(count)), colours.ink, 11, CENTRE)
                painter.write(line(box, floor + px(2)), f"{self.lost(count):.1f}", colours.bad, 12, CENTRE)
            painter.write(line(box, floor + px(22)), str(count), colours.ink, 14, CENTRE, bold=True)
            if count == self.present:
                painter.write(line(box, floor + px(38)), "now", colours.muted, 10, CENTRE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for count in self.tallies:
            if self.column(count).contains(event.position()):
                self.choose(count)
                self._taken()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, counts = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())), list(self.tallies)
        if step:
            self.choose(counts[max(0, min(counts.index(self.chosen) + step, len(counts) - 1))])
        else:
            super().keyPressEvent(event)


class BalanceDialog(Dialog):
    def __init__(self, host: FightHost) -> None:
        table = host.table
        kinds: dict[tuple[str, str], str] = {}
        for key, each in table.combatants.items():
            if each.body and each.side not in (PARTY, BYSTANDERS) and not (each.out or each.body.dead):
                kinds.setdefault((each.side, kind_and_number(each.body.title)[0]), key)
        if not kinds or PARTY not in table.standing_sides():
            raise Refusal("Add the party and some foes first.")
        super().__init__(host.window(), "Balance it", 860, 420)
        self._host, self._task = host, SlicedTask(self, 0)
        selected = [key for key in kinds.values() if set(host.selected) & set(encounters.alike(table, key))]
        self.foe = Picker(
            "Foe",
            lambda _: self._start(),
            [(key, name) for (_, name), key in kinds.items()],
            next(iter(selected), None),
        )
        self.chart, self.margin = BalanceChart(self.press_default, table.party()), note()
        self.add_button(
            "Set this number",
            lambda: host.session.edit("Balance the encounter", lambda c: self._with(c, self.chart.chosen)),
        )
        self._start()
        self.present(form(self.foe), (self.chart, 1), self.margin, focus=self.chart)
        self.finished.connect(self._task.cancel)

    def _with(self, campaign: Campaign, count: int) -> Campaign:
        return encounters.with_count(
            campaign, self._host.encounter_id, self.foe.value, count, Dice(rng=Random(0))
        )

    def _start(self) -> None:
        chart = self.chart
        chart.present = len(encounters.alike(self._host.table, self.foe.value))
        chart.tallies = {count: Totals() for count in counts_around(chart.present)}
        chart.choose(chart.present)
        self.margin.setText("A click sets that number.")
        self._task.start(self._work())

    def _work(self) -> Work[None]:
        chart, campaign, forecasts = self.chart, self._host.session.campaign, {}
        for batch in range(_FIGHTS // BATCH):
            for count, tally in chart.tallies.items():
                if count not in forecasts:
                    changed, key = self._with(campaign, count), self._host.encounter_id
                    is_a_fight = len(Table(changed, key).standing_sides()) > 1
                    forecasts[count] = forecast_of(changed, key) if is_a_fight else None
                if forecast := forecasts[count]:
                    yield from forecast.batch(SEED, batch, BATCH, tally)
                else:
                    tally.add(Totals(BATCH, wins={PARTY: BATCH}))
                chart.choose(chart.chosen)
            worst = max(tally.margin(tally.wins.get(PARTY, 0)) for tally in chart.tallies.values())
            self.margin.setText(
                f"The chance to win is within {round(100 * worst)} points. "
                "The heroes lost are an average: killed, saved only by Fate, or left helpless. "
                "A click sets that number."
            )
