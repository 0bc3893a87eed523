"""What the engine asks of a game about casting: what it costs, and whether it works."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import ClassVar, NamedTuple

from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import Character
from archersheet.core.model.magic import Spell


class Casting[C: Character](NamedTuple):
    caster: C
    worked: bool
    story: str


class Prospect(NamedTuple):
    """What casting would take, before any die is rolled."""

    cost: str
    chance: float
    working: str
    objection: str = ""


class CastingRules[C: Character](ABC):
    """A caster's drain is what casting has cost so far: magic points spent, or the level of weariness."""

    drain_hinders: ClassVar[bool] = False  # it changes the caster's other rolls
    needs_calm: ClassVar[bool] = False  # no one casts in melee, or wards off a blow while casting
    touch_test: ClassVar[str] = ""  # to lay a hand on an enemy
    spells: Mapping[str, Spell]

    def known(self, character: C) -> list[Spell]:
        return [self.spells[key] for key in character.affairs.spells if key in self.spells]

    def level(self, character: C) -> int:
        return max([1, *(each.level for each in self.known(character))])

    @abstractmethod
    def drain(self, character: C) -> int: ...

    @abstractmethod
    def drained(self, character: C, drain: int) -> C: ...

    @abstractmethod
    def prospect(self, character: C, spell: Spell, claimed: Collection[str] = ()) -> Prospect:
        """`claimed` has those of the caster's toggles that are on."""

    @abstractmethod
    def cast(self, character: C, spell: Spell, dice: Dice, claimed: Collection[str] = ()) -> Casting[C]:
        """The caster's part alone: the cost and the test."""
