"""The exact odds of one hit, from the same small rules that `damage` rolls with."""

from collections import Counter
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from archersheet.core.odds import Strike, Weights, exploding_at_least, tail_sums
from archersheet.games.wfrp.damage import (
    WORST_CRITICAL,
    Armoured,
    Charts,
    Impact,
    Victim,
    critical,
    critical_part,
    least_protected,
    shifted,
    stopped,
    swapped,
)
from archersheet.games.wfrp.tables import LOCATIONS

# Twenty sixes in a row are less likely than a float can tell from nothing.
_LONGEST_RUN = 126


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


@lru_cache(64)
def _deadliness(charts: Charts, part: str, shift: int) -> tuple[float, ...]:
    """The chance that a critical of each value kills."""
    return tuple(
        sum(
            max(critical(charts, part, value, number) for number in shifted(roll, shift)).kills
            for roll in range(1, 101)
        )
        / 100
        for value in range(1, WORST_CRITICAL + 1)
    )


_EXTRA = [exploding_at_least(total) for total in range(_LONGEST_RUN + 2)]


def _dice_totals(extra_test: int, enough: int) -> list[tuple[int, float]]:
    """The damage dice's totals with their chances; the last stands for itself and all above."""
    extra = min(extra_test, 100) / 600
    last = min(max(enough - 6, 1), _LONGEST_RUN)
    return [
        *((face, 1 / 6) for face in range(1, 6)),
        (6, 1 / 6 - extra),
        *((6 + more, extra * (_EXTRA[more] - _EXTRA[more + 1])) for more in range(1, last) if more % 6),
        (6 + last, extra * _EXTRA[last]),
    ]


@lru_cache(4096)
def strike(
    charts: Charts, victim: Victim, impact: Impact, rolls: Rolls, share: float = 1.0, parry: float = 0.0
) -> Strike:
    """`share` is the chance that the hit is neither lost nor dodged; `parry`, that it is parried."""
    wounds = victim.wounds
    if impact.harmless:
        landed = [hit_chance(rolls) * share]
        return Strike(landed, tail_sums(landed, wounds), [0.0] * (wounds + 1))
    weights: dict[str, dict[Armoured, float]] = {}
    for places, count in _landings(charts, rolls, impact.shift):
        place = least_protected(places, victim.armour)
        by_armour = weights.setdefault(critical_part(victim, impact, LOCATIONS[place]), {})
        by_armour[victim.armour[place]] = by_armour.get(victim.armour[place], 0) + count * share / 100

    worst = wounds + WORST_CRITICAL
    past_toughness = impact.bonus - victim.toughness
    enough = worst - past_toughness + max(victim.armour)[0] + 1 + (6 if parry else 0)
    totals = [(total + past_toughness, chance) for total, chance in _dice_totals(impact.extra_test, enough)]
    if parry:
        parried = [(points - face, chance * parry / 6) for points, chance in totals for face in range(1, 7)]
        totals = [(points, chance * (1 - parry)) for points, chance in totals] + parried

    damage = [0.0] * (worst + 1)
    kills = [0.0] * (wounds + 1)
    for part, by_armour in weights.items():
        here = [0.0] * (worst + 1)
        for armoured, weight in by_armour.items():
            for points, chance in totals:
                through = points - stopped(charts, points, armoured, impact.pierces)
                here[worst if through > worst else through if through > 0 else 0] += chance * weight
        _add_kills(kills, here, _deadliness(charts, part, impact.shift))
        damage = [a + b for a, b in zip(damage, here, strict=True)]
    return Strike(damage, tail_sums(damage, wounds), kills)


def _add_kills(kills: Weights, damage: Weights, deadliness: tuple[float, ...]) -> None:
    beyond = 0.0
    for left in range(len(kills) - 1, -1, -1):
        kills[left] += (
            sum(map(mul, damage[left + 1 : left + 1 + WORST_CRITICAL], deadliness)) + beyond * deadliness[-1]
        )
        beyond += damage[left + WORST_CRITICAL]
