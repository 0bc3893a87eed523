"""Exact odds, as weights over the wounds that a target has left.

Wounds are bounded, so even exploding dice need only a short list: all damage past the point
where it makes no difference shares the last entry.
"""

from functools import lru_cache
from itertools import accumulate, compress, count
from math import sumprod
from operator import mul
from typing import NamedTuple

from archersheet.core.chance.dice import Formula

type Weights = list[float]


def exploding_at_least(total: int) -> float:
    """The chance that a d6, with another for every 6, reaches `total`."""
    sixes, rest = divmod(max(total, 1) - 1, 6)
    return (1 / 6) ** sixes * (6 - rest) / 6


@lru_cache(64)
def totals(dice: Formula) -> tuple[float, ...]:
    """The chance of each total of the dice alone, from 0 up."""
    ways = [1]
    for _ in range(dice.dice):
        ways = [sum(ways[max(0, total - dice.sides) : total]) for total in range(len(ways) + dice.sides)]
    everything = sum(ways)
    return tuple(each / everything for each in ways)


class Strike(NamedTuple):
    """What one arrow or blow can do. Every chance includes the chance to hit at all."""

    damage: Weights  # by points of damage
    at_least: Weights  # the chance of that many points or more, up to the wounds left plus one
    kills: Weights  # by the wounds left before it lands

    @property
    def hits(self) -> float:
        return self.at_least[0]


def tail_sums(damage: Weights, wounds: int) -> Weights:
    sums = list(accumulate(reversed(damage)))[::-1]
    return sums[: wounds + 2] + [0.0] * (wounds + 2 - len(sums))


def fresh(wounds: int) -> Weights:
    return [0.0] * wounds + [1.0]


def advance(living: Weights, strike: Strike, misses: float) -> Weights:
    """The living after one more strike. Whatever weight is missing from the result has died."""
    damage, at_least, kills = strike
    size, reach = len(living), len(damage)
    if living[-1] == 1:  # nothing has happened yet, so the damage is simply read backwards
        after = [0.0] * (size - reach) + damage[size - 1 :: -1]
        after[-1] += misses
        after[0] = living[0] * misses + at_least[size - 1] - sum(kills[size - 1 : size])
        return after
    unreached = max(0, next(compress(count(), living), size) - reach)
    after = [0.0] * unreached + [
        sum(map(mul, living[left : left + reach], damage), living[left] * misses)
        for left in range(unreached, size)
    ]
    after[0] = living[0] * misses + sum(map(mul, living, at_least)) - sum(map(mul, living, kills))
    return after


def retreat(worth: Weights, strike: Strike) -> Weights:
    """The mirror of `advance`: from each state's worth after a strike, its worth before."""
    damage, at_least, kills = strike
    misses = 1 - strike.hits
    return [
        worth[left] * misses
        + sum(map(mul, worth[left:0:-1], damage))
        + worth[0] * (at_least[left] - kills[left])
        for left in range(len(worth))
    ]


def mixed(first: Weights, second: Weights, share: float = 1.0) -> Weights:
    return [a + b * share for a, b in zip(first, second, strict=True)]


class TargetOdds(NamedTuple):
    """What a volley may leave of one target."""

    living: Weights

    @property
    def kill_chance(self) -> float:
        dead = 1 - sum(self.living)
        return dead if dead > 1e-13 else 0.0

    @property
    def expected_wounds(self) -> float:
        wounds = len(self.living) - 1
        return max(0.0, wounds - sumprod(self.living, range(wounds + 1)))

    @property
    def losses(self) -> Weights:
        """The chance of losing each number of wounds, from none to all."""
        return [*self.living[:0:-1], max(0.0, self.living[0]) + self.kill_chance]
