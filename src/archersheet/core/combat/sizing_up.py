"""What a tactic makes of the enemy: whom to go for, and whether to go at all."""

from collections import Counter
from collections.abc import Iterable
from math import inf

from archersheet.core.combat import steering
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter, Might, Stats
from archersheet.core.combat.footwork import can_charge
from archersheet.core.combat.spell_tactics import has_battle_magic
from archersheet.core.combat.weapon_choice import NO_WOUNDS, can_wound, might, missile_way, whole
from archersheet.core.model.character import Character

PATIENCE = 20  # rounds, after which no one waits for a better chance
_CLEAR_LEAD = 1.1  # so that two sides that are alike do not both wait
_SOON = 4  # rounds
_EARSHOT = 20  # yards


def known_enemies[C: Character](fight: Fight[C], who: Fighter[C]) -> list[Fighter[C]]:
    return [each for each in fight.enemies[who.side] if not each.hidden]


def worth_attacking[C: Character](fight: Fight[C], who: Fighter[C]) -> list[Fighter[C]]:
    return [each for each in known_enemies(fight, who) if can_wound(fight, who, each)]


def target_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Fighter[C] | None:
    """Of those in sight that it can wound: the best in reach, or else the nearest. The helpless come last."""
    close = who.near
    first = fight.nearest(who) if not close else close[0]
    if len(close) > 1:
        first = max(
            close, key=lambda each: not each.hidden and _urgency(fight, who, each) / (each.wounds + 2)
        )
    if first is None or (first.stats.can_act and not first.hidden and can_wound(fight, who, first)):
        return first
    seen = [each for each in worth_attacking(fight, who) if fight.sees(who, each)]
    target = min(seen, key=lambda each: (not each.stats.can_act, fight.gap(who, each)), default=None)
    if target and not (can_charge(fight, who, fight.gap(who, target)) or missile_way(fight, who)):
        # It can attack no one else this turn, and one who is only stunned will be up again.
        return next((each for each in close if each in seen and not _stays_down(each)), target)
    return target


def clear_shot[C: Character](fight: Fight[C], who: Fighter[C], engaged: Fighter[C]) -> Fighter[C] | None:
    """The nearest enemy outside the melee, if that is the better shot."""
    free = [each for each in fight.enemies[who.side] if not (each.near or each.hidden) and each.stats.can_act]
    seen = [each for each in free if fight.sees(who, each)]
    if not (other := min(seen, key=lambda each: fight.gap(who, each), default=None)):
        return None
    clear, crowded = (
        might(fight.combat, who.stats, each.stats, fight.gap(who, each), in_melee=each is engaged).shots
        for each in (other, engaged)
    )
    return other if clear > crowded else None


def likeliest[C: Character](fight: Fight[C], who: Fighter[C]) -> Fighter[C] | None:
    """For a person who has marked no one: the nearest in sight, and the helpless last."""
    seen = (each for each in known_enemies(fight, who) if fight.sees(who, each))
    return min(seen, key=lambda each: (not each.stats.can_act, fight.gap(who, each)), default=None)


def _stays_down[C: Character](who: Fighter[C]) -> bool:
    return any(each.limit == "helpless" and (each.rounds or inf) > _SOON for each in who.conditions)


def _urgency[C: Character](fight: Fight[C], who: Fighter[C], enemy: Fighter[C]) -> float:
    """How dangerous an enemy is, times how fast it can be wounded."""
    known = who.stats.worths
    if enemy.stats not in known:
        mine, theirs = whole(fight, who), whole(fight, enemy)
        deals, takes = max(might(fight.combat, mine, theirs)), max(might(fight.combat, theirs, mine))
        known[enemy.stats] = deals * (takes + 0.1) * enemy.stats.can_act
    return known[enemy.stats]


def quarry_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Fighter[C] | None:
    """The enemy that it can reach soonest, in sight or not."""
    worthy = worth_attacking(fight, who) or known_enemies(fight, who)
    able = [each for each in worthy if each.stats.can_act]
    return steering.soonest_reached(fight, who, able) or steering.soonest_reached(fight, who, worthy)


def can_harm[C: Character](fight: Fight[C], side: str, enemy: Fighter[C]) -> bool:
    """Whether any who are left of a side might, by weapon or spell."""
    return any(
        can_wound(fight, each, enemy) or has_battle_magic(fight, each)
        for each in fight.fighters
        if each.side == side and not (each.dead or each.out or each.is_down_for_good)
    )


def is_roused[C: Character](fight: Fight[C], who: Fighter[C]) -> bool:
    """Those whom the heroes will come to stay put until they see or hear something of the fight."""
    enemies = known_enemies(fight, who)
    return bool(
        who.targets
        or not any(
            each.is_steadfast and each.tactic.style != "hold" and each.stats.can_act for each in enemies
        )
        or any(fight.gap(who, each) <= _EARSHOT for each in enemies)
        or any(each.targets and each.side == who.side and fight.sees(who, each) for each in fight.fighters)
    )


def may_come[C: Character](fight: Fight[C], enemy: Fighter[C]) -> bool:
    """It is on the move, or has hardly had the chance."""
    return fight.round <= 1 or (enemy.movement != "stationary" and fight.round <= PATIENCE)


def _strength[C: Character](
    fight: Fight[C], side: Iterable[Fighter[C]], against: Stats[C], gap: float
) -> Might:
    """A caster is taken to do as much from afar as in melee."""
    shots = blows = 0.0
    kinds = Counter([(each.stats, each.tactic.style == "charge") for each in side])
    for (stats, charges), count in kinds.items():
        arms = might(fight.combat, stats, against, gap)
        blows += count * arms.blows
        shots += 0 if charges else count * (max(arms) if stats.body.affairs.spells else arms.shots)
    return Might(shots, blows)


def stands_off[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C], gap: float) -> bool:
    """Whether its side does better at this distance than it would in melee, and none has begun."""
    if target.near or fight.round > PATIENCE or gap <= fight.reach + who.stats.paces[0].yards:
        return False
    enemies = known_enemies(fight, who)
    if any(each.near and each.stats.can_act for each in enemies):
        return False
    friends = [each for each in fight.enemies[target.side] if each.side == who.side]
    if fight.ground.hides and not any(fight.sees(each, target) for each in friends):
        return False
    ours = _strength(fight, friends, target.stats, gap)
    if ours.shots < NO_WOUNDS or not (ours.shots * PATIENCE > target.wounds or may_come(fight, target)):
        return False
    theirs = _strength(fight, enemies, who.stats, gap)
    return ours.shots * theirs.blows > theirs.shots * ours.blows * _CLEAR_LEAD
