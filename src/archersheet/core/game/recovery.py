"""What shared code may ask of a game about rest and treatment."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import HIGHEST_COUNT
from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import Attempt
from archersheet.core.model.affairs import Care
from archersheet.core.model.character import Character
from archersheet.core.model.spans import DAY


class HealingRate(NamedTuple):
    """How fast rest mends someone."""

    daily: float
    why: str


class Treatment(NamedTuple):
    id: str
    name: str
    attempt: Attempt
    gist: str
    objection: str = ""
    is_quick: bool = False  # enough to be given in a fight


def care_of(character: Character) -> Care:
    care = character.affairs.care
    return care if care.damage == character.damage else Care(character.damage)


def with_care[C: Character](character: C, care: Care) -> C:
    """For the wounds as they now stand."""
    care = replace(care, damage=character.damage, rested=min(care.rested, HIGHEST_COUNT))
    return replace(character, affairs=replace(character.affairs, care=care if character.damage else Care()))


def mended[C: Character](character: C, wounds: int, full: int) -> C:
    """Less some damage, with what has been done for the rest of it. None past the last wound is owed."""
    damage = max(0, min(character.damage, full) - wounds)
    return with_care(replace(character, damage=damage), care_of(character))


class Recovery[C: Character](ABC):
    """A game's treatment and rest."""

    round_seconds: int
    beds: ClassVar[tuple[str, ...]]  # the goods that lodge one person for a night

    @abstractmethod
    def for_hire(self) -> tuple[C, int]:
        """The healer whom a town offers, and the fee for one patient."""

    @abstractmethod
    def pace(self, character: C) -> HealingRate: ...

    @abstractmethod
    def refreshed(self, character: C, minutes: int) -> tuple[C, list[str]]:
        """With the points that so much rest gives back, and words for each."""

    def rest_tests(self, character: C, minutes: int, dice: Dice) -> tuple[int, list[str]]:
        """Wounds mended by any tests that fall in so much more rest."""
        return 0, []

    @abstractmethod
    def treatments(self, healer: C, patient: C) -> list[Treatment]:
        """The most fitting first."""

    @abstractmethod
    def treat(
        self, healer: C, patient: C, treatment_id: str, dice: Dice, *, passed: bool
    ) -> tuple[C, str]: ...

    def mends(self, character: C, minutes: int) -> int:
        """What the tables give for so much more rest. Short rests add up to days."""
        so_far, daily = care_of(character).rested, self.pace(character).daily
        return min(character.damage, int((so_far + minutes) // DAY * daily) - int(so_far // DAY * daily))
