"""What shared code may ask of a game about wounds as the sheet has them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.model.affairs import Care
from archersheet.core.model.character import Character


class Number(NamedTuple):
    """One of the few numbers that make a target."""

    key: str
    name: str
    value: int


class Health[C: Character](ABC):
    """A game's wounds, as a sheet has them."""

    @abstractmethod
    def target_numbers(self, character: C) -> list[Number]: ...

    @abstractmethod
    def with_number(self, character: C, key: str, value: int) -> C: ...

    def courage_left(self, character: C) -> int | None:
        """Points that may be spent on single arrows, in a game that has them."""
        return None

    def rested(self, character: C, courage: int) -> C:
        return character

    @abstractmethod
    def full_wounds(self, character: C) -> int: ...

    def text(self, character: C) -> str:
        return "dead" if character.dead else f"{self.wounds_left(character)}/{self.full_wounds(character)}"

    def told(self, character: C) -> str:
        """The same, to end a sentence."""
        if character.dead or not character.damage:
            return "is dead" if character.dead else "is unhurt"
        return f"has {self.wounds_left(character)} of {self.full_wounds(character)} wounds left"

    def locations(self) -> Sequence[str]:
        return ()

    def wounds_left(self, character: C) -> int:
        return max(0, self.full_wounds(character) - character.damage)

    def with_wounds_left(self, character: C, wounds: int) -> C:
        """Set by hand, so it also brings back the dead."""
        damage = max(0, self.full_wounds(character) - wounds)
        affairs = replace(character.affairs, care=Care())
        return replace(character, damage=damage, dead=character.dead and not wounds, affairs=affairs)

    def at_full_strength(self, character: C) -> C:
        return replace(character, damage=0, dead=False, conditions=())

    def healed(self, character: C, points: int) -> C:
        return self.with_wounds_left(character, self.wounds_left(character) + points) if points else character
