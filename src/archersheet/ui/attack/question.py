"""The window's one open question, and the box for its dice. Only an answer or Escape ends it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.stage import Interrupted, Objection
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import ChoiceWanted, Dice, DieWanted, Owner
from archersheet.core.chance.table_dice import WhoRolls
from archersheet.ui.base.session import Play, Session
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.hurry import SteadyButton
from archersheet.ui.widgets.layout import Card, column, row
from archersheet.ui.widgets.text import Label, set_role, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.widgets.choice import ChoiceView

_WHO_ROLLS: dict[WhoRolls, tuple[str, str, str]] = {
    "app": ("App rolls", "The app rolls", "Every die that you do not type"),
    "players": (
        "Players roll",
        "Players roll their own",
        "Each hero's die is asked for; the app rolls for foes",
    ),
    "gm": ("I roll all", "I roll everything", "Every die is asked for, the foes' too"),
}


class Job(NamedTuple):
    """An action that may stop to ask."""

    label: str
    play: Play
    anyway: bool = False


class Question(QWidget):
    """Typed dice, and `starter`, begin the action that is on offer. `run` begins any other."""

    objected = Signal()
    turned = Signal()  # it has opened or closed over the page, or moved on

    def __init__(self, session: Session, starter: Button) -> None:
        super().__init__()
        self._session, session.question = session, self
        self._starter = starter
        self._offered: Job | None = None
        self._offered_to = ("", "")  # an encounter and a fighter
        self._job: Job | None = None  # begun, and not the one on offer
        self._objected: Job | None = None
        self._asked_of = session.campaign
        self._is_amending = self._was_open = False
        self._shown: object = None
        self.so_far: Campaign | None = None  # as far as the action has come; to be shown and never kept
        self.setAccessibleName("Dice and questions")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.dice_box = box = DiceBox(session.rng, self._edit, session.seats)
        box.setMinimumHeight(px(36))
        box.moved.connect(self._follow)
        box.prompted.connect(self._show_prompt)
        box.noticed.connect(session.notice)
        self.prompt = Label(size=12, wrap=True)
        self.who_rolls = MenuButton("", self.fill_who_rolls, "small", size=12)
        self._leave = Button("Take back", self.cancel, "small", size=12, key="Esc", hint="The whole action")
        self._roll = SteadyButton("Roll the rest", box.roll, hint="The app rolls the rest of these dice")
        self._roll.setMinimumSize(px(120), px(36))
        self._box = column(
            row((self.prompt, 1), self.who_rolls, self._leave), row(starter, self._roll, (box, 1)), spacing=4
        )
        self.setLayout(self._box)
        self._show()

    @cached_property
    def choice(self) -> ChoiceView:
        from archersheet.ui.widgets.choice import ChoiceView

        view = ChoiceView(self.dice_box)
        self._box.insertWidget(0, view)
        return view

    @cached_property
    def reason(self) -> Label:
        """Why the rules object to an action."""
        reason, card = Label(size=12, wrap=True), Card(role="warning", margin=5)
        allow = Button("Allow anyway", self._allow, "small", name="Allow this action anyway", size=12)
        card.add(
            row((reason, 1), column(allow, Button("Leave it", self.cancel, "small", size=12), spacing=3))
        )
        self._box.insertWidget(0, card)
        return reason

    # What others may ask

    @property
    def is_open(self) -> bool:
        return self.dice_box.dice is not None and not self.dice_box.is_acting

    @property
    def asked(self) -> Owner | None:
        return self.dice_box.owner if self.is_open else None

    @property
    def interruption(self) -> str:
        """The name of the action, if it is not simply that on offer asking for its own fighter's dice."""
        job, asked = self._job or self._offered, self.asked
        return job.label if job and asked and (self._job or asked.id != self._offered_to[1]) else ""

    def claim_attention(self) -> str:
        """If it is open, it takes the keys and says why all else must wait."""
        if asked := self.asked:
            self.take_keys()
            return f"{asked.name} is being asked. Answer the question first, or press Escape."
        return ""

    def bar_edits(self) -> None:
        if not self._is_amending and (reason := self.claim_attention()):
            raise Refusal(reason)

    @contextmanager
    def amending(self) -> Iterator[None]:
        """The attack on offer may be corrected half way, as by a modifier that was forgotten."""
        self._is_amending = self._job is None
        try:
            yield
        finally:
            self._is_amending = False

    def take_keys(self) -> None:
        if self.dice_box.choice and not self.dice_box.text():
            self.choice.take_keys()
        else:
            self.dice_box.setFocus()

    def take_digit(self, digit: int) -> None:
        if self.dice_box.choice:
            self.choice.take_digit(digit)
        else:
            self.dice_box.begin_with(str(digit))

    # Actions

    def offer(self, job: Job | None, actor: Owner | None, encounter_id: str) -> None:
        box, campaign = self.dice_box, self._session.campaign
        offered_to = encounter_id, actor.id if actor else ""
        if campaign is not self._asked_of and not (self._is_amending or box.is_acting):
            self._objected = None
            if self.is_open:  # the file was changed from outside
                self._session.notice.emit("The campaign has changed, so the question was taken back.")
                self.cancel()
        self._asked_of = campaign
        if self.is_open and offered_to != self._offered_to:  # it waits while a player looks at a sheet
            self._job = self._job or self._offered
        if not (self.is_open and self._job):
            if offered_to != self._offered_to and box.actor and not box.is_acting:
                box.put_aside(box.actor.name)
            self._offered, self._offered_to = job, offered_to
            box.expect(job and partial(job.play, campaign, anyway=False), actor, soon=True)
        self._show()

    def run(self, label: str, play: Play, *, anyway: bool = False) -> None:
        self.bar_edits()
        box, job = self.dice_box, Job(label, play, anyway)
        if box.text().strip() and not self._begins_with_typed_dice(job):
            box.setFocus()
            raise Refusal(f"The box holds {box.owner.name}'s dice. Enter uses them, and Escape clears them.")
        self._job = job
        box.go(asks=False, is_the_actors=False)

    def _begins_with_typed_dice(self, job: Job) -> bool:
        try:
            job.play(self._session.campaign, Dice(), anyway=True)
        except DieWanted as wanted:
            seats = self._session.seats()
            return seats.holder(wanted.owner) == seats.holder(self.dice_box.owner)
        except ChoiceWanted:
            pass
        return False

    def _allow(self) -> None:
        if job := self._objected:
            self.run(job.label, job.play, anyway=True)

    def _edit(self, dice: Dice) -> None:
        job, self.so_far, self._objected = self._job or self._offered, None, None
        if job is None:
            raise Refusal("There is nothing to roll for now.")
        try:
            self._session.edit(job.label, lambda campaign: job.play(campaign, dice, anyway=job.anyway))
        except Interrupted as stopped:
            self.so_far = stopped.so_far
            raise
        except Objection as objection:
            if self._job:
                self._objected = job
                self.reason.setText(str(objection))
                announce(self, str(objection))
                self.objected.emit()
            raise

    def cancel(self) -> None:
        self._objected = None
        self.dice_box.put_aside("that action")
        self.dice_box.cancel()

    def fill_who_rolls(self, menu: QMenu) -> None:
        def choose(who: WhoRolls) -> None:
            self._session.apply("Choose who rolls", lambda campaign: replace(campaign, who_rolls=who))

        for who, (_, name, hint) in _WHO_ROLLS.items():
            is_chosen = who == self._session.campaign.who_rolls
            menu_item(menu, name, partial(choose, who), checked=is_chosen, hint=hint)

    # Showing

    def _follow(self) -> None:
        box, is_open, was_open = self.dice_box, self.is_open, self._was_open
        self._was_open = is_open
        if not is_open:
            if self._job and box.problem:
                if not self._objected:
                    self._session.notice.emit(box.problem)
                box.problem = ""
            self._job = self.so_far = None
        shown = (self.asked, self.so_far) if self.interruption else None
        if shown or self._shown or (is_open and not self.isVisible()):
            self._shown = shown
            self.turned.emit()
        self._show()
        if is_open:
            self.take_keys()
            announce(self, box.problem or (box.choice.prompt if box.choice else box.prompt))
        elif was_open or self._offered_to[0]:
            self._rest_keys(was_open=was_open)

    def _rest_keys(self, *, was_open: bool) -> None:
        """Where Enter does nothing. Beside a sheet the box keeps them, since digits would pick targets."""
        box = self.dice_box
        if box.text():
            box.setFocus()
        elif (was_open or box.hasFocus()) and (self._offered_to[0] or not box.hasFocus()):
            self.setFocus()

    def _show(self) -> None:
        box, is_open = self.dice_box, self.is_open
        if box.choice or "choice" in vars(self):
            self.choice.follow()
        if "reason" in vars(self):
            show_if(self.reason.parentWidget() or self.reason, self._objected)
        if self._starter.hasFocus() and is_open:
            self.setFocus()  # or Qt would hand the keys to whatever comes next
        short, name, _ = _WHO_ROLLS[self._session.campaign.who_rolls]
        self.who_rolls.relabel(short, f"Who rolls: {name}")
        self._roll.setEnabled(not box.choice)
        for widget, wanted in (
            (self._starter, not is_open),
            (self.who_rolls, not is_open),
            (self._roll, is_open),
            (self._leave, is_open),
        ):
            show_if(widget, wanted)
        box.setReadOnly(not (is_open or self._offered))
        self._show_prompt()

    def _show_prompt(self) -> None:
        box = self.dice_box
        is_idle = not (box.dice or self._offered)
        self.prompt.setText(box.problem or ("" if is_idle else box.prompt))
        set_role(self.prompt, "bad" if box.problem else "" if box.dice or box.is_asked else "muted")
        if box.choice:
            takes_dice = any(each.rolls for each in box.choice.alternatives)
            hint = (
                ""
                if not takes_dice
                else "Type the dice, and Enter"
                if box.is_asked
                else "Ctrl+D to type them"
            )
        elif box.dice:
            hint = "Type it, or Enter rolls it" if box.wanted else ""
        else:
            hint = "" if is_idle else "Type it, and Enter" if box.is_asked else "or type your own"
        box.setPlaceholderText(hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "0":  # the other digits come by way of the panel
            self.dice_box.begin_with("0")
        else:
            super().keyPressEvent(event)
