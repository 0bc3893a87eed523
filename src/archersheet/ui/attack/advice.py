"""Which shot to take: the ranking, the range chart and the outcomes, worked out between frames."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from archersheet.campaign.attack_setup import Scene
from archersheet.core.advice.ranking import SHOWN, Advice, Advisor, Goal, expectations, ranked_targets
from archersheet.core.base.records import Refusal
from archersheet.core.model.character import Setup
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, Tabs
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.painting import RIGHT, Painter
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.attack.charts import OutcomeChart, RangeChart
    from archersheet.ui.attack.panel import AttackPanel

BEST, BY_RANGE, OUTCOMES = "Best shots", "By range", "Outcomes"
_ROW = 21


class AdviceRow(Button):
    def __init__(self, view: "AdviceView", place: int) -> None:
        super().__init__("", lambda: view.take(place), "text", name=f"Best shot {place + 1}")
        self._view, self._place = view, place
        self.setFixedHeight(px(_ROW))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        view, colours = self._view, theme.colours
        if self._place >= len(view.ranking):
            return
        advice, height = view.ranking[self._place], self.height()
        is_set = view.is_set(advice)
        figures = self.width() - px(170)
        bar = figures * 0.24
        with Painter(self) as painter:
            text = f"{'✓ ' if is_set else ''}{advice.title} at {advice.sharing}"
            painter.write(QRectF(4, 0, figures - bar + px(30), height), text, colours.ink, 12, bold=is_set)
            share = advice.worth(view.goal) / (view.ranking[0].worth(view.goal) or 1)
            painter.bar(
                QRectF(figures - bar + px(40), height / 2 - px(4), max(1.5, bar * share), px(8)),
                colours.accent,
            )
            painter.write(
                QRectF(figures + px(44), 0, px(52), height),
                f"{advice.wounds:.1f} W",
                colours.ink,
                12,
                RIGHT,
                bold=view.goal == "wounds",
            )
            painter.write(
                QRectF(figures + px(96), 0, px(70), height),
                f"{advice.kills:.2f} kills",
                colours.ink,
                12,
                RIGHT,
                bold=view.goal == "kills",
            )


class AdviceView(QWidget):
    def __init__(self, panel: "AttackPanel") -> None:
        super().__init__()
        self._panel = panel
        self.ranking: list[Advice] = []
        self.goal: Goal = "wounds"
        self.task = SlicedTask(self)
        self._question: object = None
        self.tabs = Tabs((BEST, BY_RANGE, OUTCOMES), lambda _: self._turn(), 12)
        self.goals = Tabs(("Wounds", "Kills"), self._set_goal, 12)
        self.rows = [AdviceRow(self, place) for place in range(SHOWN)]
        self._list = holder(column(*self.rows, STRETCH, spacing=0))
        self._list.setFixedHeight(px(_ROW) * SHOWN)
        self.range_chart: RangeChart | None = None
        self.outcome_chart: OutcomeChart | None = None
        self.caption = ShortLabel(role="muted", size=11)
        self._box = column(row(self.tabs, STRETCH, self.goals), self.caption, self._list, spacing=3)
        self.setLayout(self._box)

    def _turn(self) -> None:
        self.refresh()
        QTimer.singleShot(30, self, lambda: self._panel.reveal(self))  # once the new chart is laid out

    def _set_goal(self, name: str) -> None:
        self.goal = "kills" if name == "Kills" else "wounds"
        self.refresh()

    def is_set(self, advice: Advice) -> bool:
        if self._panel.scene is None:
            return False
        now, setup = self._panel.scene.attack.setup, advice.setup
        return (now.weapon, now.mode, now.aim, now.arrows) == (
            setup.weapon,
            setup.mode,
            setup.aim,
            setup.arrows,
        )

    def take(self, place: int) -> None:
        self.task.finish()
        if place >= len(self.ranking):
            raise Refusal("There is no shot to advise here.")
        setup = self.ranking[place].setup
        self._panel.apply("Take the advised shot", lambda scene: scene.with_setup(setup))

    def _question_of(self, scene: Scene) -> tuple[Any, ...]:
        """Everything that the ranking depends on, so that choosing among its shots keeps it."""
        attack = scene.attack
        setup = replace(
            attack.setup,
            mode="",
            fewer=False,
            weapon="",
            courage=(),
            allow_anyway=False,
            arrows=attack.setup.arrows[: attack.setup.aim and 1],
        )
        return (
            scene.game,
            replace(attack.attacker, setup=Setup()),
            setup,
            attack.targets,
            ranked_targets(attack),
            attack.readiness,
            self.goal,
        )

    def refresh(self) -> None:
        scene, tab = self._panel.scene, self.tabs.current
        show_if(self, self._panel.volley)
        if scene is None or self._panel.volley is None:
            self._rank(None)
            return
        self._rank(None if scene.already_loosed else scene)
        show_if(self._list, tab == BEST)
        show_if(self.goals, tab != OUTCOMES)
        if tab != BEST and self.range_chart is None:
            from archersheet.ui.attack.charts import OutcomeChart, RangeChart

            self.range_chart, self.outcome_chart = RangeChart(), OutcomeChart()
            self._box.addWidget(self.range_chart)
            self._box.addWidget(self.outcome_chart)
        if self.range_chart and self.outcome_chart:
            self.range_chart.show_scene(scene if tab == BY_RANGE else None, self.goal)
            self.outcome_chart.show_scene(scene if tab == OUTCOMES else None)
        self._show_ranking()

    def _rank(self, scene: Scene | None) -> None:
        question = scene and self._question_of(scene)
        if question != self._question:
            self._question, self.ranking = question, []
            if scene:
                self.task.start(
                    Advisor(scene.game, scene.attack, self.goal, with_blows=True).rank(), self._ranked
                )
            else:
                self.task.cancel()

    def _ranked(self, ranking: list[Advice]) -> None:
        self.ranking = ranking[:SHOWN]
        self._show_ranking()

    def _show_ranking(self) -> None:
        unit = self._panel.session.game.planner.time_unit
        for place, button in enumerate(self.rows):
            button.setEnabled(place < len(self.ranking))
            if place < len(self.ranking):
                each = self.ranking[place]
                explain(
                    button,
                    f"{each.title} at {each.sharing}: {each.wounds:.2f} wounds and {each.kills:.2f} "
                    f"kills per {unit}. Click to set it up.",
                )
        self._list.update()
        self.caption.setText(self._caption(unit))

    def _caption(self, unit: str) -> str:
        scene, volley = self._panel.scene, self._panel.volley
        if scene is None or volley is None:
            return ""
        if not ranked_targets(scene.attack):
            return "These need a living target whose numbers are known."
        if self.tabs.current == OUTCOMES:
            return "The wounds that each target may lose to this attack."
        if self.tabs.current == BY_RANGE:
            return (
                f"{self.goal.title()} per {unit} at {scene.targets[scene.attack.arrows[0]].body.title}, "
                "unaimed, with loading counted."
            )
        if not self.ranking and not self.task.is_busy:
            return "No shot is allowed just now."
        basis = f"Per {unit}, aiming and loading counted."
        if any(volley.wounds[arrow.target] is None for arrow in volley.arrows):
            return basis
        aim = next(
            (aim.time or 0 for aim in scene.game.planner.aims() if aim.value == scene.attack.setup.aim), 0
        )
        time = volley.time + (aim if scene.game.combat.counts_actions or not scene.encounter_id else 0)
        wounds, kills = expectations(volley)
        return f"{basis} As set: {wounds / time:.1f} W, {kills / time:.2f} kills."
