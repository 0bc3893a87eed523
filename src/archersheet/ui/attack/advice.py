"""Which shot to take: the ranking, the range chart and the outcomes, worked out between frames."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from archersheet.campaign.fight.attack_setup import Scene
from archersheet.core.advice.assumed import assumption, with_ordinary_foes
from archersheet.core.advice.ranking import SHOWN, Advice, Advisor, ranked_targets
from archersheet.core.advice.worth import Goal
from archersheet.core.base.records import Refusal
from archersheet.core.base.slices import Work
from archersheet.core.combat.attack_terms import Attack
from archersheet.core.combat.volley_setup import prepare
from archersheet.core.model.character import Character, Setup
from archersheet.ui.attack.host import AttackHost
from archersheet.ui.attack.ranking import Ranked, RankingList
from archersheet.ui.widgets.buttons import Tabs
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import note, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.attack.outcomes import OutcomeChart
    from archersheet.ui.attack.range_chart import RangeChart

BEST, BY_RANGE, OUTCOMES = "Best shots", "By range", "Outcomes"
_TABS_HEIGHT = 32
_LEAST_OUTCOMES, _LEAST_RANGES = 100, 170


def _same_shot(first: Setup, second: Setup) -> bool:
    return all(getattr(first, key) == getattr(second, key) for key in ("weapon", "mode", "aim", "arrows"))


class AdviceView(QWidget):
    """One of its three views is chosen. Beside a sheet, the others show too if there is height to spare."""

    turned = Signal()

    def __init__(self, host: AttackHost) -> None:
        super().__init__()
        self._host = host
        self.ranking: list[Advice] = []
        self.goal: Goal = "wounds"
        self.task, self._charting = SlicedTask(self), SlicedTask(self)
        self._attack: Attack[Character] | None = None
        self._question: object = None
        self._spare = 0
        self.tabs = Tabs((BEST, BY_RANGE, OUTCOMES), lambda _: self._turn(), 12)
        self.list = RankingList(self._set_up, self._rank_by)
        self.range_chart: RangeChart | None = None
        self.outcome_chart: OutcomeChart | None = None
        self.caption = note()
        self._box = column(row(self.tabs, STRETCH), self.caption, self.list, spacing=2)
        self.setLayout(self._box)

    @staticmethod
    def least_height() -> int:
        return px(_TABS_HEIGHT) + RankingList.height_at(12)

    def fit_into(self, spare: int, size: int) -> None:
        """`spare` is the height on offer beyond the least."""
        size = min(size, 15) if spare > px(30) else 12
        self.list.set_size(size)
        spare -= RankingList.height_at(size) - RankingList.height_at(12)
        if spare != self._spare:
            self._spare = spare
            self._chart_soon()

    def _turn(self) -> None:
        self.refresh()
        self._charting.finish()
        self.turned.emit()

    def _rank_by(self, goal: Goal) -> None:
        self.goal = goal
        self.refresh()

    def _set_up(self, advice: Advice) -> None:
        self._host.apply("Take the advised shot", lambda scene: scene.with_setup(advice.setup))

    def take_best(self) -> None:
        self.task.finish()
        if not self.ranking:
            raise Refusal("There is no shot to advise here.")
        self._set_up(self.ranking[0])

    def _question_of(self, scene: Scene, attack: Attack[Character]) -> tuple[object, ...]:
        """Everything that the ranking depends on, so that choosing among its shots keeps it."""
        setup = attack.setup
        setup = replace(
            setup,
            mode="",
            fewer=False,
            weapon="",
            courage=(),
            allow_anyway=False,
            arrows=setup.arrows[: setup.aim and 1],
        )
        attacker = replace(attack.attacker, setup=Setup())
        return (
            scene.game,
            attacker,
            setup,
            attack.targets,
            ranked_targets(attack),
            attack.readiness,
            scene.barred,
            self.goal,
        )

    def refresh(self, *, is_wanted: bool = True) -> None:
        scene = self._host.scene if self._host.volley and is_wanted else None
        attack = self._attack = with_ordinary_foes(scene.game, scene.attack) if scene else None
        show_if(self, scene)
        question = self._question_of(scene, attack) if scene and attack and not scene.already_loosed else None
        if question != self._question:
            self._question, self.ranking = question, []
            self.task.cancel()
            if scene and attack and question:
                advisor = Advisor(scene.game, attack, self.goal, with_blows=True, barred=scene.barred)
                self.task.start(advisor.rank(), self._ranked)
        self._show_ranking()
        self._chart_soon()

    def _ranked(self, ranking: list[Advice]) -> None:
        self.ranking = ranking[:SHOWN]
        self._show_ranking()

    def _show_ranking(self) -> None:
        scene, attack = self._host.scene, self._attack
        if scene is None or attack is None:
            return
        arms, rows = {arm.id: arm.name for arm in scene.game.planner.arms(scene.attacker)}, []
        for each in self.ranking:
            is_set, weapon = _same_shot(each.setup, attack.setup), each.setup.weapon
            text = each.text if weapon == attack.arm.id else f"{arms[weapon]}: {each.text}"
            rows.append(Ranked(each, f"{text} (chosen)" if is_set else text, is_set))
        is_listed = any(each.is_set for each in rows)
        if (
            rows
            and not (is_listed or scene.volley.objections)
            and (mine := Advisor(scene.game, attack).as_set())
        ):
            rows = [*rows[: SHOWN - 1], Ranked(mine, "What is chosen now", True)]
            rows.sort(key=lambda each: -round(each.advice.worth(self.goal), 9))
        self.tabs.buttons[BEST].relabel("Best blows" if attack.arm.melee else BEST)
        unit = scene.game.planner.time_unit
        self.list.show_rows(rows, self.goal, f"{'an' if unit[0] in 'aeiou' else 'a'} {unit}")
        caption = assumption(scene.game, scene.attack)
        if not ranked_targets(attack):
            caption = "No target is left standing."
        elif not rows and not self.task.is_busy and self.tabs.current == BEST:
            can_strike = attack.arm.melee and not scene.volley.objections
            caption = (
                "No target is in reach, so blows are not ranked."
                if can_strike
                else "No attack is allowed just now."
            )
        self.caption.say(caption)
        show_if(self.list, self.tabs.current == BEST and (rows or self.task.is_busy))

    def _chart_soon(self) -> None:
        """After the next frame, so that an edit is on screen first."""
        self._charting.start(self._chart())

    def _chart(self) -> Work[None]:
        scene, attack, tab = self._host.scene, self._attack, self.tabs.current
        if scene is None or attack is None:
            return
        struck = len(set(attack.arrows))
        outcomes_height = px(_LEAST_OUTCOMES) * struck
        fills = tab == BEST and not scene.encounter_id
        has_outcomes = tab == OUTCOMES or (fills and self._spare >= outcomes_height)
        has_ranges = tab == BY_RANGE or (
            fills and self._spare >= outcomes_height + px(_LEAST_RANGES) and not attack.arm.melee
        )
        spare = max(0, self._spare) + (tab != BEST) * self.list.height()
        spare = max(0, spare - has_outcomes * outcomes_height - has_ranges * px(_LEAST_RANGES))
        spare //= max(1, has_outcomes + has_ranges)
        if has_outcomes and self.outcome_chart is None:
            from archersheet.ui.attack.outcomes import OutcomeChart

            self.outcome_chart = OutcomeChart()
            self._box.insertWidget(3, self.outcome_chart)
        if self.outcome_chart:
            show_if(self.outcome_chart, has_outcomes)
            if has_outcomes:
                self.outcome_chart.setFixedHeight(outcomes_height + min(spare, px(50) * struck))
                volley = prepare(scene.game.planner, attack, scene.already_loosed)
                self.outcome_chart.show_volley(volley, attack.targets)
        if has_ranges and self.range_chart is None:
            from archersheet.ui.attack.range_chart import RangeChart

            self.range_chart = RangeChart()
            self._box.addWidget(self.range_chart)
        if self.range_chart:
            show_if(self.range_chart, has_ranges)
            if has_ranges:
                self.range_chart.setFixedHeight(px(_LEAST_RANGES) + min(spare, px(110)))
                yield from self.range_chart.show_attack(scene.game, attack, self.goal)
