"""Moving, charging, breaking off and fleeing."""

from cmath import rect, tau

from archersheet.core.base.records import FARTHEST
from archersheet.core.base.wording import in_yards
from archersheet.core.base.wording import yards as figure
from archersheet.core.combat import attacking, harm
from archersheet.core.combat.actions import Move
from archersheet.core.combat.attack_terms import LYING_FLAT, Contact
from archersheet.core.combat.events import Moved
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import SLACK, Fighter
from archersheet.core.model.character import Character

# Each newcomer to a melee takes the first free place round its target, so that tokens do not pile up.
_ROUND_THE_TARGET = tuple(rect(1, tau / 12 * step) for step in (1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6))
_ELBOW_ROOM = 2.2
_CLOSENESS = 0.9  # of the reach


def on_the_map(place: complex) -> complex:
    x, y = int(place.real * 10 + 100_000.5) - 100_000, int(place.imag * 10 + 100_000.5) - 100_000
    return complex(max(-FARTHEST, min(x / 10, FARTHEST)), max(-FARTHEST, min(y / 10, FARTHEST)))


def heading(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start) if end != start else 1 + 0j


def reach_left[C: Character](fight: Fight[C], who: Fighter[C]) -> float:
    """How far it may still go this turn."""
    for pace in reversed(who.stats.paces):
        if not fight.combat.move_objection(who, pace):
            return max(0.0, pace.yards - who.moved)
    return 0.0


def move_to[C: Character](who: Fighter[C], place: complex) -> Move[C]:
    place = on_the_map(place)
    return Move(place, abs(place - who.place))


def approach[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C], most: float) -> Move[C]:
    """Into contact if that is within `most` yards, and otherwise as far as that."""
    radius, back = fight.reach * _CLOSENESS, heading(target.place, who.place)
    gap = fight.gap(who, target)
    straight = max(0.0, gap - radius)
    limit = most
    charge = who.stats.charge_yards[1] - who.moved
    if gap - fight.reach + SLACK <= charge:  # a few inches of closeness must not cost the charge
        limit = min(most, charge)
    yards = min(straight, limit)
    place = who.place + (target.place - who.place) * (yards / gap if gap else 0.0)
    if target.id not in who.distances:
        if straight < limit:
            ring = [target.place + back * radius * turn for turn in _ROUND_THE_TARGET]
            place = _least_crowded(
                fight, who, [place, *(each for each in ring if abs(each - who.place) <= limit)]
            )
            yards = abs(place - who.place)
        elif yards > _ELBOW_ROOM and gap - yards > fight.reach:
            swerves = [rect(1, step * _ELBOW_ROOM * 1.1 / yards) for step in (0, 1, -1)]
            place = _least_crowded(fight, who, [who.place + (place - who.place) * each for each in swerves])
    return Move(on_the_map(place), yards, target)


def _least_crowded[C: Character](fight: Fight[C], who: Fighter[C], places: list[complex]) -> complex:
    """The first with room enough, if there is one. They are all within a few yards of the first."""
    first, around = places[0], 2 * fight.reach + _ELBOW_ROOM
    taken = [
        each.place
        for each in fight.fighters
        if abs(each.place - first) < around
        and each.standing
        and each is not who
        and not (each.hidden and each.side != who.side)
    ]
    best, most_room = first, -1.0
    for place in places if taken else ():
        room = min([abs(each - place) for each in taken])
        if room >= _ELBOW_ROOM:
            return place
        if room > most_room:
            best, most_room = place, room
    return best


def _draws_nearer[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> bool:
    enemy = fight.nearest(who)
    return bool(move.toward or (enemy and abs(move.to - enemy.place) < abs(who.place - enemy.place)))


def objection[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> str:
    total = who.moved + move.yards
    pace = who.pace_for(total)
    if LYING_FLAT in who.switches:
        return f"{who.name} is lying flat, and must stand up first."
    if total > pace.yards + SLACK:
        return f"{who.name} can cover {in_yards(pace.yards)} in a round, not {figure(round(total, 1))}."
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
        and (abs(each.place - move.to) > fight.reach or not fight.uses_map)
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


def perform[C: Character](fight: Fight[C], who: Fighter[C], move: Move[C]) -> None:
    was_free, left_behind = not who.near or not who.is_engaged, breaks_off(fight, who, move)
    if left_behind:
        _free_blows(fight, who, left_behind)
        if not who.standing or "move" in who.stats.barred:
            return
    pace = who.pace_for(who.moved + move.yards)
    yards = max(0.0, min(move.yards, fight.combat.pay_move(fight, who, pace) - who.moved))
    place = move.to
    if yards < move.yards:
        place = on_the_map(who.place + (move.to - who.place) * (yards / move.yards))
    _go(fight, who, place, yards, move.toward)
    for each in () if fight.uses_map else left_behind:
        fight.set_gap(who, each, min(round(fight.reach + max(1, yards), 1), FARTHEST))
    who.moved, who.move_cost = min(who.moved + yards, FARTHEST), max(who.move_cost, pace.cost)
    who.movement = "running" if pace.is_running else "moving"
    who.acted = who.acted or bool(left_behind)
    if not who.near:
        who.contact = ""
    elif was_free or who.contact:
        who.contact = contact_after(who, who.moved)
    if fight.watched:
        fight.emit(
            Moved(who.id, round(yards, 1), pace.name, move.toward.id if move.toward else "", pace.is_step)
        )


def flee[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    _free_blows(fight, who, [each for each in who.near if each.stats.can_act and not each.hidden])
    who.acted = True
    if who.standing and "move" not in who.stats.barred:
        harm.take_out(fight, who, "fled")
