"""What a hit does: location, damage, armour and criticals. Rolls and odds both call these."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from archersheet.core.base.resources import table
from archersheet.core.chance.dice import Dice, Owner
from archersheet.games.wfrp.content.rules import RuleName, WfrpRules
from archersheet.games.wfrp.content.tables import LOCATIONS, CriticalEffect, Criticals

WORST_CRITICAL = 6
_LOCATION_LIMITS: tuple[RuleName, ...] = ("head_to", "right_arm_to", "left_arm_to", "body_to", "right_leg_to")
_SUDDEN_DEATHS: tuple[RuleName, ...] = (
    "sudden_death_1", "sudden_death_2", "sudden_death_3",
    "sudden_death_4", "sudden_death_5", "sudden_death_6",
)  # fmt: skip
_VITALS = {"head": 2, "body": 1}
type Armoured = tuple[int, bool]  # points, and whether there is leather


class Charts(NamedTuple):
    """The rule numbers that damage depends on, small enough to be a cache key."""

    location_limits: tuple[int, ...]
    leather_up_to: int
    sudden_death: tuple[int, ...]

    @classmethod
    def of(cls, rules: WfrpRules) -> Charts:
        limits = map(rules.__getitem__, _LOCATION_LIMITS)
        deaths = map(rules.__getitem__, _SUDDEN_DEATHS)
        return cls((*accumulate(limits, max), 100), rules["leather_up_to"], tuple(deaths))

    def location(self, number: int) -> int:
        return bisect_left(self.location_limits, number)

    @property
    def spans(self) -> list[str]:
        starts = (0, *self.location_limits)
        return [
            f"{low + 1:02}–{high % 100:02}" for low, high in zip(starts, self.location_limits, strict=False)
        ]


class Victim(NamedTuple):
    wounds: int
    toughness: int
    armour: tuple[Armoured, ...]
    sudden_death: bool = False
    dead: bool = False


class Impact(NamedTuple):
    bonus: int
    extra_test: int
    pierces: int = 0
    shift: int = 0  # Accurate Fire's
    detailed: bool = False
    harmless: str = ""  # why it rolls no damage
    multiplier: int = 1  # of what gets through, against the helpless
    worsens: int = 0  # added to a critical's value
    critical_shift: int = 0  # of the location number, once the damage has made a critical


def swapped(roll: int) -> int:
    return roll % 10 * 10 + roll // 10 % 10 or 100


def shifted(number: int, shift: int) -> tuple[int, ...]:
    """What Accurate Fire can make of a roll, in order of preference."""
    return tuple(dict.fromkeys((number, max(1, number - shift), min(100, number + shift))))


def least_protected(locations: Sequence[int], armour: tuple[Armoured, ...]) -> int:
    return min(locations, key=armour.__getitem__)


def most_vital(locations: Sequence[int]) -> int:
    return max(locations, key=lambda place: _VITALS.get(LOCATIONS[place], 0))


def stopped(charts: Charts, points: int, armoured: Armoured, pierces: int) -> int:
    """What armour takes off the points that got past Toughness."""
    armour, leather = armoured
    return max(0, armour + (leather and 1 <= points <= charts.leather_up_to) - pierces)


def part_of(location: str) -> str:
    return location.rpartition("-")[2]


@cache
def _criticals() -> tuple[Criticals, dict[tuple[str, int], CriticalEffect]]:
    criticals = table("wfrp/criticals.json", Criticals)
    return criticals, {(effect.part, effect.number): effect for effect in criticals.effects}


def effect_of(part: str, number: int) -> CriticalEffect:
    return _criticals()[1][part, number]


class Critical(NamedTuple):
    """Ordered so that the deadlier of two is the greater."""

    kills: bool
    effect: int
    text: str
    flees: bool = False


@lru_cache(4096)
def critical(charts: Charts, part: str, value: int, roll: int) -> Critical:
    """By the detailed chart for a part of the body, or by Sudden Death if there is none."""
    if not part:
        kills = roll >= charts.sudden_death[value - 1]
        return Critical(kills, 0, "killed" if kills else "survives")
    row = next(row for row in _criticals()[0].chart if roll <= row.up_to)
    effect = effect_of(part, row.effects[value - 1])
    flees = row.flees[value - 1] and not effect.fatal
    return Critical(effect.fatal, effect.number, effect.text + (" Must flee." if flees else ""), flees)


def critical_part(sudden_death: bool, impact: Impact, location: str) -> str:
    return part_of(location) if impact.detailed and not sudden_death else ""


def critical_value(excess: int, impact: Impact) -> int:
    return max(1, min(excess + impact.worsens, WORST_CRITICAL))


def damage_dice(dice: Dice, who: Owner, extra_test: int, name: str = "") -> tuple[list[int], int]:
    """The faces, and the roll of the test for extra damage if a 6 called for one."""
    face = dice.roll(who, 6, f"for the damage of {name}")
    if face < 6:
        return [face], 0
    test = dice.roll(who, 100, f"for the extra damage test of {name}")
    more = dice.exploding(who, f"for the extra damage of {name}") if test <= extra_test else []
    return [face, *more], test


def parry_stops(dice: Dice, who: Owner, name: str = "") -> int:
    return dice.roll(who, 6, f"for the parry of {name}")
