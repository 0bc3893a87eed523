"""What shared code may ask of a game about spells."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

from archersheet.core.chance.dice import Dice
from archersheet.core.combat.casting_rules import CastingRules
from archersheet.core.game.checks import Toggle
from archersheet.core.model.character import Character
from archersheet.core.model.magic import Spell


class Exercise(NamedTuple):
    """Something other than casting that a caster may do, such as meditating."""

    id: str
    name: str
    gist: str
    objection: str = ""


class Magic[C: Character](CastingRules[C]):
    """A game's spells, as a sheet has them."""

    cost_name: ClassVar[str]
    usual_cost: int

    def toggles(self, character: C) -> list[Toggle]:
        """What a caster may claim for the test."""
        return []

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
