"""What shared code may ask of a game about its attacks, and each one's lines."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Footing, Mode, Switch
from archersheet.core.combat.rolling import Rollable
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Source
from archersheet.core.model.rules import SharedRules


class Planner[C: Character](ABC):
    time_unit: ClassVar[str]
    target_modifier_name: ClassVar[str]
    modifier_step: ClassVar[int]  # what one notch of the GM's modifier is worth
    rules: SharedRules

    @abstractmethod
    def shot_attack(self, shot_file: object) -> Attack[C]:
        """A shot file as the attack panel would hold it, so that both take one path."""

    @abstractmethod
    def sources(self, character: C) -> Sequence[Source]: ...

    @abstractmethod
    def arms(self, character: C) -> list[Arm]: ...

    @abstractmethod
    def describe_arm(self, character: C, arm: Arm) -> str:
        """Its skill, damage and ranges, in a line."""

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
