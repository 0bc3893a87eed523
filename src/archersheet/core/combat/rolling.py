"""A volley as the fight sees it: one that can also be rolled and paid for."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from archersheet.core.combat.volley import Arrow, Volley
from archersheet.core.model.character import Character

if TYPE_CHECKING:
    from archersheet.core.combat.fight import Fight
    from archersheet.core.combat.fighter import Fighter


class Rollable[C: Character](Volley):
    """A game's volley, which can be rolled in a fight."""

    @abstractmethod
    def roll(
        self, fight: Fight[C], who: Fighter[C], targets: Sequence[Fighter[C]], arrows: Sequence[Arrow]
    ) -> tuple[int, int, bool]:
        """Roll these arrows, each at the target of its number, and wound the targets.

        Gives how many were loosed, how many of those snapped, and whether the weapon is still whole.
        """

    @abstractmethod
    def pay(self, who: Fighter[C], arrows: int) -> None:
        """Take its time out of the round."""
