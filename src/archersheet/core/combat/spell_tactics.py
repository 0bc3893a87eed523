"""Which spell a caster would cast when no person chooses, by its worth in wounds."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import MOST_ARROWS
from archersheet.core.chance.dice import formula
from archersheet.core.chance.odds import totals
from archersheet.core.combat import casting, harm, moving, referee, steering
from archersheet.core.combat.actions import Cast, Hurt, Move
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter, Stats
from archersheet.core.combat.plan_cache import way_of
from archersheet.core.model.character import Character, Setup
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import Effect, Harm, Heal, Inflict, Trigger
from archersheet.core.model.magic import Spell

_HORIZON = 4  # rounds; what lasts longer is worth no more
_MOST_WEIGHED = 4  # of the enemies in reach, the nearest
_LEAST_WORTH = 0.2  # wounds
_LEAST_CHANCE = 0.5  # of the casting test, where failing it hinders the caster
_HELPLESS_SHARE = 0.25  # they can wait


class _Option(NamedTuple):
    """A spell that its caster can pay for now."""

    spell: Spell
    missiles: int
    chance: float
    strikes: float  # of a group, if not all
    heals: float
    leaves: frozenset[str]  # the kinds of condition
    is_kindly: bool


@remembered
def _options[C: Character](combat: Combat[C], caster: C) -> list[_Option]:
    magic, found = combat.magic, []
    level, least = magic.level(caster), _LEAST_CHANCE if magic.drain_hinders else 0
    for spell in (each for each in magic.known(caster) if each.is_playable):
        for missiles in range(min(level, MOST_ARROWS) if spell.missiles else 1, 0, -1):
            prospect = magic.prospect(caster, spell.times(missiles))
            if not prospect.objection and prospect.chance > least:
                strikes = level * formula(spell.strikes or "0").mean
                heals = sum(formula(each.dice).mean for each in spell.effects if isinstance(each, Heal))
                leaves = {spell.id, *(each.condition for each in spell.effects if isinstance(each, Inflict))}
                found.append(
                    _Option(
                        spell, missiles, prospect.chance, strikes, heals, frozenset(leaves), spell.is_kindly
                    )
                )
                break
    return found


def _passes[C: Character](
    combat: Combat[C], stats: Stats[C], test: str, threat: str = "", difficulty: str = ""
) -> float:
    return combat.test_chance(combat.test_score(stats, test, threat), difficulty) if test else 0.0


def _deals[C: Character](combat: Combat[C], stats: Stats[C], victim: Stats[C]) -> float:
    """Wounds a round, with its best weapon."""
    key = "deals", victim.look, victim.soak, victim.armour
    if key not in stats.worths:
        most = 0.0
        for arm in () if "attack" in stats.barred else stats.arms:
            attack = way_of(combat, stats, Setup(arm.id)).attack
            volley = combat.planner.plan(attack._replace(targets=[Target(victim.body, 1.0)]))
            wounds = 0.0
            for arrow in volley.arrows:
                points = volley.mean_damage(arrow)
                stopped = combat.protection(victim, Hurt(round(points)))
                wounds += (arrow.chance or 0) * max(points / 20, points - stopped)  # some roll high
            most = max(most, wounds * combat.round_time(stats) / volley.time)
        stats.worths[key] = most
    return stats.worths[key]


def _edge[C: Character](combat: Combat[C], stats: Stats[C], rival: Stats[C]) -> float:
    return _deals(combat, stats, rival) - _deals(combat, rival, stats)


def _lost_to[C: Character](combat: Combat[C], stats: Stats[C], effect: Harm) -> float:
    dice, *more = map(formula, effect.dice_against(stats.kinds))
    bonus = dice.bonus + round(sum(each.mean for each in more))
    halved = _passes(combat, stats, effect.halved_by, "", effect.difficulty) * stats.can_act
    lost = 0.0
    for rolled, weight in enumerate(totals(dice)):
        for points, share in ((rolled + bonus, 1 - halved), ((rolled + bonus) // 2, halved)):
            hurt = Hurt(points, "", "", effect.ignores_armour, effect.ignores_toughness)
            lost += weight * share * max(0, points - combat.protection(stats, hurt))
    return min(lost * formula(effect.hits).mean, stats.full)


def _change[C: Character](
    combat: Combat[C], stats: Stats[C], rival: Stats[C], conditions: Sequence[Condition]
) -> float:
    """What it would gain each round, with these conditions in place of its own."""
    key = tuple([each.kind or each.id for each in conditions])
    if key not in stats.supposed:
        body = replace(stats.body, conditions=tuple(conditions))
        stats.supposed[key] = combat.stats(body, shieldless=stats.shieldless)
    return _edge(combat, stats.supposed[key], rival) - _edge(combat, stats, rival)


def _under[C: Character](
    combat: Combat[C],
    stats: Stats[C],
    rival: Stats[C],
    held: Condition,
    rounds: str,
    *,
    is_nested: bool = False,
) -> float:
    """What a condition gains its bearer, in all the time that it lasts."""
    if held.fatal:
        return -stats.full - _HORIZON * _deals(combat, stats, rival)
    length = min(formula(rounds).mean, _HORIZON) if rounds else _HORIZON
    if held.shaken_off_by and (chance := _passes(combat, stats, held.shaken_off_by, "fear")):
        length = min(length, (1 - chance) / chance)
    gain = length * (
        _change(combat, stats, rival, (*stats.body.conditions, held)) - formula(held.bleed or "0").mean
    )
    for effect in () if is_nested else held.effects:
        if isinstance(effect, Trigger) and effect.on == "turn":
            gain += (
                length
                * effect.chance
                / 100
                / effect.every
                * _befalls(combat, stats, rival, effect.then, is_nested=True)
            )
        elif (
            isinstance(effect, Trigger)
            and effect.on == "seen"
            and f"immune-to-{effect.threat}" not in rival.knacks
        ):
            gain -= _befalls(combat, rival, stats, effect.then, is_nested=True) * (
                1 - _passes(combat, rival, effect.test)
            )
    return gain


def _befalls[C: Character](
    combat: Combat[C], stats: Stats[C], rival: Stats[C], effects: Iterable[Effect], *, is_nested: bool = False
) -> float:
    gain = 0.0
    for effect in effects:
        if isinstance(effect, Harm) and not effect.insanity:
            gain -= _lost_to(combat, stats, effect)
        elif (
            isinstance(effect, Inflict)
            and (kind := combat.conditions.get(effect.condition))
            and harm.can_have(stats, kind)
        ):
            gain += _under(combat, stats, rival, kind.condition(""), effect.rounds, is_nested=is_nested)
    return gain


def _gain[C: Character](fight: Fight[C], option: _Option, target: Fighter[C], rival: Stats[C]) -> float:
    """What the target would gain by the spell against a rival; below 0, what it would lose."""
    combat, stats, spell = fight.combat, target.stats, option.spell
    if target.conditions and any(each.kind in option.leaves for each in target.conditions):
        return 0.0
    gain = stats.worths.get((spell.id, rival))
    if gain is None:
        gain = _befalls(combat, stats, rival, spell.effects)
        if spell.lingers:
            gain += _under(combat, stats, rival, spell.condition(""), spell.rounds)
        if spell.ends:
            kept = [each for each in stats.body.conditions if each.kind not in spell.ends]
            gain += _HORIZON * _change(combat, stats, rival, kept)
        stats.worths[spell.id, rival] = gain
    if option.missiles > 1:
        gain = max(gain * option.missiles, min(gain, -stats.full))
    lacks = stats.full - target.wounds
    return gain + min(option.heals, lacks) if lacks * 2 >= option.heals else gain


def _worth[C: Character](
    fight: Fight[C], who: Fighter[C], option: _Option, targets: Sequence[Fighter[C]], rival: Stats[C]
) -> float:
    """Nothing, if it would harm anyone but an enemy. The hidden are not counted."""
    worth, count, enemies = 0.0, 0, fight.enemies[who.side]
    for each in targets:
        if each.hidden and each.side != who.side:
            continue
        if each in enemies:
            gain = -_gain(fight, option, each, who.stats) * (1 if each.stats.can_act else _HELPLESS_SHARE)
        elif (gain := _gain(fight, option, each, rival)) < 0:
            return 0.0
        touches, yields = casting.chances(fight, who, option.spell, each) if gain else (0, 0)
        worth, count = worth + gain * touches * yields, count + 1
    return worth * option.chance * (min(1, option.strikes / count) if option.strikes and count else 1)


def best_cast[C: Character](fight: Fight[C], who: Fighter[C]) -> tuple[Cast[C] | Move[C], float] | None:
    """With its worth in wounds. A healer who must touch a friend goes there first."""
    if not who.body.affairs.spells:
        return None
    combat = fight.combat
    options = _options(combat, casting.caster_of(fight, who))
    options = [each for each in options if not casting.caster_objection(fight, who, each.spell)]
    enemies = [each for each in fight.enemies[who.side] if not each.hidden]
    if not (options and enemies):
        return None
    enemies.sort(key=lambda each: fight.gap(who, each))
    rival, enemies = (
        enemies[0].stats,
        list(islice((each for each in enemies if fight.sees(who, each)), _MOST_WEIGHED)),
    )
    best: Cast[C] | Move[C] | None = None
    risk = (
        2 * sum(_deals(combat, each.stats, who.stats) for each in enemies if each in who.near)
        if who.near and combat.magic.needs_calm
        else 0
    )
    most = _LEAST_WORTH + risk
    for option in options:
        spell = option.spell
        friends = (
            [each for each in fight.fighters if each.standing and each.side == who.side]
            if option.is_kindly
            else []
        )
        for target in [who] if spell.is_on_self else enemies + friends:
            is_far = bool(casting.reach_objection(fight, who, spell, target))
            if casting.immunity(spell, target) or (is_far and not (option.heals and target.side == who.side)):
                continue
            targets = casting.caught(fight, who, spell, target)
            worth = _worth(fight, who, option, targets, rival) / (2 if is_far else 1)
            if worth > most and (
                action := _way_to(fight, who, target) if is_far else Cast(spell, targets, option.missiles)
            ):
                best, most = action, worth
    return (best, most - risk) if best else None


def _way_to[C: Character](fight: Fight[C], who: Fighter[C], friend: Fighter[C]) -> Move[C] | None:
    """If it is clear of the melee, and within a walk."""
    if who.moved or who.near or friend.near or fight.gap(who, friend) > who.stats.paces[-2].yards:
        return None
    move = steering.approach(fight, who, friend, moving.reach_left(fight, who))
    return None if referee.objections(fight, who, move) else move
