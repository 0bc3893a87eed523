"""Runs an action of the fight, and asks in place for whatever it needs: a die, a parry, or the GM's leave."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from archersheet.campaign.fight.stage import Interrupted, Objection
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice, DieWanted
from archersheet.ui.base.session import Session
from archersheet.ui.encounter.host import Play
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.choice import ChoiceView
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.layout import Card, column, row
from archersheet.ui.widgets.text import Label, show_if


class Questions(QWidget):
    finished = Signal()
    paused = Signal(object)  # the campaign as far as the action has come, or None once that is dropped

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, session.question = session, self
        self.asks_for_dice = False
        self._job: tuple[str, Play, bool] | None = None
        self._again: Callable[[], None] = lambda: None
        self._asked_of = session.campaign
        self._is_editing = self.is_paused = False
        self.dice_box = DiceBox(session.rng, self._edit)
        self.dice_box.setAccessibleName("Dice for this action")
        self.dice_box.moved.connect(self._follow)
        self.dice_box.noticed.connect(session.notice)
        self.choice = ChoiceView(self.dice_box.pick, self.cancel)
        self.prompt = Label(bold=True, wrap=True)
        self._dice = Card(role="inset", margin=6)
        roll = Button("Roll the rest", partial(self.dice_box.roll, asks=False))
        self._dice.add(self.prompt, row((self.dice_box, 1), roll, Button("Cancel", self.cancel)))
        self.reason = Label(size=12, wrap=True)
        self._objection = Card(role="warning", margin=5)
        allow = Button(
            "Allow anyway", lambda: self._again(), "small", name="Allow this action anyway", size=12
        )
        self._objection.add(row((self.reason, 1), allow, Button("Leave it", self.cancel, "small", size=12)))
        self.setLayout(column(self._objection, self.choice, self._dice, spacing=4))
        self._show()

    @property
    def is_waiting(self) -> bool:
        return self._job is not None

    def bar_edits(self) -> None:
        if self._job and self.isVisible() and not self._is_editing:
            self.take_keys()
            raise Refusal("Answer the question under the map first, or press Escape there.")

    def undo(self) -> bool:
        is_open = self.is_waiting and self.isVisible()
        if is_open:
            self.drop()
        return is_open

    def drop(self) -> None:
        """Like Escape, for a user who may not expect it."""
        job = self._job
        self.cancel()
        if job:
            self._session.notice.emit(f"“{job[0]}” was taken back, since its question was not answered.")

    def run(self, label: str, play: Play, typed: str = "", *, anyway: bool = False) -> None:
        """`typed` dice come first. Nothing starts while a question is open, or its dice would be lost."""
        box = self.dice_box
        self.bar_edits()
        self._job, self._asked_of = (label, play, anyway), self._session.campaign
        self._again = partial(self.run, label, play, typed, anyway=True)
        self.reason.setText("")
        if self.asks_for_dice:
            box.expect(lambda dice: play(self._session.campaign, dice, anyway=anyway) if self._job else None)
        else:  # a trial would only name the first die, at the cost of playing twice
            box.expect(None)
        box.setText(typed)
        if self.asks_for_dice and box.wanted and not typed:
            self._show()
            self.take_keys()
        else:
            box.roll(asks=False)

    def _edit(self, dice: Dice) -> None:
        if self._job is None:
            return
        label, play, anyway = self._job
        self._is_editing = True
        try:
            self._session.edit(label, lambda campaign: play(campaign, dice, anyway=anyway))
        except Interrupted as question:
            self.is_paused = True
            self.paused.emit(question.so_far)
            raise
        except DieWanted:
            raise
        except Objection as objection:
            self.reason.setText(str(objection))
            announce(self, str(objection))
        except Refusal as reason:
            self._session.notice.emit(str(reason))
        finally:
            self._is_editing = False
        self._job = None

    def cancel(self) -> None:
        was_open = self._job or self.reason.text()
        self._job = None
        self.reason.setText("")
        if was_open:
            self.dice_box.put_aside("that action")
            self.dice_box.cancel()

    def refresh(self) -> None:
        """A question about a campaign that has changed since is no longer the right one."""
        if self._session.campaign is not self._asked_of and not self._is_editing:
            self.drop()

    def _follow(self) -> None:
        box = self.dice_box
        if self._job and not (box.dice or box.problem or box.text()):  # Escape in the box
            self._job = None
        if self.is_paused and not self._job:
            self.is_paused = False
            self.paused.emit(None)
        was_asking = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._show()
        if self._job:
            self.take_keys()
        elif was_asking:
            self.finished.emit()

    def take_keys(self) -> None:
        if choice := self.dice_box.choice:
            self.choice.buttons[choice.best].setFocus()
        else:
            self.dice_box.setFocus()

    def _show(self) -> None:
        box, job = self.dice_box, self._job
        show_if(self, job or self.reason.text())
        show_if(self._objection, self.reason.text())
        show_if(self._dice, job and not box.choice)
        self.choice.show_choice(box.choice if job else None)
        if job and box.wanted:
            self.prompt.setText(box.problem or f"{job[0]}: roll a d{box.wanted.sides} {box.wanted.purpose}.")
