"""What a hit does: location, damage, armour and criticals. Rolls and odds both call these."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from archersheet.core.base.resources import table
from archersheet.core.base.wording import counted, plus, spoken
from archersheet.core.chance.dice import Alternative, Choice, Dice
from archersheet.core.combat.volley import Result
from archersheet.games.wfrp.content.rules import RuleName, WfrpRules
from archersheet.games.wfrp.content.tables import LOCATIONS, CriticalEffect, Criticals

WORST_CRITICAL = 6
_LOCATION_LIMITS: tuple[RuleName, ...] = ("head_to", "right_arm_to", "left_arm_to", "body_to", "right_leg_to")
_SUDDEN_DEATHS: tuple[RuleName, ...] = (
    "sudden_death_1", "sudden_death_2", "sudden_death_3",
    "sudden_death_4", "sudden_death_5", "sudden_death_6",
)  # fmt: skip
Armoured = tuple[int, bool]  # points, and whether there is leather


class Charts(NamedTuple):
    """The rule numbers that damage depends on, small enough to be a cache key."""

    location_limits: tuple[int, ...]
    leather_up_to: int
    sudden_death: tuple[int, ...]

    @classmethod
    def of(cls, rules: WfrpRules) -> "Charts":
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

    def after(self, result: Result) -> "Victim":
        return self._replace(wounds=max(0, self.wounds - result.damage), dead=self.dead or result.kills)


class Impact(NamedTuple):
    bonus: int
    extra_test: int
    pierces: int = 0
    shift: int = 0  # Accurate Fire's
    detailed: bool = False
    harmless: bool = False


def swapped(roll: int) -> int:
    return roll % 10 * 10 + roll // 10 % 10 or 100


def shifted(number: int, shift: int) -> tuple[int, ...]:
    """What Accurate Fire can make of a roll, in order of preference."""
    return tuple(dict.fromkeys((number, max(1, number - shift), min(100, number + shift))))


def least_protected(locations: Sequence[int], armour: tuple[Armoured, ...]) -> int:
    return min(locations, key=armour.__getitem__)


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


def critical(charts: Charts, part: str, value: int, roll: int) -> Critical:
    """By the detailed chart for a part of the body, or by Sudden Death if there is none."""
    if not part:
        kills = roll >= charts.sudden_death[value - 1]
        return Critical(kills, 0, "killed" if kills else "survives")
    row = next(row for row in _criticals()[0].chart if roll <= row.up_to)
    effect = effect_of(part, row.effects[value - 1])
    flees = " Must flee." if row.flees[value - 1] and not effect.fatal else ""
    return Critical(effect.fatal, effect.number, effect.text + flees)


def critical_part(victim: Victim, impact: Impact, location: str) -> str:
    return part_of(location) if impact.detailed and not victim.sudden_death else ""


def land(
    charts: Charts, victim: Victim | None, impact: Impact, roll: int, dice: Dice, name: str, parried: int = 0
) -> Result:
    """Everything after a successful roll to hit."""
    place, how = _locate(charts, victim, impact, roll, dice, name)
    location = LOCATIONS[place]
    where = spoken(location).lower()
    if impact.harmless:
        return Result(True, f"Hit, {where}: the GM decides the effect", (how,), location)
    faces, extra = _damage_dice(impact, dice, name)
    points = sum(faces) + impact.bonus - parried
    working = " + ".join(map(str, faces)) + plus(impact.bonus) + (f" − {parried} parried" if parried else "")
    if victim is None:
        points = max(0, points)
        pierce = f"; ignores {impact.pierces} armour" if impact.pierces else ""
        story = (how, *extra, f"Damage {working} = {points}, before Toughness and armour{pierce}")
        return Result(True, f"Tell the GM: {where}, {points} damage", story, location, points)
    points -= victim.toughness
    armour = stopped(charts, points, victim.armour[place], impact.pierces)
    damage = max(0, points - armour)
    working += f" − T {victim.toughness}" + (f" − armour {armour}" if armour else "")
    hit = Result(
        True,
        f"Hit, {where}: {counted(damage, 'wound')}",
        (how, *extra, f"Damage {working} = {damage}"),
        location,
        damage,
    )
    return with_critical(charts, victim, impact, hit, dice, name)


def with_critical(
    charts: Charts, victim: Victim, impact: Impact, hit: Result, dice: Dice, name: str
) -> Result:
    value = min(hit.damage - victim.wounds, WORST_CRITICAL)
    if value < 1 or victim.dead:
        return hit
    roll = dice.roll(100, f"for the critical of {name}")
    part = critical_part(victim, impact, hit.location)
    outcomes: dict[Critical, int] = {}
    for number in shifted(roll, impact.shift):
        outcomes.setdefault(critical(charts, part, value, number), number)
    chosen = max(outcomes)
    if len(outcomes) > 1:
        order = list(outcomes)
        alternatives = tuple(Alternative(f"{outcomes[each]:02}: {each.text}") for each in order)
        chosen = order[
            dice.choose(Choice(f"Accurate Fire, {name}: which critical?", alternatives, order.index(chosen)))
        ]
    moved = f" moved to {outcomes[chosen]}" if outcomes[chosen] != roll else ""
    return Result(
        True,
        f"{hit.headline}, {'killed' if chosen.kills else 'critical'}",
        (*hit.story, f"Critical +{value}, rolled {roll}{moved}: {chosen.text}"),
        hit.location,
        hit.damage,
        chosen.effect,
        chosen.kills,
    )


def _locate(
    charts: Charts, victim: Victim | None, impact: Impact, roll: int, dice: Dice, name: str
) -> tuple[int, str]:
    number = swapped(roll)
    numbers: dict[int, int] = {}
    for option in shifted(number, impact.shift):
        numbers.setdefault(charts.location(option), option)
    places = list(numbers)
    place = least_protected(places, victim.armour) if victim else places[0]
    # Between equally armoured places there is nothing to ask, unless the chart tells them apart.
    if len({victim.armour[p] if victim and not impact.detailed else p for p in places}) > 1:
        alternatives = tuple(Alternative(_describe(numbers[p], p, victim), LOCATIONS[p]) for p in places)
        place = places[
            dice.choose(Choice(f"Accurate Fire, {name}: where?", alternatives, places.index(place)))
        ]
    moved = f", moved to {numbers[place]:02} by Accurate Fire" if numbers[place] != number else ""
    return place, f"Rolled {roll:02}: location {number:02}{moved}"


def _describe(number: int, place: int, victim: Victim | None) -> str:
    text = f"{number:02} {spoken(LOCATIONS[place]).lower()}"
    if victim is None:
        return text
    points, leather = victim.armour[place]
    return f"{text}: armour {points}{' and leather' if leather else ''}"


def _damage_dice(impact: Impact, dice: Dice, name: str) -> tuple[list[int], tuple[str, ...]]:
    faces = [dice.roll(6, f"for the damage of {name}")]
    if faces[0] < 6:
        return faces, ()
    test = dice.roll(100, f"for the extra damage test of {name}")
    passed = test <= impact.extra_test
    if passed:
        faces += dice.exploding(f"for the extra damage of {name}")
    return faces, (
        f"A 6: extra damage test {test} against {impact.extra_test}, {'passed' if passed else 'failed'}",
    )
