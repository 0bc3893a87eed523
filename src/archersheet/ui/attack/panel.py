"""The attack panel: it shows one scene's volley, and looses it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, Report
from archersheet.campaign.fight.attack_setup import FightScene, OpenScene, Scene
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import counted, listed, percent
from archersheet.core.chance.dice import ChoiceWanted, Dice
from archersheet.core.combat.volley import Result, Volley
from archersheet.core.model.character import Character
from archersheet.ui.attack.advice import AdviceView
from archersheet.ui.attack.cards import Cards
from archersheet.ui.attack.controls import Controls
from archersheet.ui.attack.question import Job, Question
from archersheet.ui.attack.strip import RangeStrip
from archersheet.ui.attack.targets import TargetList
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.digit_keys import DigitKeys
from archersheet.ui.widgets.hurry import SteadyButton
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, ShortLabel, note, show_if
from archersheet.ui.widgets.theme import px

_MARGIN = 12
_TOLD = 6
_FOOTER = 110
_STRIP_FROM = 480  # in a shorter panel it would push the arrows out of view


def _action_name(scene: Scene) -> str:
    arm = scene.attack.arm
    return f"{'Strike' if arm.melee else 'Loose'} {counted(len(scene.due.arrows), arm.noun)}"


def _has_used_its_turn(scene: Scene) -> bool:
    if not isinstance(scene, FightScene) or scene.is_free_blow:
        return False
    now, who = scene.table.encounter.now, scene.stage[scene.attacker.id]
    is_spent = (who.acted or who.move_cost) and not scene.game.combat.has_time(who)
    return bool(now and now.combatant == who.id and is_spent)


def _loosed(scene: Scene, _: Campaign, dice: Dice, *, anyway: bool) -> Campaign:
    from archersheet.campaign.fight import volleys

    return volleys.loose(scene, dice)


class Objection(Card):
    def __init__(self, allow: Callable[[bool], object]) -> None:
        super().__init__(role="warning", margin=5)
        self.reason = Label(wrap=True, size=12)
        self.allow = Tick("Allow anyway", allow)
        self.add(row((self.reason, 1), self.allow))


class AttackPanel(Card):
    """The attack that is being set up, for a sheet or a fight, and the way to roll it."""

    rule_wanted = Signal(str)
    command = Signal(str)
    refreshed = Signal()

    def __init__(self, session: Session, scene_of: Callable[[], Scene]) -> None:
        super().__init__(margin=_MARGIN)
        self.setAccessibleName("Attack")
        self.session, self._scene_of = session, scene_of
        self.scene: Scene | None = None
        self.volley: Volley | None = None
        self.report: Report[Character] | None = None
        self._objection: Objection | None = None
        self._offered: tuple[QWidget, Callable[[int], bool]] | None = None
        self.foot = column()  # for a page's use

        self.controls = Controls(self)
        self.strip = RangeStrip(self)
        self.targets = TargetList(self)
        self.targets.numbers_wanted.connect(self._edit_target)
        self.targets.folded.connect(self.refresh)
        self.cards = Cards(self)
        self.cards.rule_wanted.connect(self.rule_wanted)
        self.aftermath = Label(size=12, wrap=True)
        self.advice = AdviceView(self)
        self.advice.turned.connect(lambda: self._reveal_soon(self.advice))
        self._parts = column(
            self.strip, self.targets, self.cards, self.aftermath, self.advice, STRETCH, spacing=5
        )
        self._content = holder(self._parts)
        self._scroll = scrolling(self._content)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.empty = note()
        self._invitation: QWidget | None = None

        self.loose_button = SteadyButton(
            "Loose",
            self._pressed,
            "primary",
            key="L",
            hint="Roll whatever dice you have not typed, or end a turn that is used up.",
        )
        self.loose_button.setMinimumSize(px(120), px(36))
        self.question = Question(session, self.loose_button)
        self.dice_box = self.question.dice_box
        self.dice_box.moved.connect(self._show_dice)
        self._keys: DigitKeys | None = None
        self.asked_name, self._led_up = (
            ShortLabel(size=22, serif=True),
            Label(role="muted", size=12, wrap=True),
        )
        self._asked = scrolling(holder(column(self.asked_name, self._led_up, STRETCH)))
        self._asked.setMinimumHeight(px(34))  # the name alone, so that the box fits a short window
        self.status = ShortLabel(role="muted", size=12)
        self.overrule = Button("Overrule…", partial(self.run, "overrule"), "link", size=12)
        self.box.setSpacing(px(5))
        self.add(
            self.controls,
            self.empty,
            (self._scroll, 1),
            (self._asked, 1),
            row((self.status, 1), self.overrule),
            self.question,
            self.foot,
        )

    def set_actions(self, actions: QWidget, offer: QWidget, pick: Callable[[int], bool]) -> None:
        """A page's row of actions, and its numbered list in place of the advice. It shows and hides both."""
        self.box.insertWidget(0, actions)
        self._parts.insertWidget(self._parts.indexOf(self.advice), offer)
        self._offered = offer, pick

    @property
    def _pick(self) -> Callable[[int], bool] | None:
        return self._offered[1] if self._offered and not self._offered[0].isHidden() else None

    def minimumSizeHint(self) -> QSize:
        return QSize(px(340), super().minimumSizeHint().height())

    # Edits

    def apply(self, label: str, edit: Callable[[Scene], Campaign], merge: str = "") -> None:
        with self.question.amending():
            self.session.apply(label, lambda _: edit(self._scene_of()), merge)

    def choose(self, label: str, **choices: object) -> None:
        self.apply(label, lambda scene: scene.with_choices(**choices))

    def run(self, command: str) -> None:
        self.command.emit(command)

    def _edit_target(self, target_id: str) -> None:
        from archersheet.ui.attack.target_dialogs import edit_target

        if self.scene and (target := find(self.scene.targets, target_id)):
            edit_target(self, self.session, self.scene, target)

    def _reveal_soon(self, part: QWidget) -> None:
        """Once it has been laid out."""

        def reveal() -> None:
            box = part.rect().translated(part.mapTo(self._content, part.rect().topLeft()))
            self._scroll.ensureVisible(0, box.bottom(), 0, 0)
            self._scroll.ensureVisible(0, box.top(), 0, 0)

        QTimer.singleShot(20, self, reveal)

    @property
    def _has_attacked(self) -> bool:
        in_fight = self.scene and self.scene.encounter_id
        return bool(self.report and in_fight and (not self.volley or self.volley.objections))

    @property
    def _turn_is_over(self) -> bool:
        """After a spell or a long move, an attack can still be allowed anyway."""
        scene, volley = self.scene, self.volley
        is_barred = scene and volley and volley.objections and not scene.attack.setup.allow_anyway
        return self._has_attacked or bool(scene and is_barred and _has_used_its_turn(scene))

    @property
    def objection(self) -> str:
        """The one in view, unless it is allowed anyway."""
        box = self._objection
        return box.reason.text() if box and not (box.isHidden() or box.allow.isChecked()) else ""

    def digit_pressed(self, digit: int, with_ctrl: bool) -> None:
        """In a fight it is a die, unless the targets' numbers are in view and the app rolls."""
        in_fight = self.scene and self.scene.encounter_id
        is_a_die = in_fight and not with_ctrl and (self.targets.is_folded or self.dice_box.is_asked)
        if self._pick and self._pick(digit):
            return
        if is_a_die or self.question.is_open:
            self.question.take_digit(digit)
        else:
            self.targets.pick_number(digit, with_ctrl)

    def _pressed(self) -> None:
        if self._turn_is_over:
            self.run("next_turn")
        else:
            in_fight = self.scene and self.scene.encounter_id
            self.dice_box.go(asks=self.controls.asks_in_fights or not in_fight)

    # Showing

    def refresh(self) -> None:
        self.scene = self.volley = None
        problem = ""
        try:
            scene = self._scene_of()
            scene.attack  # noqa: B018 (it refuses if there is nothing to attack with)
            self.scene = scene
            self.volley = scene.volley
        except Refusal as reason:
            problem = str(reason)
        self._show_scene(self.scene, problem)
        self._show_objections()
        self._offer(self.scene)
        self._show_interruption()
        if not self.dice_box.is_acting:  # its dice are spent, and it signals once it has let them go
            self._show_dice()
        self.refreshed.emit()

    def _show_scene(self, scene: Scene | None, problem: str) -> None:
        last = self.session.campaign.last_volley
        is_ours = (
            last
            and scene
            and (last.encounter, last.attacker, last.is_free_blow)
            == (scene.encounter_id, scene.attacker.id, scene.is_free_blow)
        )
        before, self.report = self.report, last if is_ours else None
        self.empty.say(problem if scene is None or scene.targets else "")
        show_if(self.controls, scene)
        show_if(self._content, scene)
        if scene:
            self.controls.refresh(scene)
        self._invite(isinstance(scene, OpenScene) and not scene.targets)
        self.targets.refresh()
        self.strip.refresh()
        self.advice.refresh(is_wanted=not self._pick)
        if self._offered and self._pick:
            self._reveal_soon(self._offered[0])
        if scene and self.report and self.report is not before:
            self.cards.show_report(scene, self.report)
            if self.dice_box.is_acting:
                self._reveal_soon(self.cards)
            told = [f"{card.face.heading}: {card.face.sentence}" for card in self.cards.shown]
            announce(self, ". ".join([*told, *self.report.notes]))

    def _invite(self, is_wanted: bool) -> None:
        """With no target there is nothing to draw, so the panel says how to get one."""
        if is_wanted and self._invitation is None:
            from archersheet.ui.attack.target_dialogs import invitation

            self._invitation = invitation(self)
            self._parts.insertWidget(self._parts.indexOf(self.cards), self._invitation, 100)
        if self._invitation:
            show_if(self._invitation, is_wanted)

    def _offer(self, scene: Scene | None) -> None:
        can_roll = self.loose_button.isEnabled() and not self._turn_is_over
        job = Job(_action_name(scene), partial(_loosed, scene)) if scene and can_roll else None
        self.question.offer(job, scene.attacker if scene else None, scene.encounter_id if scene else "")

    def _show_interruption(self) -> None:
        """The attack gives way to whoever is asked, and to what has led up to that."""
        question, so_far = self.question, self.question.so_far
        asked = question.asked if question.interruption else None
        show_if(self._scroll, not asked)
        show_if(self._asked, asked)
        if asked:
            for each in (self.controls, self.empty, self._objection):
                if each:
                    each.hide()
            count = log.length(so_far.log) - log.length(self.session.campaign.log) if so_far else 0
            latest = islice(log.newest_first(so_far.log), min(count, _TOLD)) if so_far else ()
            self.asked_name.setText(f"{asked.name} is asked")
            self._led_up.setText("\n".join([question.interruption, *[e.title for e in latest][::-1]]))

    def _show_objections(self) -> None:
        scene, volley = self.scene, self.volley
        objections = volley.objections if volley and not self._has_attacked else []
        allowed = bool(scene and scene.attack.setup.allow_anyway)
        if objections and self._objection is None:
            self._objection = Objection(lambda on: self.choose("Allow anyway", allow_anyway=on))
            self.box.insertWidget(self.box.indexOf(self._scroll) + 1, self._objection)
        if self._objection:
            self._objection.reason.setText(" ".join(objections[:3]))
            self._objection.allow.setChecked(allowed)
            show_if(self._objection, objections)
        self.loose_button.setEnabled(self._turn_is_over or bool(volley and (allowed or not objections)))
        text = "Loose"
        if self._turn_is_over:
            text = "Next turn"
        elif scene and volley:
            text = _action_name(scene) + (" again" if self.report and not scene.encounter_id else "")
            if volley.is_rushed:  # the cards may still show the last, better, shot
                chance = volley.arrows[0].chance
                text += ", rushed" + ("" if chance is None else f": {percent(chance)}")
        self.loose_button.key = "N" if self._turn_is_over else "L"
        self.loose_button.relabel(text)

    def _results_so_far(self) -> list[Result]:
        if self.scene and self.volley and self.dice_box.dice and not self.question.interruption:
            from archersheet.campaign.fight import volleys

            with suppress(Refusal, ChoiceWanted):
                return volleys.results_so_far(self.scene, self.dice_box.dice.replay())
        return []

    def _show_dice(self) -> None:
        box, scene = self.dice_box, self.scene
        report = None if box.dice else self.report
        if scene and report:
            self.cards.show_report(scene, report)
        else:
            results = self._results_so_far()
            thrown = []
            if box.dice and scene and self.volley and len(results) < len(self.volley.arrows):
                number = self.volley.arrows[len(results)].number + 1
                thrown = box.faces_for(f"to hit with {scene.attack.arm.noun} {number}")
            self.cards.show_plan(results, thrown)
            if results:
                self._reveal_soon(self.cards.shown[min(len(results), len(self.cards.shown) - 1)])
        self.aftermath.say("\n".join(report.notes) if report else "")
        self._share_room()
        show_if(self.overrule, report)
        self.status.setText(self._status())

    def _status(self) -> str:
        scene, volley, dice = self.scene, self.volley, self.dice_box.dice
        if dice and dice.typed:
            then = f", then {', '.join(dice.waiting)}" if dice.waiting else ""
            return f"Dice so far: {', '.join(map(str, dice.typed[-_TOLD:]))}{then}. Backspace takes one back."
        if scene is None or volley is None or self.question.interruption:
            return ""
        supply, status = scene.attack.supply, f"Takes {volley.timing}"
        if supply and not supply.uncounted:
            status += f"  ·  {counted(supply.quantity, scene.attack.arm.noun)} left"
        if self.report and not self._turn_is_over:
            names = dict.fromkeys(scene.targets[arrow.target].body.title for arrow in volley.arrows)
            status += f"  ·  next at {listed(names)}"
        return status

    def _share_room(self) -> None:
        width = self.width() - 2 * px(_MARGIN) - 2
        self.controls.fit_into(width)
        room = self.height() - px(_FOOTER + _MARGIN) - self.controls.geometry().top()
        room -= self.foot.minimumSize().height()
        room -= (
            self.controls.sizeHint().height() + self.targets.sizeHint().height() + self.advice.least_height()
        )
        has_strip = self.volley and self.volley.bands and not self.targets.is_folded
        show_if(self.strip, has_strip and self.height() >= px(_STRIP_FROM))
        if self.scene and not self.strip.isHidden():
            height = max(px(24 + 17 * max(2, len(self.scene.targets))), min(self.height() // 10, px(140)))
            self.strip.setFixedHeight(height)
            room -= height + px(5)
        spare = self.cards.fit_into(width, room)
        self.advice.fit_into(spare, self.cards.shown[0].fit.size if self.cards.shown else 12)

    def showEvent(self, event: QShowEvent) -> None:
        self._keys = self._keys or DigitKeys(self, self.digit_pressed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()
