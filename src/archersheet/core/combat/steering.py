"""Working out a move: to a place, up to an enemy, or into sight of one."""

from bisect import bisect_left
from cmath import rect, tau
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product, takewhile
from math import inf

from archersheet.core.combat.actions import Move
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import SLACK, Fighter
from archersheet.core.combat.moving import CLIMB_YARDS, heading
from archersheet.core.ground.walking import Route, on_the_map
from archersheet.core.model.character import Character

# Each newcomer to a melee takes the first free place round its target, so that tokens do not pile up.
_ROUND_THE_TARGET = tuple(rect(1, tau / 12 * step) for step in (1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6))
_ELBOW_ROOM = 2.2
_CLOSENESS = 0.9  # of the reach
_BODY = 0.9  # no enemy passes closer to a fighter, so that one can hold a doorway
_SIDESTEP = 1.25
_MOST_SIDESTEPS = 4
_LEAST_MOVE = 0.5  # yards; what it costs only to open a door


def move_to[C: Character](fight: Fight[C], who: Fighter[C], place: complex, most: float = inf) -> Move[C]:
    """By the way round. With `most`, a way that costs more is taken for none."""
    place, walking = on_the_map(place), fight.walking(who)
    end = walking.stop_at(place) if fight.ground.hinders else place
    if end is None or not (route := way_to(fight, who, end, most)):
        piece = walking.bars(place)
        why = f": {piece.sort.name.lower()}" if piece else ""
        return Move(end or place, abs(place - who.place), objection=f"{who.name} has no way there{why}.")
    route, blocker = _past_enemies(fight, who, route)
    return _along(route, None, blocker)


def way_to[C: Character](fight: Fight[C], who: Fighter[C], place: complex, most: float = inf) -> Route | None:
    """Heedless of who stands in it."""
    if fight.ground.hinders:
        return fight.walking(who).way(who.place, place, most)
    yards = abs(place - who.place)
    return Route((who.place, place), yards, yards)


def _along[C: Character](route: Route, toward: Fighter[C] | None, blocker: Fighter[C] | None) -> Move[C]:
    return Move(route.end, route.cost, toward, route, f"{blocker.name} is in the way." if blocker else "")


def _blocker[C: Character](
    fight: Fight[C], who: Fighter[C], points: Sequence[complex], but: Fighter[C] | None
) -> tuple[Fighter[C], int] | None:
    """The first enemy that a way runs into, and on which leg."""
    for leg, (start, end) in enumerate(pairwise(points) if fight.uses_map and not who.stats.flies else ()):
        if start == end:
            continue
        length, forwards = abs(end - start), heading(start, end)
        first, soonest = None, inf
        for each in fight.enemies[who.side]:
            seen = (each.place - start) / forwards  # so far ahead, and so far aside
            if -_BODY < seen.imag < _BODY and 0 < seen.real < min(soonest, length + _BODY):
                passing = start + forwards * min(seen.real, length)
                is_there = each is not but and each.stats.can_act and not each.hidden
                if is_there and abs(each.place - passing) < _BODY and fight.ground.sees(passing, each.place):
                    first, soonest = each, seen.real
        if first:
            return first, leg
    return None


def _past_enemies[C: Character](
    fight: Fight[C], who: Fighter[C], route: Route, but: Fighter[C] | None = None
) -> tuple[Route, Fighter[C] | None]:
    """The way with a step round each enemy in it, or else as it was, with one that cannot be passed."""
    points, walking = route.points, None
    for _ in range(_MOST_SIDESTEPS + 1):
        if not (met := _blocker(fight, who, points, but)):
            return walking.along(points) if walking else route, None
        (enemy, leg), walking = met, fight.walking(who)
        start, end = points[leg : leg + 2]
        aside = heading(start, end) * _SIDESTEP * 1j
        sides = [enemy.place + aside, enemy.place - aside]
        for side in sorted(sides, key=lambda each: abs(each - start) + abs(end - each)):
            again = _blocker(fight, who, (start, side, end), but)
            is_past = again is None or (again[0] is not enemy and abs(again[0].place - side) > _BODY)
            is_clear = walking.is_clear(start, side) and walking.is_clear(side, end)
            if is_past and is_clear and walking.along((start, side, end)).climbs in (None, route.climbs):
                points = (*points[: leg + 1], side, *points[leg + 1 :])
                break
        else:
            break
    return route, enemy


def soonest_reached[C: Character](
    fight: Fight[C], who: Fighter[C], enemies: Iterable[Fighter[C]]
) -> Fighter[C] | None:
    """By the way round, in sight or not. Going for that one, a fighter never turns back and forth."""
    found, least = None, inf
    for gap, each in sorted([(fight.gap(who, each), each) for each in enemies], key=lambda pair: pair[0]):
        if gap >= least:
            break
        if each.id in who.distances or not fight.ground.hinders:
            return each
        if (route := way_to(fight, who, each.place)) and route.cost < least:
            found, least = each, route.cost
    return found


def _limit[C: Character](fight: Fight[C], who: Fighter[C], gap: float, most: float) -> float:
    """A few inches of closeness must not cost the charge."""
    charge = who.stats.charge_yards[1] - who.moved
    return min(most, charge) if gap - fight.reach + SLACK <= charge else most


def approach[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C], most: float) -> Move[C]:
    """Into contact if that is within `most` yards, and otherwise as far as that."""
    is_typed = target.id in who.distances
    if fight.ground.hinders and not is_typed:
        return _round_about(fight, who, target, most)
    radius, gap = fight.reach * _CLOSENESS, fight.gap(who, target)
    straight, limit = max(0.0, gap - radius), _limit(fight, who, gap, most)
    yards = min(straight, limit)
    place = who.place + (target.place - who.place) * (yards / gap if gap else 0.0)
    if is_typed:  # the token follows as far as the ground lets it
        route = way_to(fight, who, place)
        place = fight.walking(who).ended(route.points).end if route else who.place
    elif straight < limit:
        ring = _ring(fight, target, who.place)
        place = next(
            _by_room(fight, who, [place, *(each for each in ring if abs(each - who.place) <= limit)])
        )
        yards = abs(place - who.place)
    elif yards > _ELBOW_ROOM and gap - yards > fight.reach:
        place = next(_by_room(fight, who, _swerves(who.place, place, yards)))
    if not is_typed and _blocker(fight, who, (who.place, place), target):
        return _round_about(fight, who, target, most)
    return Move(on_the_map(place), yards, target)


def _ring[C: Character](fight: Fight[C], target: Fighter[C], start: complex) -> list[complex]:
    near_side = heading(target.place, start) * (fight.reach * _CLOSENESS)
    return [target.place + near_side * turn for turn in _ROUND_THE_TARGET]


def _swerves(start: complex, end: complex, yards: float) -> list[complex]:
    return [start + (end - start) * rect(1, step * _ELBOW_ROOM * 1.1 / yards) for step in (0, 1, -1)]


def _climb_left[C: Character](fight: Fight[C], who: Fighter[C]) -> float:
    return 0 if fight.combat.round_objection(who) else CLIMB_YARDS - who.moved


def _round_about[C: Character](
    fight: Fight[C], who: Fighter[C], target: Fighter[C], most: float, tries: int = 3
) -> Move[C]:
    """It goes for an enemy that bars the way instead."""
    whole = way_to(fight, who, target.place)
    if whole is None:
        return Move(who.place, 0, target, objection=f"{who.name} has no way to {target.name}.")
    walking, climb = fight.walking(who), _climb_left(fight, who)
    # It goes closer if a corner would be between them, and gives up a charge that falls short.
    for limit, share in product((_limit(fight, who, whole.cost, most), most), (_CLOSENESS, 0.5, 0.2)):
        route = walking.cut(whole.points, limit, climb, fight.reach * share)
        is_close = whole.yards - route.yards <= fight.reach
        if is_close and whole.doors:  # one that is between them is opened too
            route = route._replace(doors=whole.doors, cost=max(route.cost, _LEAST_MOVE))
        if fight.touches(route, target) or (limit == most and not is_close):
            break
    route = _with_room(fight, who, route, target, limit)
    past, blocker = _past_enemies(fight, who, route, target)
    if past.cost > most + SLACK:
        past = walking.cut(past.points, most, climb)
    if blocker and tries and blocker not in who.near:
        return _round_about(fight, who, blocker, most, tries - 1)
    while blocker and past.cost > fight.reach:  # it goes up to a crowd that it cannot get into
        past = walking.cut(past.points, past.cost - fight.reach / 2, climb)
        blocker = blocker if _blocker(fight, who, past.points, target) else None
    return _along(past, target, blocker)


def _with_room[C: Character](
    fight: Fight[C], who: Fighter[C], route: Route, target: Fighter[C], limit: float
) -> Route:
    """The way, ending a little to one side if its end is crowded."""
    if len(route.points) < 2 or route.climbs or not _is_crowded(fight, who, route.end):
        return route
    last, is_contact = route.points[-2], fight.touches(route, target)
    if is_contact:
        places = [route.end, *_ring(fight, target, route.end)]
    else:
        places = [
            route.end + heading(last, route.end) * _ELBOW_ROOM * each for each in (0, 1.1j, -1.1j, -1.1)
        ]
    for place in takewhile(lambda each: each != route.end, _by_room(fight, who, places)):
        other = fight.walking(who).instead(route.points, place)
        is_as_good = (
            other
            and other.cost <= limit
            and not (other.climbs or _blocker(fight, who, other.points[-2:], None))
        )
        if (
            other
            and is_as_good
            and (fight.touches(other, target) if is_contact else other.cost > route.cost / 2)
        ):
            return other
    return route


def into_sight[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C], most: float) -> Move[C]:
    """Along the way to an enemy until it can be seen, or for `most` yards."""
    whole = way_to(fight, who, target.place)
    if whole is None:
        return approach(fight, who, target, most)
    walking, climb = fight.walking(who), _climb_left(fight, who)

    def after(yards: float) -> Route:
        return walking.cut(whole.points, min(yards, most), climb, fight.reach * _CLOSENESS)

    def sees(yards: int) -> bool:
        return fight.ground.sees(after(yards).end, target.place, after(yards).doors)

    route = after(1 + bisect_left(range(1, int(min(most, whole.cost))), True, key=sees))
    spread = _with_room(fight, who, route, target, most)
    if fight.ground.sees(spread.end, target.place, spread.doors):
        route = spread
    if route.cost < _LEAST_MOVE or _blocker(fight, who, route.points, target):
        return approach(fight, who, target, most)
    return _along(route, target, None)


def _taken[C: Character](fight: Fight[C], who: Fighter[C], place: complex, within: float) -> list[complex]:
    return [
        each.place
        for each in fight.fighters
        if abs(each.place - place) < within
        and each.standing
        and each is not who
        and not (each.hidden and each.side != who.side)
    ]


def _is_crowded[C: Character](fight: Fight[C], who: Fighter[C], place: complex) -> bool:
    return bool(_taken(fight, who, place, fight.reach * _CLOSENESS - SLACK))


def _by_room[C: Character](fight: Fight[C], who: Fighter[C], places: list[complex]) -> Iterator[complex]:
    """Those with room enough, then the least crowded. They are all within a few yards of the first."""
    taken, crowded = _taken(fight, who, places[0], 2 * fight.reach + _ELBOW_ROOM), {}
    for place in places:
        if taken and (room := min([abs(each - place) for each in taken])) < _ELBOW_ROOM:
            crowded[place] = room
        else:
            yield place
    yield from sorted(crowded, key=crowded.__getitem__, reverse=True)
