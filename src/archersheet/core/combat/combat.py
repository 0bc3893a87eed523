"""What shared code may ask of a game about the rules of a fight."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Attack, Readiness, Target
from archersheet.core.combat.volley import Result, Volley
from archersheet.core.model.character import C


class Combat(ABC, Generic[C]):
    counts_actions: ClassVar[bool]

    @abstractmethod
    def after_attack(
        self, attacker: C, attack: Attack[C], results: Sequence[Result], dice: Dice
    ) -> tuple[C, list[str]]:
        """What it cost the attacker other than ammunition, and notes for the log."""

    @abstractmethod
    def wound(self, character: C, result: Result, dice: Dice) -> C: ...

    @abstractmethod
    def injure(self, character: C, points: int, dice: Dice, location: str = "") -> Result:
        """Damage that has already got through armour, with any critical that it causes."""

    def can_cheat_death(self, character: C) -> bool:
        return False

    def cheat_death(self, character: C) -> C:
        raise Refusal("This game has no Fate points.")

    @abstractmethod
    def initiative(self, character: C, kept: int | None, dice: Dice) -> tuple[int, int | None]:
        """Initiative for the coming round, and the roll to keep for the next, if there is one."""

    @abstractmethod
    def acts_sooner(self, initiative: int) -> int:
        """A sort key for the turn order."""

    @abstractmethod
    def walk(self, character: C) -> float:
        """Yards in a round, past which a combatant is running."""

    @abstractmethod
    def spend(self, attack: Attack[C], readiness: Readiness, volley: Volley) -> Readiness: ...

    @abstractmethod
    def defended(self, target: Target[C], result: Result, *, in_melee: bool) -> Readiness: ...

    @abstractmethod
    def take_aim(self, aim: int, readiness: Readiness) -> tuple[int, Readiness]: ...

    @abstractmethod
    def end_turn(self, character: C, weapon: str, readiness: Readiness) -> Readiness: ...

    def manoeuvres(self) -> Mapping[str, str]:
        """Actions other than attacking and aiming, by id."""
        return {}

    def manoeuvre(self, action: str, character: C, readiness: Readiness, dice: Dice) -> tuple[Readiness, str]:
        raise Refusal("This game has no such action.")
