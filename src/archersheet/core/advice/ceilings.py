"""Upper bounds on what arrows can do, by which a search skips what cannot win."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from archersheet.core.advice.worth import Goal
from archersheet.core.chance.lines import total
from archersheet.core.chance.odds import Strike, TargetOdds, Weights, advance, fresh
from archersheet.core.combat.attack_terms import Attack
from archersheet.core.combat.planner import Planner
from archersheet.core.combat.volley import edges
from archersheet.core.model.character import Character

_CLAMPS = ("least_chance", "most_chance")


def worth_of(odds: TargetOdds, goal: Goal) -> float:
    return odds.expected_wounds if goal == "wounds" else odds.kill_chance


def gains(strike: Strike, goal: Goal) -> Weights:
    """What a strike is worth, by the wounds that its target has left."""
    return strike.kills if goal == "kills" else list(accumulate(strike.at_least[1:-1], initial=0.0))


def each_at_its_best(rows: Sequence[Sequence[Strike]], goal: Goal) -> float:
    """A row is one target's strikes, arrow by arrow. No sharing does more than each arrow's best."""
    return sum(max(max(gains(strike, goal)) for strike in column) for column in zip(*rows, strict=True))


def may_exceed(rows: Sequence[Sequence[Strike]], goal: Goal, bar: float) -> bool:
    """Nor does any sharing do more to a target than all the arrows would."""
    if each_at_its_best(rows, goal) <= bar:
        return False
    for row in rows:
        living = fresh(len(row[0].kills) - 1)
        for strike in row:
            living = advance(living, strike, 1 - strike.hits)
        if (bar := bar - worth_of(TargetOdds(living), goal)) < 0:
            return True
    return False


def farther_is_never_better(planner: Planner[Character], attack: Attack[Character], target: int) -> bool:
    """True unless a house rule favours a longer range. Then no arrow is better in a larger spread."""
    single = attack._replace(setup=replace(attack.setup, mode="single"), arrows=(0,))
    at, steps = attack.targets[target], []
    bands = planner.plan(single._replace(targets=[at])).bands
    for edge in edges(
        bands, bands[-2].limit + 2 * bands[-1].increment if bands[-1].increment else bands[-1].limit
    ):
        (arrow,) = planner.plan(single._replace(targets=[replace(at, distance=edge)])).arrows
        lines = [line for line in arrow.lines if line.rule not in _CLAMPS]
        steps.append((total(lines, "chance") + total(lines, "roll") - total(lines, "tn"), arrow.damage_bonus))
    return all(near[0] >= far[0] and near[1] >= far[1] for near, far in pairwise(steps))
