"""Where a tactic moves to. Each gives a move that the rules allow, or None."""

from functools import lru_cache
from math import inf

from archersheet.core.combat import moving, referee, steering
from archersheet.core.combat.actions import Move
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import BYSTANDERS, SLACK, Fighter
from archersheet.core.combat.weapon_choice import melee_way, might, missile_way
from archersheet.core.ground.ground import Ground
from archersheet.core.model.character import Character

MOST_ATTACKERS = 4  # there is room for no more round one target
_CLEAR_YARDS = 15  # how far a bystander keeps from the fighting
_MOST_REFUGES = 4
_LEAST_YARDS = 1  # of a move that is worth making; also the room between two in one shelter


def _allowed[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> Move[C] | None:
    return None if referee.objections(fight, who, move) else move


def can_charge[C: Character](fight: Fight[C], who: Fighter[C], gap: float) -> bool:
    return gap <= fight.reach + who.stats.charge_yards[1]


def _abreast[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> float:
    """How far it can go and not arrive alone. It waits only for friends who are of use in a melee."""
    pace, gap, most = who.stats.paces[-1].yards, fight.gap(who, target), inf
    for each in fight.enemies[target.side]:
        if each.side == who.side and 0 < (theirs := each.stats.paces[-1].yards) < pace:
            blows = (might(fight.combat, one.stats, target.stats).blows for one in (each, who))
            is_coming = each.tactic.style in ("", "charge", "guard") and "move" not in each.stats.barred
            if is_coming and 2 * next(blows) > next(blows) and fight.gap(each, target) < gap + 2 * pace:
                most = min(most, max(theirs / 2, gap - fight.gap(each, target) + theirs))
    return most


def close[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Move[C] | None:
    """It stops a charge away from one who stands ready, rather than walk on to their blows."""
    if who.moved:
        return None
    if len(target.near) >= MOST_ATTACKERS:
        open_to_attack = [
            each for each in fight.enemies[who.side] if len(each.near) < MOST_ATTACKERS and not each.hidden
        ]
        if not (other := open_to_attack and steering.soonest_reached(fight, who, open_to_attack)):
            return None
        target = other
    if not (way := melee_way(fight, who)):
        return None
    who.setup, most = way.setup, moving.reach_left(fight, who)
    short = fight.gap(who, target) - fight.reach - who.stats.charge_yards[1]
    if short > 0 and not target.near and target.stats.can_act and not target.body.affairs.spells:
        arm = target.in_hand
        if (arm is None or arm.melee) and fight.sees(who, target):
            most = min(most, short + _LEAST_YARDS)
    if short > 0 and not (target.near or who.tactic.style):
        most = min(most, _abreast(fight, who, target))
    return _allowed(fight, who, steering.approach(fight, who, target, most))


def halfway[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Move[C] | None:
    """For a better range."""
    if who.moved:
        return None
    most = min(fight.gap(who, target) / 2, moving.reach_left(fight, who))
    return _allowed(fight, who, steering.approach(fight, who, target, most))


def into_sight[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Move[C] | None:
    return _allowed(fight, who, steering.into_sight(fight, who, target, moving.reach_left(fight, who)))


def _away[C: Character](
    fight: Fight[C], who: Fighter[C], other: Fighter[C], yards: float, turn: complex = 1
) -> Move[C] | None:
    place = who.place + moving.heading(other.place, who.place) * turn * yards
    return _allowed(fight, who, steering.move_to(fight, who, place, yards + SLACK))


def step_back[C: Character](
    fight: Fight[C], who: Fighter[C], enemy: Fighter[C], gap: float
) -> Move[C] | None:
    """From one who could soon charge, if that costs neither its turn nor its sight of them."""
    step = who.stats.paces[0]
    if step.cost or who.moved or not (fight.uses_map and can_charge(fight, enemy, gap - step.yards)):
        return None
    back = _away(fight, who, enemy, step.yards)
    is_free = back and who.pace_for(back.yards) is step and not (back.route and back.route.climbs)
    return back if back and is_free and fight.ground.sees(back.to, enemy.place) else None


@lru_cache(4096)
def _refuges(ground: Ground, place: complex, yards: float, threat: complex) -> list[complex]:
    found = ground.refuges(place, yards, threat)[:_MOST_REFUGES]
    return [each for each in found if ground.sees(each, threat) and ground.shelter(each, threat)]


def to_shelter[C: Character](fight: Fight[C], who: Fighter[C], enemy: Fighter[C]) -> Move[C] | None:
    """From an archer who stands and shoots, at a place from which it can shoot back."""
    arm, ground = enemy.in_hand, fight.ground
    if who.moved or who.aim or enemy.near or arm is None or arm.melee or enemy.id in who.distances:
        return None
    if ground.shelter(who.place, enemy.place) or not missile_way(fight, enemy):
        return None
    # Only a long exchange of shots repays a move that costs one.
    is_long = fight.gap(who, enemy) > enemy.stats.paces[-2].yards and enemy.movement == "stationary"
    pace = who.stats.paces[is_long and not who.stats.paces[0].cost]
    for place in _refuges(ground, who.place, pace.yards, enemy.place) if is_long or not pace.cost else ():
        if all(
            abs(each.place - place) > _LEAST_YARDS or each.hidden or each is who for each in fight.fighters
        ):
            move = steering.move_to(fight, who, place, pace.yards)
            if (
                move.yards <= pace.yards
                and ground.shelter(move.to, enemy.place)
                and _allowed(fight, who, move)
            ):
                return move
    return None


def out_of_the_way[C: Character](fight: Fight[C], who: Fighter[C]) -> Move[C] | None:
    """For a bystander: straight away from the nearest fighter in sight, or else to one side."""
    close_by = [
        each
        for each in fight.fighters
        if each.standing
        and each.side != BYSTANDERS
        and not each.hidden
        and abs(each.place - who.place) < _CLEAR_YARDS
        and fight.sees(who, each)
    ]
    if who.moved or not (close_by and fight.uses_map):
        return None

    def room(place: complex) -> float:
        return min(abs(each.place - place) for each in close_by)

    nearest = min(close_by, key=lambda each: abs(each.place - who.place))
    walk = max(pace.yards for pace in who.stats.paces if not pace.is_running)
    for yards in (walk, walk / 3):
        moves = filter(None, (_away(fight, who, nearest, yards, turn) for turn in (1, 1j, -1j)))
        best = max(moves, key=lambda move: room(move.to), default=None)
        if best and room(best.to) > room(who.place) + _LEAST_YARDS:
            return best
    return None
