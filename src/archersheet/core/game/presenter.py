"""What shared code may ask of a game about a character in words."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, Generic, NamedTuple

from archersheet.core.model.character import C


class Section(NamedTuple):
    """A table of a printed sheet."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int] = ()  # in percent; a table with these is set flush left
    strong: Collection[str] = ()  # the rows, by first cell, whose first line stands out
    drawn: bool = False  # the PDF has a picture of its own for this


class Presenter(ABC, Generic[C]):
    @abstractmethod
    def describe(self, character: C) -> str: ...

    @abstractmethod
    def summary(self, character: C) -> dict[str, Any]:
        """The row that `archersheet roll --json` prints."""

    @abstractmethod
    def sections(self, character: C) -> list[Section]: ...

    @abstractmethod
    def card(self, character: C) -> list[tuple[str, str]]:
        """What a GM needs at hand in a fight, other than attacks and conditions."""

    @abstractmethod
    def profile_text(self, character: C) -> str:
        """The main numbers as plain text, for the clipboard."""
