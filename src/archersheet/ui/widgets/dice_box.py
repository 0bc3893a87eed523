"""Takes people's own dice, one question at a time, or rolls them. No typed die is dropped in silence."""

import re
from collections.abc import Callable, Iterable
from random import Random

from PySide6.QtCore import QMetaMethod, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QToolTip

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import GM, Choice, ChoiceWanted, Dice, DieWanted, Owner
from archersheet.core.chance.table_dice import Seats, TableDice
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.fields import is_for_the_window
from archersheet.ui.widgets.hurry import is_doubled, note_answer
from archersheet.ui.widgets.line_field import LineField
from archersheet.ui.widgets.text import as_tooltip

type Roll = Callable[[Dice], object]


def _dice(faces: Iterable[object]) -> str:
    return listed(map(str, faces))


class DiceBox(LineField):
    """Runs an action again after each answer, until it asks for no more and so takes effect."""

    moved = Signal()
    prompted = Signal()
    noticed = Signal(str)  # dice that were not used; if nobody listens, the box shows it itself
    problem: str = ""  # about the last try, so it does not bar a dialog's next
    bars_dialogs = False

    def __init__(self, rng: Random, action: Roll, seats: Callable[[], Seats] = Seats) -> None:
        super().__init__("Your own dice")
        self._rng, self._action, self.seats = rng, action, seats
        self.dice: TableDice | None = None  # while an action is half made
        self.choice: Choice | None = None
        self.marked = 0  # the answer that Enter gives
        self.wanted: DieWanted | None = None
        self.actor: Owner | None = None
        self._trial: Roll | None = None
        self.is_acting = self._is_slow = False
        self._later = QTimer(self, singleShot=True, interval=30)
        self._later.timeout.connect(lambda: None if self.dice else self._name_first_die())
        self._prompt()
        self.textEdited.connect(lambda: setattr(self, "problem", ""))

    @property
    def owner(self) -> Owner:
        """Whose dice are typed now."""
        asked = self.choice or self.wanted
        return asked.owner if asked else self.actor or GM

    @property
    def is_asked(self) -> bool:
        """Whether the app would leave these dice to a person."""
        return self.seats().asks(self.owner)

    @property
    def prompt(self) -> str:
        if self.wanted:
            return self.wanted.asked
        if self.dice and not self.choice:
            return "No more dice are needed: press Enter"
        return f"{self.owner.name}'s own dice" if self.owner.id else "Your own dice"

    def expect(self, trial: Roll | None, actor: Owner | None = None, *, soon: bool = False) -> None:
        """`trial` asks for the same dice as the action, but changes nothing. The `actor` types first.

        Dice already typed are kept for as long as each still answers the same question. With
        `soon`, the first die is named only after the next frame, since the trial may be slow to load.
        """
        self._trial, self.actor, self._is_slow = trial, actor, soon
        if self.is_acting:
            return
        old, lost = self.dice, []
        if old and trial:
            self.dice = kept = old.again()
            self._try(kept)
            lost, kept.earlier = [each.value for each in kept.earlier if each.is_typed], []
            self._prompt()
        else:
            self.problem, lost = "", old.typed if old else []
            self._start_over()
        if lost:
            self._notice(f"The roll has changed, so your dice were put aside: {_dice(lost)}.")

    def put_aside(self, whose: str) -> None:
        """Text that was never entered goes too."""
        if lost := self._all_typed():
            self._notice(f"The dice for {whose} were not used: {_dice(lost)}.")
        self.dice = self.choice = None
        self.clear()

    def go(self, *, asks: bool = True, is_the_actors: bool = True) -> None:
        """What has not been typed is rolled, unless it is for a person to roll."""
        owner, is_asked, dice = self.owner, self.is_asked, self._take_text()
        dice.asks = asks or (is_asked and is_the_actors)
        dice.actor = dice.actor if is_the_actors else None
        dice.leave_to_app(() if is_asked else [owner])
        self._run(dice)

    def roll(self) -> None:
        """The rest of this owner's dice, whoever would have rolled them."""
        owner, dice = self.owner, self._take_text()
        dice.leave_to_app([owner])
        self._run(dice)

    def pick(self, index: int) -> None:
        if self.dice and self.choice:
            dice = self._take_text()
            dice.pick(index)
            self._run(dice)

    def begin_with(self, digit: str) -> None:
        """For a digit that was typed while the keys were elsewhere."""
        self.setFocus()
        self.insert(digit)

    def cancel(self) -> None:
        self.problem = ""
        self.clear()
        self._start_over()
        self.moved.emit()

    def faces_for(self, purpose: str) -> list[int]:
        """The dice of a throw whose purposes all start so, once it is complete."""
        if self.dice is None or (self.wanted and self.wanted.purpose.startswith(purpose)):
            return []
        return [each.value for each in self.dice.answered if str(each.question[-1]).startswith(purpose)]

    def _words(self) -> list[str]:
        return re.findall(r"[^\s,;+]+", self.text())

    def _all_typed(self) -> list[str]:
        entered = [*map(str, self.dice.typed), *self.dice.waiting] if self.dice else []
        return entered + self._words()

    def _take_text(self) -> TableDice:
        dice = self.dice = self.dice or TableDice(self._rng, self.seats(), self.actor)
        if words := self._words():
            dice.give(self.owner, words)
        self.clear()
        return dice

    def _notice(self, text: str) -> None:
        if self.isSignalConnected(QMetaMethod.fromSignal(self.noticed)):
            self.noticed.emit(text)
        else:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), as_tooltip(text), self)

    def _start_over(self) -> None:
        self.dice = self.choice = self.wanted = None
        if self._is_slow:
            self._later.start()
            self._prompt()
        else:
            self._name_first_die()

    def _name_first_die(self) -> None:
        dice = Dice()
        if self.actor:  # whose target may dodge first
            dice = TableDice(Random(0), self.seats())
            dice.actor = self.actor
            dice.give(self.actor, ())
        self._try(dice)
        self.choice = None
        self._prompt()

    def _try(self, dice: Dice) -> None:
        try:
            self._attempt(self._trial or id, dice)
        except Refusal:
            return  # the action gives the reason, when it is tried

    def _attempt(self, action: Roll, dice: Dice) -> None:
        self.choice = self.wanted = None
        try:
            action(dice)
        except DieWanted as wanted:
            self.wanted = wanted
        except ChoiceWanted as wanted:
            self.choice, self.marked = wanted.choice, wanted.choice.best

    def _prompt(self) -> None:
        self.setPlaceholderText(self.prompt)
        self.setAccessibleDescription(self.prompt)
        self.prompted.emit()

    def _run(self, dice: TableDice) -> None:
        dice.rewind()
        self.problem, self.is_acting = "", True
        try:
            self._attempt(self._action, dice)
        except Refusal as reason:
            self.problem = str(reason)
            self.setText(" ".join(self._all_typed()))
            self._start_over()
        else:
            self._go_on(dice)
        finally:
            self.is_acting = False
        self._prompt()
        self.moved.emit()

    def _go_on(self, dice: TableDice) -> None:
        if not (self.wanted or self.choice):
            dice.lapsed += dice.waiting
            self._start_over()
        elif self.wanted and (words := dice.ahead.get(dice.seats.holder(self.wanted.owner))):
            self.problem = (
                f"“{words[0][:20]}” is not a face of a d{self.wanted.sides}. Type one die at a time."
            )
            self.setText(" ".join(words))
            self.setSelection(0, len(words[0]))  # typing replaces the wrong one, and no others
            words.clear()
        if dice.lapsed:
            self._notice(f"The roll was complete without the rest of your dice: {_dice(dice.lapsed)}.")
            dice.lapsed = []

    def _enter(self) -> None:
        if self.choice:
            self.pick(self.marked)
            return
        is_empty, dice = not self._words(), self._take_text()
        if is_empty and self.wanted:
            dice.roll_just(self.wanted)
        self._run(dice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_enter = event.key(), event.key() in ENTER_KEYS
        if is_for_the_window(self, event, letters=True) or (
            is_enter and not self.text() and is_doubled(event)
        ):
            return
        if is_enter and (self._words() or self.dice or (self.wanted and self.is_asked)):
            note_answer(event)
            self._enter()
        elif key == Qt.Key.Key_Escape and (self.text() or self.dice):
            self.cancel()
        elif key == Qt.Key.Key_Backspace and not self.text() and self.dice and not event.isAutoRepeat():
            self.dice.take_back()
            self._run(self.dice)
        else:
            super().keyPressEvent(event)
