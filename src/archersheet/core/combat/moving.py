"""Moving, charging, breaking off and fleeing."""

import math
from collections.abc import Sequence
from copy import copy

from archersheet.core.base.records import FARTHEST
from archersheet.core.base.wording import in_yards
from archersheet.core.base.wording import yards as figure
from archersheet.core.combat import attacking, harm, held_shots
from archersheet.core.combat.actions import Move
from archersheet.core.combat.attack_terms import LYING_FLAT, Contact
from archersheet.core.combat.events import Did, Moved
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import SLACK, Fighter
from archersheet.core.ground.walking import Route, on_the_map
from archersheet.core.model.character import Character

CLIMB_YARDS = 4  # all that is covered in a round that is spent on a window
_GLIMPSE = 0.5  # yards between the places at which someone on the move may be seen


def heading(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start) if end != start else 1 + 0j


def reach_left[C: Character](fight: Fight[C], who: Fighter[C]) -> float:
    """How far it may still go this turn."""
    for pace in reversed(who.stats.paces):
        if not fight.combat.move_objection(who, pace):
            return max(0.0, pace.yards - who.moved)
    return 0.0


def _draws_nearer[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> bool:
    enemy = fight.nearest(who)
    return bool(move.toward or (enemy and abs(move.to - enemy.place) < abs(who.place - enemy.place)))


def objection[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> str:
    total = who.moved + move.yards
    pace = who.pace_for(total)
    if LYING_FLAT in who.switches:
        return f"{who.name} is lying flat, and must stand up first."
    route = move.route
    if total > pace.yards + SLACK:
        why = ", as the ground slows it" if route and route.cost > route.yards + SLACK else ""
        return f"{who.name} can cover {in_yards(pace.yards)} in a round, not {figure(round(total, 1))}{why}."
    if route and route.climbs and (total > CLIMB_YARDS + SLACK or fight.combat.round_objection(who)):
        return f"It takes {who.name} a whole round to climb through the {route.climbs.sort.name.lower()}."
    if who.stats.must_flee and _draws_nearer(fight, who, move):
        return who.stats.barred["attack"]
    if breaks_off(fight, who, move) and (
        reason := who.stats.barred.get("flee") or fight.combat.round_objection(who)
    ):
        return reason
    return fight.combat.move_objection(who, pace)


def breaks_off[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> list[Fighter[C]]:
    """The enemies that it would turn its back on. One that it has only just reached has no claim."""
    if not who.near or who.contact:
        return []
    return [
        each
        for each in who.near
        if each.stats.can_act
        and not each.hidden
        and each is not move.toward
        and not (
            fight.uses_map
            and abs(each.place - move.to) <= fight.reach
            and fight.ground.sees(each.place, move.to)
        )
    ]


def _free_blows[C: Character](fight: Fight[C], who: Fighter[C], enemies: list[Fighter[C]]) -> None:
    for each in enemies:
        blow = attacking.free_blow(fight, each, who) if who.standing else None
        if blow and not blow.plan.objections:
            attacking.perform(fight, each, blow)


def _go[C: Character](
    fight: Fight[C], who: Fighter[C], place: complex, yards: float, toward: Fighter[C] | None
) -> None:
    typed = who.distances.get(toward.id) if toward else None
    if who.came_from is None:
        who.came_from = who.place
    if who.distances and fight.uses_map:  # the map is the truth again
        for other in filter(None, map(fight.by_id.get, who.distances)):
            other.distances = {key: gap for key, gap in other.distances.items() if key != who.id}
        who.distances = {}
    who.place, who.aim = place, 0
    if toward and typed is not None:
        fight.set_gap(who, toward, round(max(0.0, typed - yards), 1))
    else:
        fight.relink(who)


def contact_after[C: Character](who: Fighter[C], yards: float) -> Contact:
    least, most = who.stats.charge_yards
    return "charged" if least < yards <= most + SLACK else "walked"


def leaves_time[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C], *, in_contact: bool) -> bool:
    """Whether it could still attack in the same round."""
    after, total = copy(who), who.moved + move.yards
    after.contact = contact_after(who, total) if in_contact and (who.contact or not who.is_engaged) else ""
    if after.contact != "charged":
        cost = max(who.move_cost, who.pace_for(total).cost)
        after.actions, after.move_cost = who.actions + cost - who.move_cost, cost
    takes_the_round = (move.route and move.route.climbs) or breaks_off(fight, who, move)
    return fight.combat.has_time(after) and not takes_the_round


def _past_held_shots[C: Character](
    fight: Fight[C], who: Fighter[C], way: tuple[complex, ...]
) -> Route | None:
    """Each is loosed where it is first seen. If one stops it, gives the part that it has gone."""
    watchers = [each for each in fight.enemies[who.side] if each.holds_shot and not fight.sees(each, who)]
    walking = fight.walking(who)
    for step in range(1, math.ceil(walking.along(way).cost / _GLIMPSE) + 1) if watchers else ():
        part = walking.cut(way, step * _GLIMPSE, FARTHEST)
        if seeing := [each for each in watchers if fight.ground.sees(each.place, part.end, part.doors)]:
            watchers = [each for each in watchers if each not in seeing]
            fight.open_doors(who, part.doors)
            _go(fight, who, part.end, 0, None)
            held_shots.appear(fight, who, seeing)
            if not who.standing or "move" in who.stats.barred:
                return part
    return None


def perform[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> None:
    was_free, left_behind = not who.near or not who.is_engaged, breaks_off(fight, who, move)
    if left_behind:
        _free_blows(fight, who, left_behind)
        if not who.standing or "move" in who.stats.barred:
            return
    pace = who.pace_for(who.moved + move.yards)
    allowed = max(1.0, (who.moved + move.yards) / (pace.yards or 1))  # by the GM, beyond any pace
    yards = max(0.0, min(move.yards, fight.combat.pay_move(fight, who, pace) * allowed - who.moved))
    start, place, route = who.place, move.to, move.route
    if yards < move.yards:
        way = route or fight.walking(who).along((start, place))  # a typed distance is not the map's
        route = fight.walking(who).cut(way.points, way.cost * yards / move.yards)
        place = route.end
    who.movement = "running" if pace.is_running else "moving"
    if stopped := fight.ground.hides and _past_held_shots(
        fight, who, route.points if route else (start, place)
    ):
        route, place, yards = stopped, stopped.end, stopped.cost
    if route and route.doors:
        fight.open_doors(who, route.doors)
    _go(fight, who, place, yards, move.toward)
    for each in () if fight.uses_map else left_behind:
        fight.set_gap(who, each, min(round(fight.reach + max(1, yards), 1), FARTHEST))
    who.moved, who.move_cost = min(who.moved + yards, FARTHEST), max(who.move_cost, pace.cost)
    who.acted = who.acted or bool(left_behind or (route and route.climbs))
    if not who.near:
        who.contact = ""
    elif was_free or who.contact:
        who.contact = contact_after(who, who.moved)
    if fight.watched and not stopped:
        toward, points = move.toward.id if move.toward else "", route.points if route else (start, place)
        far = route.yards if route and move.route else yards
        if far or not (route and route.doors):
            fight.emit(Moved(who.id, round(far, 1), pace.name, toward, pace.is_step, points))
        if route and route.climbs:
            fight.emit(Did(who.id, f"climbs through the {route.climbs.sort.name.lower()}"))


def shove[C: Character](fight: Fight[C], knot: Sequence[Fighter[C]], by: complex) -> bool:
    """All of them together, unless there is anything in the way of one."""
    ends = [on_the_map(each.place + by) for each in knot]
    for each, end in zip(knot, ends, strict=True) if fight.ground.hinders else ():
        if not fight.walking(each).is_open(each.place, end):
            return False
    for each, end in zip(knot, ends, strict=True):
        each.place = end
    for each in knot:
        fight.relink(each)
    return True


def flee[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    _free_blows(fight, who, [each for each in who.near if each.stats.can_act and not each.hidden])
    who.acted = True
    if who.standing and "move" not in who.stats.barred:
        harm.take_out(fight, who, "fled")
