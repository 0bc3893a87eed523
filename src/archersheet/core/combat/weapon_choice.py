"""Which weapon and mode a tactic takes up, and what a fighter's weapons are worth against another."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from archersheet.core.base.records import find
from archersheet.core.combat.attack_terms import IN_MELEE, SHIELDLESS, Arm, Target
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter, Might, Stats
from archersheet.core.combat.plan_cache import Way, way_of
from archersheet.core.combat.volley import Volley
from archersheet.core.model.character import Character, Setup

NO_WOUNDS = 1e-6  # damage dice explode, so in WFRP it is seldom quite nothing
_WORTH_THE_ARROWS = 1.15  # how much better than a single shot a faster mode must be
_TOUCH = 0.1  # of the victim's wounds, for blows that harm in some other way


def _usable[C: Character](stats: Stats[C], *, melee: bool) -> list[Arm]:
    return [
        arm
        for arm in stats.arms
        if arm.melee == melee and not arm.item.broken and not (arm.hands == 2 and "two-hands" in stats.barred)
    ]


def _blows[C: Character](combat: Combat[C], stats: Stats[C], setup: Setup, arm: Arm) -> Way[C]:
    return way_of(combat, stats, replace(setup, weapon=arm.id, mode="melee", fewer=False, courage=()))


def _single_shots[C: Character](combat: Combat[C], stats: Stats[C], setup: Setup) -> Iterator[Way[C]]:
    """With each weapon that it can shoot, and first with the one that is set."""
    for arm in sorted(_usable(stats, melee=False), key=lambda arm: arm.id != setup.weapon):
        way = way_of(
            combat,
            stats,
            replace(setup, weapon=arm.id, mode="single", fewer=False, courage=(), ammunition=""),
        )
        is_stocked = all(item and item.quantity for _, item in way.stocks)
        if is_stocked and way.sample.arrows[0].damage_dice and not way.sample.objections:
            yield way


def melee_way[C: Character](fight: Fight[C], who: Fighter[C]) -> Way[C] | None:
    """What is in hand if that will do, so as not to lose time drawing."""
    stats, key = who.stats, (who.held, who.setup)
    try:
        return stats.choices[key]
    except KeyError:
        arms = _usable(stats, melee=True)
        # Bare hands that were chosen for a trip or a hold are not kept for blows.
        own = [each for each in arms if who.setup.mode == "melee" or each.item in stats.body.items]
        arm = next((each for each in own if each.item.id == who.held), None) or find(own, who.setup.weapon)
        ways = [_blows(fight.combat, stats, who.setup, each) for each in ([arm] if arm else arms)]
        return stats.choices.setdefault(key, max(ways, key=lambda way: _worth(way.sample, 0), default=None))


def missile_way[C: Character](fight: Fight[C], who: Fighter[C]) -> Way[C] | None:
    stats, setup = who.stats, who.setup
    try:
        return stats.choices[setup]
    except KeyError:
        return stats.choices.setdefault(setup, next(_single_shots(fight.combat, stats, setup), None))


def _worth(volley: Volley, soak: int) -> float:
    """A rough guide to the wounds that they do; the exact ranking is far too slow for a forecast."""
    return sum((arrow.chance or 0) * max(0.2, volley.mean_damage(arrow) - soak) for arrow in volley.arrows)


def best_mode[C: Character](combat: Combat[C], single: Way[C], soak: int, yards: float) -> Way[C]:
    stats, key = single.stats, (single, soak, math.ceil(yards))
    best = stats.choices.get(key)
    if best is None:
        best, most = single, 0.0
        for mode in combat.planner.modes(stats.body, single.arm, None):
            for count in () if mode.objection else (2, 3) if mode.least > 1 else (0,):
                way = way_of(combat, stats, replace(single.setup, mode=mode.id), min(count, mode.most))
                volley = way.at(math.ceil(yards))
                worth = _worth(volley, soak) / volley.time * (_WORTH_THE_ARROWS if way is single else 1)
                if worth > most and not volley.objections:
                    best, most = way, worth
        stats.choices[key] = best
    return best


def shooting_way[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Way[C] | None:
    """The weapon and mode that it would shoot at this target with."""
    single = missile_way(fight, who)
    return single and best_mode(fight.combat, single, target.stats.soak, fight.gap(who, target))


def _wounds[C: Character](
    combat: Combat[C], way: Way[C], victim: Stats[C], yards: float = 0, *, in_melee: bool = False
) -> float:
    """In a round, by the exact odds of each arrow."""
    yards, plight = (
        way.edge(yards) if yards else 0,
        (IN_MELEE,) * in_melee + (SHIELDLESS,) * victim.shieldless,
    )
    known, key = way.stats.worths, (way, yards, plight, victim.look, victim.soak, victim.armour, victim.full)
    if key not in known:
        target = Target(replace(victim.body, damage=0, dead=False), yards, circumstances=plight)
        volley = combat.planner.plan(way.attack._replace(targets=[target]))
        dealt = sum(
            min(points, victim.full) * chance
            for arrow in (() if volley.objections else volley.arrows)
            for points, chance in enumerate(volley.strike(arrow).damage)
        )
        known[key] = dealt * combat.round_time(way.stats) / volley.time
    return known[key]


def might[C: Character](
    combat: Combat[C],
    stats: Stats[C],
    victim: Stats[C],
    yards: float = 0,
    switches: tuple[str, ...] = (),
    *,
    in_melee: bool = False,
) -> Might:
    """With the best of its weapons. The switches are its own, such as that its weapon is magical."""
    key = victim, math.ceil(yards), switches, in_melee
    try:
        return stats.mights[key]
    except KeyError:
        setup, shots, blows = Setup(switches=switches), [0.0], [0.0]
        if "attack" not in stats.barred:
            for single in _single_shots(combat, stats, setup):
                way = best_mode(combat, single, victim.soak, yards)
                shots.append(_wounds(combat, way, victim, key[1], in_melee=in_melee))
            for arm in _usable(stats, melee=True):
                blows.append(_wounds(combat, _blows(combat, stats, setup, arm), victim))
            if stats.allowance and ("hits" in stats.triggers or "drains-strength" in stats.knacks):
                blows.append(victim.full * _TOUCH)
        return stats.mights.setdefault(key, Might(max(shots), max(blows)))


def whole[C: Character](fight: Fight[C], who: Fighter[C]) -> Stats[C]:
    """As it was before any harm."""
    if None not in who.variants:
        body = fight.combat.magic.drained(replace(who.body, damage=0, dead=False, conditions=()), 0)
        who.variants[None] = fight.combat.stats(body, shieldless=False)
    return who.variants[None]


def can_wound[C: Character](fight: Fight[C], who: Fighter[C], enemy: Fighter[C]) -> bool:
    """From as close as it likes, now or once it is itself again."""
    known, key = who.stats.harms, (enemy.stats, who.setup.switches)
    if key not in known:
        known[key] = any(
            max(might(fight.combat, stats, enemy.stats, 0, who.setup.switches)) > NO_WOUNDS
            for stats in (whole(fight, who), who.stats)
        )
    return known[key]
