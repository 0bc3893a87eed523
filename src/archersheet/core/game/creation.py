"""What shared code may ask of a game about making a character, and taking a purchase back."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar

from archersheet.core.game.catalogue import Catalogue
from archersheet.core.model.character import Character, LedgerEntry
from archersheet.core.model.content import Entry


class Creation[C: Character](ABC):
    """A game's way of making a character."""

    career_word: ClassVar[str]
    catalogue: Catalogue[C]

    @abstractmethod
    def blank(self, name: str, race: str = "") -> C:
        """With only what comes of the race, which may be one that no table has."""

    @abstractmethod
    def first_careers(self, race: str = "") -> list[Entry]: ...

    @abstractmethod
    def rolled(self, rng: Random, race: str, career: str) -> C:
        """A legal character. The race and the career are ids, or empty to be rolled too."""

    @abstractmethod
    def with_career(self, character: C, career_id: str) -> C: ...

    @abstractmethod
    def take_back(self, character: C, entry: LedgerEntry) -> C:
        """Remove what a purchase gave."""

    @abstractmethod
    def as_npc(self, character: C) -> C:
        """Without the points that set a hero apart, as a foe from the bestiary is."""

    def roll_character(self, rng: Random, race: str = "", career: str = "") -> C:
        """Either may be left to chance, or given by id or name."""
        race, career = (
            race and self.catalogue.named("races", race),
            career and self.catalogue.named(f"{self.career_word}s", career),
        )
        return self.rolled(rng, race, career)
