"""What the paste dialog may ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from archersheet.core.base.records import HIGHEST_SCORE, LONGEST_NAME, Refusal
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry


class Draft(NamedTuple):
    """One block as it was read. All of it is text, so that any of it can be corrected."""

    name: str
    cells: Mapping[str, str]  # by score; one that is no whole number is still to settle
    lists: Mapping[str, tuple[str, ...]]  # by title, such as "Skills"
    notes: str = ""
    is_scheme: bool = False
    is_hero: bool = False  # more likely a player's character than a foe
    has_points: bool = False  # the text gave its Courage or the like
    rest: Character | None = None  # whatever else the text gave

    def number(self, key: str) -> int | None:
        text = self.cells.get(key, "").strip().removeprefix("+" if self.is_scheme else "")
        return int(text) if text.isdecimal() and len(text) < 9 and int(text) <= HIGHEST_SCORE else None


class Reading(NamedTuple):
    drafts: list[Draft]
    problems: list[str]  # one for each block that could not be read


class Reader(ABC):
    scores: ClassVar[Mapping[str, str]]  # each key's column heading
    lists: ClassVar[tuple[str, ...]]
    hint: ClassVar[str]
    caveat: ClassVar[str] = ""  # what a foe's record has no place for

    @abstractmethod
    def read(self, text: str) -> Reading:
        """Refuses a text in which nothing can be read."""

    @abstractmethod
    def understood(self, title: str, entry: str) -> str:
        """What an entry of a list will become; empty if it is only kept as written."""

    @abstractmethod
    def character(self, draft: Draft, onto: Character | None = None) -> Character:
        """A new one, or `onto` with the draft's scores and with what it lacks of the draft's lists."""

    @abstractmethod
    def foe(self, draft: Draft, record_id: str) -> Entry: ...

    @abstractmethod
    def fighter(self, draft: Draft) -> Character:
        """The foe itself, for an encounter."""

    def career(self, draft: Draft) -> dict[str, object]:
        """The fields of a career, from a scheme."""
        raise Refusal("This game has no advance schemes.")

    def settled(self, draft: Draft, *, partly: bool = False) -> dict[str, int]:
        """The scores as numbers. With `partly`, the empty cells are left out."""
        if len(draft.name) > LONGEST_NAME:
            raise Refusal(f"The name “{draft.name[:30]}…” is longer than {LONGEST_NAME} letters.")
        numbers = {}
        for key, heading in self.scores.items():
            if (number := draft.number(key)) is not None:
                numbers[key] = number
            elif not partly or draft.cells.get(key, "").strip():
                raise Refusal(
                    f"{draft.name or 'Unnamed'}: {heading} still needs a number from 0 to {HIGHEST_SCORE}."
                )
        return numbers
