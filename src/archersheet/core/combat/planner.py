"""What shared code may ask of a game about its attacks, and each one's lines."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Footing, Mode, Switch
from archersheet.core.combat.rolling import Rollable
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Source
from archersheet.core.model.rules import SharedRules


class ArmFacts(NamedTuple):
    """A weapon in its bearer's hands, each part in words."""

    to_hit: str
    damage: str
    ranges: str = ""
    is_unskilled: bool = False

    @property
    def detail(self) -> str:
        return f"{self.damage}, {self.ranges} yards" if self.ranges else self.damage

    @property
    def chance(self) -> str:
        return f"{self.to_hit} to hit{' (unskilled)' * self.is_unskilled}"

    @property
    def text(self) -> str:
        return f"{self.chance}, {self.detail}"


class Planner[C: Character](ABC):
    """Turns an attack into a volley by one game's rules, and lists the choices that the game offers."""

    time_unit: ClassVar[str]
    target_modifier_name: ClassVar[str]
    modifier_step: ClassVar[int]  # what one notch of the GM's modifier is worth
    counts_actions: ClassVar[bool]  # a round has several, and more cost a penalty
    aim_minds_movement: ClassVar[bool]  # aim counts for less against a moving target
    rules: SharedRules

    @abstractmethod
    def shot_attack(self, shot_file: object) -> Attack[C]:
        """A shot file as the attack panel would hold it, so that both take one path."""

    @abstractmethod
    def sources(self, character: C) -> Sequence[Source]: ...

    @abstractmethod
    def arms(self, character: C) -> list[Arm]: ...

    @abstractmethod
    def describe_arm(self, character: C, arm: Arm) -> ArmFacts: ...

    @abstractmethod
    def modes(self, character: C, arm: Arm, readiness: Footing | None) -> list[Mode]: ...

    @abstractmethod
    def aims(self) -> list[Aim]: ...

    @abstractmethod
    def switches(self, character: C, arm: Arm) -> list[Switch]: ...

    @abstractmethod
    def target_switches(self, *, in_melee: bool) -> list[Switch]: ...

    @abstractmethod
    def plan(self, attack: Attack[C]) -> Rollable[C]: ...
