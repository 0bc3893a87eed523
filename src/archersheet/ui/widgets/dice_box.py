"""Takes the player's own dice, one question at a time, or rolls them. No die is dropped in silence."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random

from PySide6.QtCore import QMetaMethod, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QToolTip

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Choice, ChoiceWanted, Dice, DieWanted, Owner, typed_face
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.fields import is_for_the_window
from archersheet.ui.widgets.line_field import LineField
from archersheet.ui.widgets.text import as_tooltip

type Roll = Callable[[Dice], object]
_Answered = tuple[tuple[object, ...], int]


class _Questioned(Dice):
    """Remembers what each die and pick answered. Those of `earlier` are reused while the questions match."""

    def __init__(self, earlier: Sequence[_Answered] = ()) -> None:
        super().__init__(asks=True)
        self.earlier = list(earlier)

    def rewind(self) -> None:
        super().rewind()
        self.answered: list[_Answered] = []

    def _reuse(self, question: tuple[object, ...], give: Callable[[int], object]) -> None:
        if self.earlier and self.earlier[0][0] == question:
            give(self.earlier.pop(0)[1])

    def roll(self, owner: Owner, sides: int, purpose: str) -> int:
        self._reuse((sides, purpose), self.faces.append)
        self.answered.append(((sides, purpose), super().roll(owner, sides, purpose)))
        return self.answered[-1][1]

    def choose(self, choice: Choice) -> int:
        question = (choice.prompt, [each.location for each in choice.alternatives])
        self._reuse(question, self.pick)
        self.answered.append((question, super().choose(choice)))
        return self.answered[-1][1]


def _dice(faces: Iterable[object]) -> str:
    return listed(map(str, faces))


class DiceBox(LineField):
    """Runs an action again after each die, until it asks for no more and so takes effect."""

    moved = Signal()
    noticed = Signal(str)  # dice that were not used; if nobody listens, the box shows it itself
    problem: str = ""  # about the last try, so it does not bar a dialog's next
    bars_dialogs = False

    def __init__(self, rng: Random, action: Roll) -> None:
        super().__init__("Your own dice")
        self._rng, self._action = rng, action
        self.dice: _Questioned | None = None
        self.choice: Choice | None = None
        self.wanted: DieWanted | None = None
        self._trial: Roll | None = None
        self.is_acting = self._rolls_the_rest = False
        self._later = QTimer(self, singleShot=True, interval=30)
        self._later.timeout.connect(lambda: None if self.dice else self._start_over())
        self._prompt()
        self.textEdited.connect(lambda: setattr(self, "problem", ""))

    def expect(self, trial: Roll | None, *, soon: bool = False) -> None:
        """`trial` asks for the same dice as the action, but changes nothing.

        Dice already typed are kept for as long as each still answers the same question. With
        `soon`, the first die is named only after the next frame, since the trial may be slow to load.
        """
        self._trial, self.problem = trial, ""
        if self.is_acting:
            return
        if soon and not self.dice:
            self.wanted = None
            self._later.start()
            return
        old, self.dice = self.dice, None
        if old and trial:
            kept = _Questioned(old.answered)
            self._try(kept)
            kept.earlier = []
            self.dice = kept if kept.faces else None
        if self.dice is None:
            self._start_over()
        self._prompt()
        if old and (lost := old.faces[len(self.dice.faces) if self.dice else 0 :]):
            self._notice(f"The roll has changed, so your dice were put aside: {_dice(lost)}.")

    def put_aside(self, whose: str) -> None:
        """For when another takes the dice. Text that was never entered goes too."""
        if lost := [*(self.dice.faces if self.dice else ()), *self._words()]:
            self._notice(f"The dice for {whose} were not used: {_dice(lost)}.")
        self.dice = self.choice = None
        self.clear()

    def roll(self, *, asks: bool = True) -> None:
        """Whatever has not been typed is rolled."""
        self.dice = self.dice or _Questioned()
        self.dice.asks, self.problem, self._rolls_the_rest = asks, "", True
        if self.choice or not self.wanted:
            self._run()
        self._go_on()

    def pick(self, index: int) -> None:
        if self.dice and self.choice:
            self.dice.pick(index)
            self._run()
            self._go_on()

    def cancel(self) -> None:
        self.problem = ""
        self.clear()
        self._start_over()
        self.moved.emit()

    def faces_for(self, purpose: str) -> list[int]:
        """The dice of a throw whose purposes all start so, once it is complete."""
        if self.dice is None or (self.wanted and self.wanted.purpose.startswith(purpose)):
            return []
        return [face for question, face in self.dice.answered if str(question[1]).startswith(purpose)]

    def _words(self) -> list[str]:
        return re.findall(r"[^\s,;+]+", self.text())

    def _notice(self, text: str) -> None:
        if self.isSignalConnected(QMetaMethod.fromSignal(self.noticed)):
            self.noticed.emit(text)
        else:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), as_tooltip(text), self)

    def _start_over(self) -> None:
        self.dice, self._rolls_the_rest = None, False
        self._try(Dice())
        self.choice = None
        self._prompt()

    def _try(self, dice: Dice) -> None:
        self.choice = self.wanted = None
        try:
            if self._trial:
                self._trial(dice)
        except DieWanted as wanted:
            self.wanted = wanted
        except ChoiceWanted as wanted:
            self.choice = wanted.choice
        except Refusal:
            pass  # the action gives the reason, when it is tried

    def _prompt(self) -> None:
        text = f"d{self.wanted.sides} {self.wanted.purpose}" if self.wanted else "own dice"
        if self.choice:
            text = "Choose first"
        elif self.dice:
            text = f"Now the {text}" if self.wanted else "No more dice are needed: press Enter"
        else:
            text = f"or type your {text}"
        self.setPlaceholderText(text)
        self.setAccessibleDescription(text)

    def _run(self) -> None:
        dice = self.dice = self.dice or _Questioned()
        if self._rolls_the_rest and not self._words():
            dice.rng = self._rng
        dice.rewind()
        self.choice, self.wanted, self.problem, self.is_acting = None, None, "", True
        try:
            self._action(dice)
        except DieWanted as wanted:
            self.wanted = wanted
        except ChoiceWanted as wanted:
            self.choice = wanted.choice
        except Refusal as reason:
            self.problem = str(reason)
            if not dice.rng:  # what was typed goes back into the box
                self.setText(" ".join([*map(str, dice.faces), *self._words()]))
            self._start_over()
        else:
            self._start_over()
            if surplus := self._words():
                self._notice(f"The roll was complete without the rest of your dice: {_dice(surplus)}.")
                self.clear()
        finally:
            self.is_acting = False
        self._prompt()
        self.moved.emit()

    def _go_on(self) -> None:
        """Several dice may come at once. Those after a choice wait in the box."""
        while self.dice and self.wanted and (words := self._words()):
            sides = self.wanted.sides
            face = typed_face(words[0], sides) if len(words[0]) < 4 else 0
            if not 1 <= face <= sides:
                self.problem = f"“{words[0][:20]}” is not a face of a d{sides}. Type one die at a time."
                self._rolls_the_rest = False
                if not (self.dice.faces or self.dice.picks):
                    self._start_over()
                break
            self.setText(" ".join(words[1:]))
            self.dice.faces.append(face)
            self._run()
        if self.dice and self.wanted and self._rolls_the_rest:
            self._run()
        if self.problem and (words := self._words()):  # typing replaces the wrong one, and no others
            self.setSelection(self.text().index(words[0]), len(words[0]))
        self.moved.emit()

    def _enter(self) -> None:
        self.problem, self._rolls_the_rest = "", False
        self.dice = self.dice or _Questioned()
        if self.choice:
            self.pick(self.choice.best)
            return
        if not self.wanted:
            self._run()
        self._go_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if is_for_the_window(self, event, letters=True):
            return
        if key in ENTER_KEYS and (self.text().strip() or self.dice):
            self._enter()
        elif key == Qt.Key.Key_Escape and (self.text() or self.dice):
            self.cancel()
        elif key == Qt.Key.Key_Backspace and not self.text() and self.dice and not event.isAutoRepeat():
            self._take_back(self.dice)
        else:
            super().keyPressEvent(event)

    def _take_back(self, dice: Dice) -> None:
        dice.take_back()
        dice.rng, self._rolls_the_rest = None, False
        if dice.faces:
            self._run()
        else:
            self.cancel()
