"""Planned attacks, kept. A plan is made from its key and sees nothing else, so it cannot go stale."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.core.base.records import FARTHEST
from archersheet.core.combat import volley_setup
from archersheet.core.combat.actions import MakeAttack
from archersheet.core.combat.attack_terms import (
    IN_MELEE,
    OBSTACLE,
    SHIELDLESS,
    Attack,
    Footing,
    Movement,
    Readiness,
    Target,
)
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter, Stats
from archersheet.core.combat.rolling import Rollable
from archersheet.core.combat.volley import HAIR, Arrow, Volley
from archersheet.core.ground.ground import Shelter
from archersheet.core.model.character import Character, Setup

# A target as a plan sees it: stats, known, distance, switches, modifier, movement, shelter, in a melee,
# light, crowd, dodge and parry. It is a plain tuple because one is made for every arrow of a forecast.
type Mark[C: Character] = tuple[
    Stats[C], bool, float, tuple[str, ...], int, Movement, Shelter | None, bool, str, int, int, int
]
type FootingKey = tuple[object, ...]


class Way[C: Character]:
    """One weapon, in one mode, with so many arrows. With a count of 0, as many as the mode gives."""

    def __init__(self, combat: Combat[C], stats: Stats[C], setup: Setup, count: int) -> None:
        ordinary = Target(type(stats.body)(id="", name=""), 1.0)
        wanted = replace(setup, arrows=(ordinary.id,) * count, fewer=bool(count))
        self.attack = volley_setup.settle(combat.planner, stats.body, wanted, [ordinary], None)
        self.sample = combat.planner.plan(self.attack)
        self.stats, self.arm, self.count = stats, self.attack.arm, len(self.attack.arrows)
        self.melee = self.arm.melee
        self.setup = replace(self.attack.setup, arrows=(), fewer=setup.fewer)
        self.mode = volley_setup.chosen_mode(combat.planner.modes(stats.body, self.arm, None), self.setup)
        self.limits = [band.limit + HAIR for band in self.sample.bands if not band.increment]
        self.increment = self.sample.bands[-1].increment if self.sample.bands else 0
        self.stocks = [
            (ref, item) for ref, item in volley_setup.stocks(self.attack) if not (item and item.uncounted)
        ]
        self.plans: dict[object, Plan[C]] = {}
        self._samples: dict[float, Volley] = {}
        self._planner = combat.planner
        self._most: dict[FootingKey | None, int] = {}

    def most(self, footing: FootingKey | None) -> int:
        """How many arrows or blows the round still has room for."""
        if footing not in self._most:
            modes = self._planner.modes(
                self.stats.body, self.arm, Footing._make(footing) if footing else None
            )
            self._most[footing] = min(self.count, volley_setup.chosen_mode(modes, self.setup).most)
        return self._most[footing]

    def at(self, distance: float) -> Volley:
        """Against an ordinary target, with nothing else in play."""
        edge = self.edge(distance)
        if edge not in self._samples:
            far = replace(self.attack.targets[0], distance=edge)
            self._samples[edge] = self._planner.plan(self.attack._replace(targets=[far]))
        return self._samples[edge]

    def edge(self, distance: float) -> float:
        """The far edge of the band, which stands for every distance in it."""
        limits = self.limits
        if distance <= limits[-1]:
            return limits[bisect_left(limits, distance)] - HAIR
        last = limits[-1] - HAIR
        step = self.increment
        return last + math.ceil((distance - last) / step - HAIR) * step if step else FARTHEST


class Plan[C: Character]:
    """A `Way`'s volley from one footing at one set of marks, kept for the next time."""

    def __init__(self, way: Way[C], attack: Attack[C], volley: Rollable[C]) -> None:
        self.way, self.attack, self.volley = way, attack, volley
        self.objections, arrows = volley.objections, volley.arrows
        self.free = bool(attack.readiness and attack.readiness.free)
        self.repays_aim: bool | None = None  # once a tactic has worked it out
        # By how many are already loosed: those that go together next. Rapid Fire has two such batches.
        self.due: list[Sequence[Arrow]] = [
            [arrow for arrow in arrows[gone:] if arrow.initiative == arrows[gone].initiative]
            for gone in range(len(arrows))
        ]


def way_of[C: Character](combat: Combat[C], stats: Stats[C], setup: Setup, count: int = 0) -> Way[C]:
    way = stats.ways.get((setup, count))
    if way is None:
        way = stats.ways[setup, count] = Way(combat, stats, setup, count)
    return way


def footing_of[C: Character](who: Fighter[C], *, free: bool = False) -> FootingKey:
    """In the order of `Footing`."""
    if free:
        return False, 0, 0, who.held, (), (), who.surprised, 0, "", who.momentum, False, True, True
    if who.loosed:  # the second shot was paid for with the first
        return False, 0, 0, "", (), who.fired, 0, 0, "", "", False, bool(who.near) and who.is_engaged, False
    return (
        who.acted, who.actions, who.blows_lost, who.held, who.loading, who.fired, who.surprised,
        who.move_cost, who.contact, who.momentum, who.drew_free, who.is_engaged if who.near else False, False,
    )  # fmt: skip


def mark_of[C: Character](
    fight: Fight[C], who: Fighter[C], target: Fighter[C], way: Way[C] | None
) -> Mark[C]:
    """With no way, it is at its true distance, for a panel that offers every weapon."""
    melee = way is not None and way.melee
    distance = fight.gap(who, target)
    light = fight.light if distance > who.stats.night_yards else ""
    combat = fight.combat
    crowd = (
        len(combat.crowd(fight, who, target, melee=distance <= fight.reach)) if combat.counts_crowds else 0
    )
    if way is not None:
        distance = 0.0 if melee else way.edge(distance)
    in_melee = (
        not melee
        and bool(target.near)
        and any(each is not who and each.stats.can_act and not each.hidden for each in target.near)
    )
    stats = target.stats if fight.looks is None else fight.looks.setdefault(target.stats.look, target.stats)
    shelter = fight.ground.shelter(target.place, who.place) if fight.ground.shelters else None
    if melee and shelter and not shelter.obstacle:
        shelter = None
    return (
        stats, target.known, distance, target.switches, target.modifier,
        "stationary" if melee else target.movement, shelter, in_melee, light, crowd,
        target.dodge_result, target.parry_result,
    )  # fmt: skip


def target_of[C: Character](combat: Combat[C], mark: Mark[C]) -> Target[C]:
    stats, known, distance, switches, modifier, movement, shelter, in_melee, light, crowd, dodge, parry = mark
    causes = {}  # the GM's own switch wins over the ground
    if shelter and not any(each in switches for each in combat.covers):
        causes[combat.covers[shelter.cover == "hard"]] = shelter.name
    if shelter and shelter.obstacle and OBSTACLE not in switches:
        causes[OBSTACLE] = shelter.obstacle
    circumstances = (
        *causes,
        IN_MELEE if in_melee else "",
        light,
        SHIELDLESS if stats.shieldless else "",
    )
    guard = Readiness(dodge_result=dodge, parry_result=parry)
    return Target(
        stats.body,
        distance,
        known,
        movement,
        switches,
        modifier,
        guard,
        tuple(filter(None, circumstances)),
        causes,
        crowd,
    )


def attack_on[C: Character](
    fight: Fight[C], who: Fighter[C], way: Way[C], targets: tuple[Fighter[C], ...], *, free: bool = False
) -> MakeAttack[C]:
    """`targets` has one for each of the way's arrows."""
    first = targets[0]
    marks: tuple[Mark[C], ...]
    if targets.count(first) == len(targets):
        marks, places = (mark_of(fight, who, first, way),), None
    else:
        struck = list(dict.fromkeys(targets))
        marks, places = (
            tuple([mark_of(fight, who, each, way) for each in struck]),
            tuple(map(struck.index, targets)),
        )
    footing = footing_of(who, free=free) if fight.round else None
    aim = who.aim if who.aim and not free and who.targets[:1] in ((), (first.id,)) else 0
    key = footing, aim, marks, places
    plan = way.plans.get(key)
    if plan is None:
        attack = way.attack._replace(
            setup=replace(way.attack.setup, aim=aim if way.mode.aims else 0),
            targets=[target_of(fight.combat, mark) for mark in marks],
            arrows=places or (0,) * len(targets),
            readiness=None if footing is None else Footing._make(footing),
        )
        plan = way.plans[key] = Plan(way, attack, volley_setup.planned(fight.combat.planner, attack))
    return MakeAttack(plan, targets)
