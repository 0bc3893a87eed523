"""Which spell a caster would cast when no person chooses, by its worth in wounds."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import prod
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


class _Option:
    """A spell that its caster can pay for now, with what never changes about it."""

    def __init__(self, spell: Spell, missiles: int, chance: float, level: int) -> None:
        self.spell, self.missiles, self.chance, self.is_kindly = spell, missiles, chance, spell.is_kindly
        self.strikes = level * formula(spell.strikes or "0").mean  # of a group, if not all
        self.heals = sum(formula(each.dice).mean for each in spell.effects if isinstance(each, Heal))
        self.leaves = {spell.id, *(each.condition for each in spell.effects if isinstance(each, Inflict))}


@remembered
def _options[C: Character](combat: Combat[C], caster: C) -> list[_Option]:
    magic, found = combat.magic, []
    level, least = magic.level(caster), _LEAST_CHANCE if magic.drain_hinders else 0
    for spell in (each for each in magic.known(caster) if each.is_playable):
        for missiles in range(min(level, MOST_ARROWS) if spell.missiles else 1, 0, -1):
            prospect = magic.prospect(caster, spell.times(missiles))
            if not prospect.objection and prospect.chance > least:
                found.append(_Option(spell, missiles, prospect.chance, level))
                break
    return found


def has_battle_magic[C: Character](fight: Fight[C], who: Fighter[C]) -> bool:
    """Whether it can still pay for a spell that is meant for an enemy."""
    return bool(who.body.affairs.spells) and not all(
        each.is_kindly for each in _options(fight.combat, casting.caster_of(fight, who))
    )


def _deals[C: Character](combat: Combat[C], stats: Stats[C], victim: Stats[C]) -> float:
    """Wounds a round, with its best weapon."""
    key = victim.look, victim.soak, victim.armour
    if key not in stats.worths:
        most = 0.0
        for arm in () if "attack" in stats.barred else stats.arms:
            attack = way_of(combat, stats, Setup(arm.id)).attack
            volley, wounds = combat.planner.plan(attack._replace(targets=[Target(victim.body, 1.0)])), 0.0
            for arrow in volley.arrows:
                points = volley.mean_damage(arrow)
                stopped = combat.protection(victim, Hurt(round(points)))
                wounds += (arrow.chance or 0) * max(points / 20, points - stopped)  # some roll high
            most = max(most, wounds * combat.round_time(stats) / volley.time)
        stats.worths[key] = most
    return stats.worths[key]


class _Duel[C: Character](NamedTuple):
    """Someone who trades blows with a rival. Each method gives the wounds that it would gain by something."""

    combat: Combat[C]
    stats: Stats[C]
    rival: Stats[C]
    is_nested: bool = False  # what a trigger brings is weighed without its own triggers, which could go round

    def passes(self, test: str, threat: str = "", difficulty: str = "") -> float:
        combat = self.combat
        return combat.test_chance(combat.test_score(self.stats, test, threat), difficulty) if test else 0.0

    def by_harm(self, effect: Harm) -> float:
        dice, *more = map(formula, effect.dice_against(self.stats.kinds))
        bonus, lost = dice.bonus + round(sum(each.mean for each in more)), 0.0
        halved = self.passes(effect.halved_by, "", effect.difficulty) * self.stats.can_act
        for rolled, weight in enumerate(totals(dice)):
            for points, share in ((rolled + bonus, 1 - halved), ((rolled + bonus) // 2, halved)):
                hurt = Hurt(points, "", "", effect.ignores_armour, effect.ignores_toughness)
                lost += weight * share * max(0, points - self.combat.protection(self.stats, hurt))
        return -min(lost * formula(effect.hits).mean, self.stats.full)

    def a_round_with(self, *conditions: Condition) -> float:
        """In place of its own."""
        combat, stats, rival, _ = self
        key = tuple([each.kind or each.id for each in conditions])
        if key not in stats.supposed:
            body = replace(stats.body, conditions=conditions)
            stats.supposed[key] = combat.stats(body, shieldless=stats.shieldless)
        now, then = (
            _deals(combat, each, rival) - _deals(combat, rival, each) for each in (stats, stats.supposed[key])
        )
        return then - now

    def by_condition(self, held: Condition, rounds: str) -> float:
        combat, stats, rival, is_nested = self
        if held.fatal:
            return -stats.full - _HORIZON * _deals(combat, stats, rival)
        length = min(formula(rounds).mean, _HORIZON) if rounds else _HORIZON
        if chance := self.passes(held.shaken_off_by, "fear"):
            length = min(length, (1 - chance) / chance)
        gain = length * (self.a_round_with(*stats.body.conditions, held) - formula(held.bleed or "0").mean)
        itself, other = (
            _Duel(combat, stats, rival, is_nested=True),
            _Duel(combat, rival, stats, is_nested=True),
        )
        for each in (each for each in held.effects if isinstance(each, Trigger) and not is_nested):
            if each.on == "turn":
                gain += itself.by_effects(each.then) * length * each.chance / 100 / each.every
            elif each.on == "seen" and f"immune-to-{each.threat}" not in rival.knacks:
                gain -= other.by_effects(each.then) * (1 - other.passes(each.test))
        return gain

    def by_effects(self, effects: Iterable[Effect]) -> float:
        gain = 0.0
        for effect in effects:
            if isinstance(effect, Harm) and not effect.insanity:
                gain += self.by_harm(effect)
            elif isinstance(effect, Inflict) and (kind := harm.kind_for(self.combat, self.stats, effect)):
                gain += self.by_condition(kind.condition(""), effect.rounds)
        return gain

    def by_spell(self, spell: Spell) -> float:
        kept = [each for each in self.stats.body.conditions if each.kind not in spell.ends]
        gain = self.by_effects(spell.effects) + (_HORIZON * self.a_round_with(*kept) if spell.ends else 0)
        return gain + (self.by_condition(spell.condition(""), spell.rounds) if spell.lingers else 0)


def _gain[C: Character](fight: Fight[C], option: _Option, target: Fighter[C], rival: Stats[C]) -> float:
    """What the target would gain by the spell; below 0, what it would lose."""
    stats, key = target.stats, (option.spell.id, rival)
    if target.conditions and any(each.kind in option.leaves for each in target.conditions):
        return 0.0
    if key not in stats.worths:
        stats.worths[key] = _Duel(fight.combat, stats, rival).by_spell(option.spell)
    one, lacks = stats.worths[key], stats.full - target.wounds
    gain = max(one * option.missiles, min(one, -stats.full))
    return gain + min(option.heals, lacks) if lacks * 2 >= option.heals else gain


def _worth[C: Character](
    fight: Fight[C], who: Fighter[C], option: _Option, targets: Sequence[Fighter[C]], rival: Stats[C]
) -> float:
    """Nothing, if it would harm anyone but an enemy. The hidden are not counted."""
    worth, seen = 0.0, [each for each in targets if each.side == who.side or not each.hidden]
    for each in seen:
        if each in fight.enemies[who.side]:
            gain = -_gain(fight, option, each, who.stats) * (1 if each.stats.can_act else _HELPLESS_SHARE)
        elif (gain := _gain(fight, option, each, rival)) < 0:
            return 0.0
        worth += gain and gain * prod(casting.chances(fight, who, option.spell, each))
    return worth * option.chance * (option.strikes / len(seen) if 0 < option.strikes < len(seen) else 1)


def best_cast[C: Character](fight: Fight[C], who: Fighter[C]) -> tuple[Cast[C] | Move[C], float] | None:
    """With its worth in wounds. A healer who must touch a friend goes there first."""
    combat = fight.combat
    options = _options(combat, casting.caster_of(fight, who)) if who.body.affairs.spells else ()
    if not (options and (enemies := [each for each in fight.enemies[who.side] if not each.hidden])):
        return None
    enemies.sort(key=lambda each: fight.gap(who, each))
    in_sight = list(islice((each for each in enemies if fight.sees(who, each)), _MOST_WEIGHED))
    friends = [each for each in fight.fighters if each.standing and each.side == who.side]
    risk = sum(
        2 * _deals(combat, each.stats, who.stats)
        for each in in_sight
        if each in who.near and combat.magic.needs_calm
    )
    best, most = None, _LEAST_WORTH + risk
    for option in (each for each in options if not casting.caster_objection(fight, who, each.spell)):
        spell = option.spell
        for target in [who] if spell.is_on_self else in_sight + friends * option.is_kindly:
            is_far = bool(casting.reach_objection(fight, who, spell, target))
            if casting.immunity(spell, target) or (is_far and not (option.heals and target in friends)):
                continue
            cast = Cast(spell, casting.caught(fight, who, spell, target), option.missiles)
            worth = _worth(fight, who, option, cast.targets, enemies[0].stats) / (2 if is_far else 1)
            if worth > most and (action := _way_to(fight, who, target) if is_far else cast):
                best, most = action, worth
    return (best, most - risk) if best else None


def _way_to[C: Character](fight: Fight[C], who: Fighter[C], friend: Fighter[C]) -> Move[C] | None:
    """If it is clear of the melee, and short of a run away."""
    if who.moved or who.near or friend.near or fight.gap(who, friend) > who.stats.paces[-2].yards:
        return None
    move = steering.approach(fight, who, friend, moving.reach_left(fight, who))
    return None if referee.objections(fight, who, move) else move
