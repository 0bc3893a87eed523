"""The exact odds of one hit, from the same small rules that `damage` rolls with."""

from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from operator import add, mul
from typing import NamedTuple

from archersheet.core.chance.dice import GM
from archersheet.core.chance.odds import Strike, Weights, tail_sums
from archersheet.core.chance.outcomes import outcomes
from archersheet.games.wfrp.combat.damage import (
    WORST_CRITICAL,
    Armoured,
    Charts,
    Impact,
    Victim,
    critical,
    critical_part,
    critical_value,
    damage_dice,
    least_protected,
    most_vital,
    parry_stops,
    shifted,
    stopped,
    swapped,
)
from archersheet.games.wfrp.content.tables import LOCATIONS

_LONGEST_RUN = 126
_LOWEST = -5  # a 1, parried with a 6


class Rolls(NamedTuple):
    """The d100 results that hit."""

    needs: int
    misfires: bool = False

    def hit(self, roll: int) -> bool:
        return roll <= self.needs and not (self.misfires and is_double(roll))


def is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


@lru_cache(256)
def hit_chance(rolls: Rolls) -> float:
    return sum(map(rolls.hit, range(1, 101))) / 100


@lru_cache(16)
def _reachable(charts: Charts, shift: int) -> list[tuple[int, ...]]:
    return [
        tuple(dict.fromkeys(map(charts.location, shifted(swapped(roll), shift)))) for roll in range(1, 101)
    ]


@lru_cache(1024)
def _landings(charts: Charts, rolls: Rolls, shift: int) -> list[tuple[tuple[int, ...], int]]:
    """How many of the rolls that hit offer each set of locations."""
    return list(
        Counter(places for roll, places in enumerate(_reachable(charts, shift), 1) if rolls.hit(roll)).items()
    )


@lru_cache(256)
def _fatal_rolls(charts: Charts, part: str, value: int) -> frozenset[int]:
    return frozenset(roll for roll in range(1, 101) if critical(charts, part, value, roll).kills)


@lru_cache(64)
def _deadlier_by(charts: Charts, part: str, shift: int, worsens: int) -> list[float]:
    """How much more likely a critical of each value is to kill than one of the value before."""
    options = [shifted(roll, shift) for roll in range(1, 101)]
    impact = Impact(0, 0, worsens=worsens)
    fatal = (
        _fatal_rolls(charts, part, critical_value(excess, impact)) for excess in range(1, WORST_CRITICAL + 1)
    )
    chances = [1 - sum(map(rolls.isdisjoint, options)) / 100 for rolls in fatal]
    return [chance - before for before, chance in pairwise([0.0, *chances])]


@cache
def _damage_totals(*, extra: bool) -> Weights:
    """By the total of the damage dice, from `_LOWEST` up, if the test for extra damage passes or fails."""
    chances = outcomes(lambda dice: sum(damage_dice(dice, GM, 50)[0]), d100=1 if extra else 100)
    return [chances.get(total, 0.0) for total in range(_LOWEST, _LONGEST_RUN)]


@cache
def _parry_totals() -> dict[int, float]:
    return outcomes(lambda dice: parry_stops(dice, GM))


@lru_cache(1024)
def _dice_chances(extra_test: int, enough: int, parry: float) -> Weights:
    """The last stands for all above it too."""
    passes, last = min(extra_test, 100) / 100, min(max(enough, 7), _LONGEST_RUN - 1) - _LOWEST
    plain, extra = _damage_totals(extra=False), _damage_totals(extra=True)
    chances = [a * (1 - passes) + b * passes for a, b in zip(plain[:last], extra, strict=False)]
    chances.append(sum(extra[last:]) * passes)
    if parry:
        stops = _parry_totals().items()
        return [
            chance * (1 - parry)
            + parry * sum(chances[place + by] * weight for by, weight in stops if place + by <= last)
            for place, chance in enumerate(chances)
        ]
    return chances


@lru_cache(1024)
def _wounds_dealt(
    charts: Charts, past_toughness: int, armoured: Armoured, pierces: int, count: int
) -> list[int]:
    """For each total of the damage dice, from `_LOWEST` up."""
    totals = range(past_toughness + _LOWEST, past_toughness + _LOWEST + count)
    return [max(0, points - stopped(charts, points, armoured, pierces)) for points in totals]


@lru_cache(1024)
def strike(
    charts: Charts, victim: Victim, impact: Impact, rolls: Rolls, share: float = 1.0, parry: float = 0.0
) -> Strike:
    """`share` is the chance that the hit is neither lost nor dodged; `parry`, that it is parried."""
    wounds = victim.wounds
    if impact.harmless:
        landed = [hit_chance(rolls) * share]
        return Strike(landed, tail_sums(landed, wounds), [0.0] * (wounds + 1))
    weights: dict[str, dict[Armoured, float]] = {}
    for places, count in _landings(charts, rolls, impact.shift or impact.critical_shift):
        place = least_protected(places, victim.armour) if impact.shift else places[0]
        injured = LOCATIONS[most_vital(places) if impact.critical_shift else place]
        by_armour = weights.setdefault(critical_part(victim.sudden_death, impact, injured), {})
        by_armour[victim.armour[place]] = by_armour.get(victim.armour[place], 0) + count * share / 100

    past_toughness = impact.bonus - victim.toughness
    enough = wounds + WORST_CRITICAL - past_toughness + max(victim.armour)[0] + 1 + (6 if parry else 0)
    chances = _dice_chances(impact.extra_test, enough, parry)
    length = max(1, len(chances) + _LOWEST + past_toughness) * impact.multiplier
    damage, kills = [0.0] * length, [0.0] * (wounds + 1)
    for part, by_armour in weights.items():
        here = [0.0] * length
        for armoured, weight in by_armour.items():
            # Rounding the length up lets more strikes share one cached list.
            dealt = _wounds_dealt(charts, past_toughness, armoured, impact.pierces, len(chances) | 31)
            for points, chance in zip(dealt, chances, strict=False):
                here[points * impact.multiplier] += chance * weight
        at_least, deadlier = (
            tail_sums(here, wounds + WORST_CRITICAL),
            _deadlier_by(charts, part, impact.shift, impact.worsens),
        )
        kills = [
            sum(map(mul, at_least[left : left + WORST_CRITICAL], deadlier), so_far)
            for left, so_far in enumerate(kills, 1)
        ]
        damage = list(map(add, damage, here, strict=True))
    return Strike(damage, tail_sums(damage, wounds), kills)
