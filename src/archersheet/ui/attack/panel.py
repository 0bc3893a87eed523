"""The attack panel: it shows one scene's volley, and looses it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from archersheet.campaign import volleys
from archersheet.campaign.attack_setup import Scene
from archersheet.campaign.document import Campaign, Report
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted, listed
from archersheet.core.chance.dice import ChoiceWanted, Dice
from archersheet.core.combat.volley import Result, Volley
from archersheet.core.model.character import Character
from archersheet.ui.attack.advice import AdviceView
from archersheet.ui.attack.cards import Cards
from archersheet.ui.attack.choice import ChoiceView
from archersheet.ui.attack.controls import Controls
from archersheet.ui.attack.strip import RangeStrip
from archersheet.ui.attack.targets import TargetList
from archersheet.ui.base.session import Session
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, ShortLabel, note, set_role, show_if

_ROOM_AROUND_CARDS = 408


def _action_name(scene: Scene) -> str:
    arm = scene.attack.arm
    return f"{'Strike' if arm.melee else 'Loose'} {counted(len(scene.due.arrows), arm.noun)}"


class AttackPanel(Card):
    rule_wanted = Signal(str)
    command = Signal(str)
    refreshed = Signal()

    def __init__(self, session: Session, scene_of: Callable[[], Scene]) -> None:
        super().__init__(margin=10)
        self.setAccessibleName("Attack")
        self.session, self._scene_of = session, scene_of
        self.scene: Scene | None = None
        self.volley: Volley | None = None
        self.report: Report[Character] | None = None
        self.asks_in_fights = False
        self._shot: object = None

        self.controls = Controls(self)
        self.strip = RangeStrip(self)
        self.targets = TargetList(self)
        self.cards = Cards(self)
        self.aftermath = Label(size=12, wrap=True)
        self.advice = AdviceView(self)
        self._content = holder(
            column(self.strip, self.targets, self.cards, self.aftermath, self.advice, STRETCH, spacing=7)
        )
        self._scroll = scrolling(self._content)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.empty = note()

        self.objection = Label(wrap=True, size=12)
        self.allow = Tick("Allow anyway", lambda on: self.choose("Allow anyway", allow_anyway=on))
        self._objection_box = Card(role="warning", margin=5)
        self._objection_box.add(row((self.objection, 1), self.allow))

        self.dice_box = DiceBox(session.rng, self._loose)
        self.dice_box.moved.connect(self._show_dice)
        self.choice = ChoiceView(self.dice_box)
        self.loose_button = Button(
            "Loose", self._pressed, "primary", hint="Roll the dice. L does the same without asking anything."
        )
        self.loose_button.setMinimumWidth(theme.px(150))
        self.status = ShortLabel(role="muted", size=12)
        self.overrule = Button("Overrule…", lambda: self.command.emit("overrule"), "link", size=12)
        self.box.setSpacing(theme.px(6))
        self.add(
            self.controls,
            self.empty,
            (self._scroll, 1),
            self._objection_box,
            self.choice,
            row((self.status, 1), self.overrule),
            row(self.loose_button, (self.dice_box, 1)),
        )

    # Edits

    def apply(self, label: str, edit: Callable[[Any], Campaign], merge: str = "") -> None:
        """`edit` is given the scene."""
        self.session.apply(label, lambda _: edit(self._scene_of()), merge)

    def choose(self, label: str, **choices: Any) -> None:
        self.apply(label, lambda scene: scene.with_choices(**choices))

    def _loose(self, dice: Dice) -> None:
        scene = self._scene_of()
        self.session.edit(_action_name(scene), lambda _: volleys.loose(scene, dice))
        self.reveal(self.cards)

    def reveal(self, part: QWidget) -> None:
        self._scroll.ensureVisible(0, part.geometry().bottom(), 0, 0)
        self._scroll.ensureVisible(0, part.y(), 0, 0)

    @property
    def _turn_is_over(self) -> bool:
        return bool(
            self.report
            and self.scene
            and self.scene.encounter_id
            and (not self.volley or self.volley.objections)
        )

    def _pressed(self) -> None:
        if self._turn_is_over:
            self.command.emit("next_turn")
        else:
            self.dice_box.roll(asks=self.asks_in_fights or not (self.scene and self.scene.encounter_id))

    # Showing

    def refresh(self) -> None:
        self.scene = self.volley = None
        problem = ""
        try:
            scene = self._scene_of()
            self.controls.refresh(scene)
            self.scene = scene
            self.volley = scene.volley
        except Refusal as reason:
            problem = str(reason)
        last = self.session.campaign.last_volley
        is_ours = (
            last
            and self.scene
            and (last.encounter, last.attacker) == (self.scene.encounter_id, self.scene.attacker.id)
        )
        self.report = last if is_ours else None
        self.empty.say(problem if self.scene is None or self.scene.targets else "")
        show_if(self.controls, self.scene)
        show_if(self._content, self.scene)
        self.strip.refresh()
        self.targets.refresh()
        self.advice.refresh()
        self._show_objections()
        can_roll = self.loose_button.isEnabled() and not self._turn_is_over
        self.dice_box.setReadOnly(not can_roll)
        # Dice already typed are kept through an edit that has nothing to do with them.
        shot = (
            self.scene
            and self.volley
            and (self.scene.attacker.id, self.scene.targets, self.volley.arrows, self.session.game)
        )
        if not (can_roll and self.dice_box.dice and shot == self._shot):
            self.dice_box.expect(self._first_roll if can_roll else None)
        self._shot = shot
        self._show_dice()
        self.refreshed.emit()

    def _first_roll(self, dice: Dice) -> None:
        if self.scene:
            next(self.scene.due.resolve(dice), None)

    def _show_objections(self) -> None:
        scene, volley = self.scene, self.volley
        objections = volley.objections if volley and not self._turn_is_over else []
        allowed = bool(scene and scene.attack.setup.allow_anyway)
        self.objection.setText(" ".join(objections[:3]))
        self.allow.setChecked(allowed)
        show_if(self._objection_box, objections)
        self.loose_button.setEnabled(self._turn_is_over or bool(volley and (allowed or not objections)))
        text = "Loose"
        if self._turn_is_over:
            text = "Next turn"
        elif scene and volley:
            text = _action_name(scene)
            text += " again" if self.report and not scene.encounter_id else ""
        self.loose_button.relabel(text)

    def _results_so_far(self) -> list[Result]:
        results: list[Result] = []
        if self.scene and self.dice_box.dice:
            with suppress(Refusal, ChoiceWanted):
                results.extend(self.scene.due.resolve(self.dice_box.dice.replay()))
        return results

    def _show_dice(self) -> None:
        box, scene = self.dice_box, self.scene
        if self.report and not box.dice:
            self.cards.show_report(self.report)
        else:
            self.cards.show_plan(self._results_so_far())
        self.aftermath.say("\n".join(self.report.notes) if self.report and not box.dice else "")
        self._fit_cards()
        was_choosing = self.choice.isVisible()
        self.choice.show_choice(box.choice)
        if was_choosing and not box.choice:
            (box if box.dice else self.loose_button).setFocus()
        show_if(self.overrule, self.report and not box.dice)
        status = ""
        if box.dice and box.wanted and not box.choice:
            status = (
                f"Next: d{box.wanted.sides} {box.wanted.purpose}. So far {' '.join(map(str, box.dice.faces))}"
            )
        elif scene and self.volley:
            supply = scene.attack.supply
            stock = f"  ·  {supply.quantity} left" if supply and not supply.uncounted else ""
            status = f"Takes {self.volley.timing}{stock}"
            if self.report and not self._turn_is_over:
                names = dict.fromkeys(scene.targets[arrow.target].body.title for arrow in self.volley.arrows)
                status += f"  ·  next at {listed(names)}"
        set_role(self.status, "bad" if box.problem else "muted")
        self.status.setText(box.problem or status)

    def _fit_cards(self) -> None:
        self.cards.arrange(
            self.width() - theme.px(30),
            self.height() - theme.px(_ROOM_AROUND_CARDS) - self.targets.sizeHint().height(),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_cards()
