"""Takes the player's own dice, one question at a time, or rolls them."""

import re
from collections.abc import Callable
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Choice, ChoiceWanted, Dice, DieWanted, typed_face
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.fields import is_for_the_window


class DiceBox(QLineEdit):
    """Runs an action again after each die, until it asks for no more and so takes effect."""

    moved = Signal()

    def __init__(self, rng: Random, action: Callable[[Dice], object]) -> None:
        super().__init__()
        self._rng, self._action = rng, action
        self.dice: Dice | None = None
        self.choice: Choice | None = None
        self.wanted: DieWanted | None = None
        self.problem = ""
        self._first: DieWanted | None = None
        self.setAccessibleName("Your own dice")
        self.setMaxLength(200)
        self.setAcceptDrops(False)

    def expect(self, first_roll: Callable[[Dice], object] | None) -> None:
        """Drop any dice typed so far. `first_roll` is tried with none, to learn which comes first."""
        self.dice = self.choice = self._first = None
        self.problem = ""
        try:
            if first_roll:
                first_roll(Dice())
        except DieWanted as wanted:
            self._first = wanted
        self._prompt(self._first)

    def _prompt(self, wanted: DieWanted | None) -> None:
        self.wanted = wanted
        text = f"d{wanted.sides} {wanted.purpose}" if wanted else "your dice"
        self.setPlaceholderText(text if self.dice else f"or type {text}")
        self.setAccessibleDescription(text)

    def roll(self, *, asks: bool = True) -> None:
        """Whatever has not been typed is rolled."""
        self.dice = self.dice or Dice()
        self.dice.asks, self.problem = asks, ""
        if self.choice and not asks:
            self._run()
        self._take()
        if self.dice and not (self.problem or self.text()):
            self.dice.rng = self._rng
            self._run()

    def pick(self, index: int) -> None:
        if self.dice:
            self.dice.pick(index)
            self._run()
            if self.dice:
                self._take()

    def cancel(self) -> None:
        self.dice = self.choice = None
        self.problem = ""
        self.clear()
        self._prompt(self._first)
        self.moved.emit()

    def _run(self) -> None:
        dice = self.dice or Dice()
        dice.rewind()
        self.choice, self.problem = None, ""
        try:
            self._action(dice)
        except DieWanted as wanted:
            self._prompt(wanted)
        except ChoiceWanted as wanted:
            self.choice = wanted.choice
        except Refusal as reason:
            self.dice, self.problem = None, str(reason)
            self._prompt(self._first)
        else:
            self.dice = None
            self._prompt(self._first)
        self.moved.emit()

    def _take(self) -> None:
        """Several dice may come at once. Those after a choice wait in the box."""
        words = re.findall(r"[^\s,;+]+", self.text())
        while words and self.wanted and not self.choice:
            sides = self.wanted.sides
            face = typed_face(words[0], sides)
            if not 1 <= face <= sides:
                self.problem = f"“{words[0]}” is not a face of a d{sides}. Type one die at a time."
                self.dice = self.dice if self.dice and self.dice.faces else None
                break
            del words[0]
            self.dice = self.dice or Dice(asks=True)
            self.dice.faces.append(face)
            self._run()
            if self.dice is None:
                words = []
        self.setText(" ".join(words) if self.wanted else "")
        self.selectAll()
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if is_for_the_window(self, event, letters=True):
            return
        if key in ENTER_KEYS and (self.text().strip() or self.dice):
            self._take()
        elif key == Qt.Key.Key_Escape and (self.text() or self.dice):
            self.cancel()
        elif key == Qt.Key.Key_Backspace and not self.text() and self.dice and not event.isAutoRepeat():
            self._take_back(self.dice)
        else:
            super().keyPressEvent(event)

    def _take_back(self, dice: Dice) -> None:
        dice.take_back()
        if dice.faces:
            self._run()
        else:
            self.cancel()
