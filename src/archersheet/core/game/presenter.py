"""What shared code may ask of a game about a character in words."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from archersheet.core.model.character import Character

type Scores = tuple[tuple[str, str], ...]  # each with its short name
type Fact = tuple[str, str | Scores]  # a line of a card, with its name
SKILLS = "Skills"  # the name of a card's longest line


def in_words(scores: Scores) -> str:
    return ", ".join(map(" ".join, scores))


class Section(NamedTuple):
    """A table of a printed sheet."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int] = ()  # in percent; a table with these is set flush left
    strong: Collection[str] = ()  # the rows, by first cell, whose first line stands out
    # On paper: large figures; a body, with a column for each location; or left to `tallies`.
    drawn: Literal["", "figures", "armour", "tallies"] = ""


class TickBoxes(NamedTuple):
    """A row of boxes to pencil in."""

    name: str
    boxes: int
    used: int


class Presenter[C: Character](ABC):
    """Puts a game's character into words, for a card, paper or the clipboard."""

    @abstractmethod
    def describe(self, character: C) -> str: ...

    @abstractmethod
    def summary(self, character: C) -> dict[str, object]:
        """The row that `archersheet roll --json` prints."""

    @abstractmethod
    def sections(self, character: C) -> list[Section]: ...

    @abstractmethod
    def tallies(self, character: C) -> list[TickBoxes]:
        """Wounds first, then whatever else is spent in play, other than arrows and magic."""

    @abstractmethod
    def card(self, character: C) -> list[tuple[str, str]]:
        """What a GM needs at hand in a fight, other than figures, attacks and conditions."""

    @abstractmethod
    def figures(self, character: C) -> Scores:
        """The scores that head its card."""

    def overload(self, character: C) -> str:
        """What its load costs it, in a game that weighs one."""
        return ""

    def card_in_words(self, character: C) -> list[tuple[str, str]]:
        return [("Profile", in_words(self.figures(character))), *self.card(character)]

    @abstractmethod
    def profile_text(self, character: C) -> str:
        """The main numbers as plain text, for the clipboard."""
