"""What the searches for the best shots and the best blows share: trying one attack."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.advice.worth import Goal, expectations
from archersheet.core.chance.odds import Strike
from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Mode
from archersheet.core.combat.volley import Volley
from archersheet.core.combat.volley_setup import prepare, settle
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character

TIE = 1e-12


class Trial(NamedTuple):
    """One attack that was tried, with its worth."""

    worth: float
    attack: Attack[Character]
    aim: Aim
    volley: Volley


def better(best: Trial | None, trials: Iterable[Trial]) -> Trial | None:
    for trial in trials:
        if best is None or trial.worth > best.worth + TIE:
            best = trial
    return best


def strikes_of(trial: Trial) -> list[Strike]:
    return [trial.volley.strike(arrow) for arrow in trial.volley.arrows]


class Search:
    """Plans and values attacks at these targets."""

    def __init__(
        self,
        game: Game[Character],
        attack: Attack[Character],
        goal: Goal,
        targets: Sequence[int],
        *,
        aim_is_held: bool,
    ) -> None:
        """Aim that is held counts only against the target that it was taken at."""
        self.game, self.attack, self.goal, self.targets = game, attack, goal, targets
        self._aim_is_held = aim_is_held

    def settled(self, arm: Arm, mode: Mode, aim: Aim) -> Attack[Character]:
        attack = self.attack
        setup = replace(
            attack.setup, weapon=arm.id, mode=mode.id, aim=aim.value, courage=(), allow_anyway=False
        )
        return settle(self.game.planner, attack.attacker, setup, attack.targets, attack.readiness)

    def plan(self, base: Attack[Character], arrows: Sequence[int]) -> tuple[Attack[Character], Volley]:
        keeps_aim = not self._aim_is_held or arrows[0] == self.attack.arrows[0]
        ids = tuple(base.targets[index].id for index in arrows)
        setup = replace(base.setup, arrows=ids, aim=base.setup.aim if keeps_aim else 0)
        attack = base._replace(setup=setup, arrows=tuple(arrows))
        return attack, prepare(self.game.planner, attack)

    def tried(self, base: Attack[Character], aim: Aim, arrows: Sequence[int]) -> list[Trial]:
        """Nothing, if the rules object."""
        attack, volley = self.plan(base, arrows)
        if volley.objections:
            return []
        worth = expectations(volley)[self.goal == "kills"]
        return [Trial(worth / (volley.time + (aim.time or 0)), attack, aim, volley)]
