"""The best way to share a round's blows."""

import math
from collections.abc import Sequence

from archersheet.core.advice import ceilings
from archersheet.core.advice.search import Search, Trial, better
from archersheet.core.advice.sharing import best_counts
from archersheet.core.base.slices import Work
from archersheet.core.chance.odds import TargetOdds
from archersheet.core.combat.attack_terms import Aim, Arm, Mode
from archersheet.core.combat.volley import Volley


class BlowSearch(Search):
    """Finds the best way to share a round's blows."""

    def best_blow(self, arm: Arm, mode: Mode, aims: Sequence[Aim]) -> Work[Trial | None]:
        """Aim can do no more than make a blow sure, so most aimed ones need not be planned."""
        best, base = None, self.settled(arm, mode, aims[0])
        for target in self.targets:
            for trial in self.tried(base, aims[0], [target]):
                best = better(best, [trial])
                time, hits = trial.volley.time, trial.volley.arrows[0].chance
                if_sure = trial.worth * (time + (aims[0].time or 0)) / hits if hits else math.inf
                for aim in aims[1:]:
                    if if_sure / (time + (aim.time or 0)) > (best or trial).worth:
                        best = better(best, self.tried(self.settled(arm, mode, aim), aim, [target]))
            yield
        return best

    def best_blows(self, arm: Arm, mode: Mode, aims: Sequence[Aim]) -> Work[Trial | None]:
        """Only the first blow can differ from the rest, and one more never does harm.

        So a target's fate depends on how many blows it gets, and on whether the first is among them.
        """
        best = None
        for aim in aims:
            base = self.settled(arm, mode, aim)
            leading: dict[int, list[float]] = {}
            following: dict[int, list[float]] = {}
            for target in self.targets:
                if not (volley := self.plan(base, [target] * mode.most)[1]).objections:
                    leading[target] = self._by_count(volley, target)
                    first, *rest = volley.arrows
                    is_alike = first.lines == rest[0].lines
                    later = leading[target][:-1] if is_alike else self._by_count(volley.only(rest), target)
                    following[target] = [0.0, *later]
                yield
            sharings = []
            for target in leading:
                order = [target, *(other for other in following if other != target)]
                worth, counts = best_counts([leading[target], *(following[other] for other in order[1:])])
                others = [each for each, count in zip(order, counts, strict=True) for _ in range(count)]
                sharings.append((round(worth, 12), [target, *others]))
            if sharings:
                best = better(best, self.tried(base, aim, max(sharings, key=lambda each: each[0])[1]))
        return best

    def _by_count(self, volley: Volley, target: int) -> list[float]:
        return [ceilings.worth_of(TargetOdds(living), self.goal) for living in volley.blow_by_blow(target)]
