"""The open campaign, and the one way to change it."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from archersheet.campaign.document import Campaign, Edit, game_of
from archersheet.campaign.limits import applied
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.table_dice import Seats
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.base.looks import Looks

UNDO_STEPS = 200
_MERGE_SECONDS = 2.0


class _Snapshot(QUndoCommand):
    def __init__(self, session: Session, label: str, after: Campaign, merge: str) -> None:
        super().__init__(label.replace("\n", " "))
        self.session, self.before, self.after = session, session.campaign, after
        self.merge, self.time = merge, time.monotonic()

    def redo(self) -> None:
        self.session.campaign = self.after

    def undo(self) -> None:
        self.session.campaign = self.before

    def id(self) -> int:
        return 1 if self.merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        """A run of keys in one field, or one drag, is one step."""
        if (
            not isinstance(other, _Snapshot)
            or other.merge != self.merge
            or other.time - self.time > _MERGE_SECONDS
        ):
            return False
        self.after, self.time = other.after, other.time
        return True


class Play(Protocol):
    """An edit that may need dice, answers or the GM's leave."""

    def __call__(self, campaign: Campaign, dice: Dice, /, *, anyway: bool) -> Campaign: ...


class Asker(Protocol):
    """Holds an action that has stopped half way to ask something. Any other edit would throw that away."""

    def bar_edits(self) -> None:
        """Raises a Refusal while a question is open."""

    def run(self, label: str, play: Play) -> None: ...


class Session(QObject):
    """The open campaign, with its undo history. Every edit goes through here."""

    changed = Signal()
    notice = Signal(str)

    def __init__(self, campaign: Campaign, path: Path, looks: Looks) -> None:
        super().__init__()
        self.campaign, self.path, self.looks = campaign, path, looks
        self.rng = Random()
        self.unfinished: Callable[[], object] | None = None  # goes on making a character left half way
        self.question: Asker | None = None
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)

    @property
    def game(self) -> Game[Character]:
        return game_of(self.campaign)

    @property
    def states(self) -> list[Campaign]:
        """The campaign as it is, and as undo and redo could make it."""
        steps = map(self.history.command, range(self.history.count()))
        snapshots = [step for step in steps if isinstance(step, _Snapshot)]
        return [self.campaign, *(state for step in snapshots for state in (step.before, step.after))]

    def dice(self) -> Dice:
        """They ask no one. An edit that may roll for a hero goes through `play` instead."""
        return Dice(rng=self.rng)

    def seats(self) -> Seats:
        heroes = (each.id for each in self.campaign.characters if each.attendance == "present")
        return Seats(self.campaign.who_rolls, frozenset(heroes))

    def play(self, label: str, play: Play) -> None:
        """Like `apply`, but whatever it needs is asked for in the window."""
        assert self.question, "only a window has anyone to ask"
        try:
            self.question.run(label, play)
        except Refusal as reason:
            self.notice.emit(str(reason))

    def edit(self, label: str, edit: Edit, merge: str = "") -> None:
        """For a dialog, which shows a refusal itself. If the edit raises, nothing has changed."""
        if self.question:
            self.question.bar_edits()
        after = applied(self.campaign, edit)
        if after is not self.campaign:
            self.replace(label, after, merge)

    def replace(self, label: str, campaign: Campaign, merge: str = "") -> None:
        """Take a campaign that is known to be sound, such as one just loaded, as a step to undo."""
        self.history.push(_Snapshot(self, label, campaign, merge))
        self.changed.emit()

    def apply(self, label: str, edit: Edit, merge: str = "") -> bool:
        """For a control in the window, where a refusal becomes a notice."""
        try:
            self.edit(label, edit, merge)
        except Refusal as reason:
            self.notice.emit(str(reason))
            return False
        return True

    def undo(self) -> None:
        if self.history.canUndo():
            label = self.history.undoText()
            self.history.undo()
            self.changed.emit()
            self.notice.emit(f"Undone: {label}")

    def redo(self) -> None:
        if self.history.canRedo():
            self.history.redo()
            self.changed.emit()
            self.notice.emit(f"Redone: {self.history.undoText()}")
