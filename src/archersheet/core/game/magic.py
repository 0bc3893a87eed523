"""What shared code may ask of a game about spells."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import ClassVar, NamedTuple

from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import Toggle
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
    toggles: tuple[Toggle, ...] = ()


class Exercise(NamedTuple):
    """Something other than casting that a caster may do, such as meditating."""

    id: str
    name: str
    gist: str
    objection: str = ""


class Magic[C: Character](ABC):
    cost_name: ClassVar[str]
    usual_cost: int
    spells: Mapping[str, Spell]

    def known(self, character: C) -> list[Spell]:
        return [self.spells[key] for key in character.affairs.spells if key in self.spells]

    @abstractmethod
    def prospect(self, character: C, spell: Spell, claimed: Collection[str] = ()) -> Prospect:
        """`claimed` has those of its toggles that are on."""

    @abstractmethod
    def cast(self, character: C, spell: Spell, dice: Dice, claimed: Collection[str] = ()) -> Casting[C]:
        """The caster's part alone: the spell's effects are for whoever knows its targets."""

    def points(self, character: C) -> tuple[int, int] | None:
        """Magic points now and when rested, in a game that has them."""
        return None

    def careers_of_power(self, character: C) -> list[str]:
        """Those of the character's careers that give magic points."""
        return []

    def rank(self, spell: Spell) -> str:
        return spell.school

    @abstractmethod
    def study(self, character: C, spell: Spell) -> tuple[int, str]:
        """The XP that learning it costs, and what the rules have against it."""

    def exercises(self, character: C) -> list[Exercise]:
        return []

    def exercise(self, character: C, exercise_id: str, dice: Dice) -> tuple[C, str]:
        raise KeyError(exercise_id)
