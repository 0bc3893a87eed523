"""Sight, shelter and ways, on small grounds and against brute force on random ones."""

from cmath import rect
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, pairwise
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.core.ground.ground import Ground
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.rules import Rules

RULES = Rules("wfrp", {})
_ids = count()


def piece(kind, *places, **more):
    return Piece(
        f"p{next(_ids)}", kind, tuple((each.real, each.imag) for each in map(complex, places)), **more
    )


def box(kind, first, last):
    corners = [first, complex(last.real, first.imag), last, complex(first.real, last.imag)]
    return piece(kind, *corners, *corners[: kind in ("wall", "rim")])


def ground(*pieces, rules=RULES):
    return Ground.of(pieces, rules)


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def exact(place):
    return Fraction(round(place.real * 10)), Fraction(round(place.imag * 10))


def touches(a, b, c, d):
    """Whether c-d meets a-b anywhere but at a or b."""
    if side(a, b, c) == side(a, b, d) == 0:
        return (
            max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d))
            and min(c, d) < max(a, b)
            and max(c, d) > min(a, b)
        )
    return side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) < 0


def crosses(a, b, walls):
    a, b = (a.real, a.imag), (b.real, b.imag)
    return any(touches(a, b, (c.real, c.imag), (d.real, d.imag)) for c, d in walls)


def shortest(start, goal, walls):
    """Over every pair of places just off the ends of walls."""
    places = {goal} | {
        end + rect(0.02, 0.3 + turn * 1.571) for wall in walls for end in wall for turn in range(4)
    }
    waiting, tickets = [(0, 0, 0, start)], count(1)
    best = {}
    while waiting:
        _, _, yards, place = heappop(waiting)
        if place == goal:
            return yards
        places.discard(place)
        for other in places if yards <= best.get(place, yards) else ():
            further = yards + abs(other - place)
            if further < best.get(other, 1e9) and not crosses(place, other, walls):
                best[other] = further
                heappush(waiting, (further + abs(goal - other), next(tickets), further, other))
    return None


def maze(random, size=5):
    """Walls along a skewed grid that is turned and off the yard lines. Some have a gap a yard wide."""
    turn, square = rect(1, random.uniform(0, 6.3)), random.choice([1.7, 3, 5])
    knots = {
        (x, y): (complex(x, y) + rect(0.15, random.uniform(0, 6.3))) * square * turn
        for x in range(size + 1)
        for y in range(size + 1)
    }
    walls = []
    for (x, y), first in knots.items():
        for last in (knots[each] for each in ((x + 1, y), (x, y + 1)) if each in knots):
            if (roll := random.random()) < 0.55:
                walls.append((first, last))
            elif roll < 0.7 and square > 2:
                middle, half = (first + last) / 2, (last - first) / abs(last - first) / 2
                walls += [(first, middle - half), (middle + half, last)]
    return walls, lambda: complex(random.uniform(-1, size + 1), random.uniform(-1, size + 1)) * square * turn


@pytest.mark.parametrize("seed", range(6))
def test_sight_is_exact_and_the_same_both_ways(seed):
    random = Random(seed)

    def place():  # coarse, so that many lines run through joints and along walls
        return complex(random.randrange(14), random.randrange(14)) * 0.7

    runs = [list(dict.fromkeys([place(), place(), place()])) for _ in range(2 + seed)]
    pieces = [piece("wall", *run) for run in runs if len(run) > 1]
    walls = [tuple(map(exact, edge)) for each in pieces for edge in each.edges]
    found = ground(*pieces)
    for a, b in ((place(), place()) for _ in range(300)):
        is_seen = a == b or not any(touches(exact(a), exact(b), *wall) for wall in walls)
        assert found.sees(a, b) == found.sees(b, a) == is_seen, (a, b)


@pytest.mark.parametrize("seed", range(8))
def test_a_way_is_nearly_the_shortest_and_crosses_no_wall(seed):
    walls, place = maze(Random(seed))
    found = ground(*(piece("wall", *wall) for wall in walls))
    for start, goal in ((place(), place()) for _ in range(4)):
        route, least = found.way(start, goal), shortest(start, goal, walls)
        assert (route is None) == (least is None), (start, goal)
        if route:
            assert least - 0.2 <= route.yards <= least * 1.1 + 2
            assert not any(crosses(*leg, walls) for leg in pairwise(route.points))
            for share in (0.3, 0.6, 1):
                part = found.walking(start).cut(route.points, route.yards * share)
                assert not any(crosses(*leg, walls) for leg in pairwise(part.points))


def test_the_way_does_not_depend_on_what_was_asked_before():
    walls, place = maze(Random(3), 12)
    pairs = [(place(), place()) for _ in range(40)]
    first, second = (ground(*(piece("wall", *wall) for wall in walls)) for _ in range(2))
    ways = [first.way(*pair) for pair in pairs]
    assert ways == [second.way(*pair) for pair in reversed(pairs)][::-1]
    assert None in ways


@pytest.mark.parametrize("miss", [0.03, 0.03j, 0.05 + 0.05j, -0.1 + 0.02j])
def test_no_one_slips_through_a_crack(miss):
    assert ground(piece("wall", 5 + miss, 10, 10 + 10j, 10j, 0, 5)).way(5 + 5j, 5 - 5j) is None


def test_a_door_hides_until_it_is_opened_in_passing():
    walls, door = piece("wall", 6, 10, 10 + 10j, 10j, 0, 5), piece("door", 5, 6)
    shut = ground(walls, door)
    route = shut.way(5.5 + 5j, 5.5 - 5j)
    assert (route.yards, route.doors) == (10, (door.id,))
    assert shut.opening(route.doors).sees(*route.points)
    assert shut.screen(*route.points) == door
    assert ground(walls, replace(door, state="open")).sees(*route.points)
    for state in ("locked", "secret"):
        assert ground(walls, replace(door, state=state)).way(*route.points) is None


def test_a_window_that_stands_alone_is_walked_round():
    route = ground(piece("window", 5 - 3j, 5 + 3j)).way(0j, 10 + 0j)
    assert route.yards < 13
    assert not route.climbs


def test_slow_ground_is_paid_for_or_gone_round():
    assert ground(box("shallows", 4 - 50j, 8 + 50j)).way(0j, 10 + 0j).cost == pytest.approx(14)
    assert ground(piece("low-wall", 5 - 50j, 5 + 50j)).way(0j, 10 + 0j).cost == pytest.approx(20)
    assert 10 < ground(box("table", 4 - 1j, 6 + 1j)).way(0j, 10 + 0j).cost < 11
    wading = Rules("lotr", {"slow_pace": 0.25})
    assert ground(box("shallows", 4 - 50j, 8 + 50j), rules=wading).way(0j, 10 + 0j).cost == pytest.approx(22)


@pytest.mark.parametrize("crossing", ["bridge", "shallows"])
def test_deep_water_is_crossed_by_a_bridge_a_ford_or_wings(crossing):
    river = box("rim", -5 - 20j, 15 + 20j), box("deep-water", 4 - 21j, 8 + 21j)
    assert ground(*river).way(0j, 12 + 0j) is None
    assert ground(*river).way(0j, 12 + 0j, flies=True).cost == 12
    assert ground(*river).way(6 + 0j, 12 + 0j)
    assert 22 < ground(*river, box(crossing, 3 + 8j, 9 + 10j)).way(0j, 12 + 0j).yards < 23


def test_no_way_ends_in_a_pillar_or_on_a_wall():
    found = ground(piece("pillar", 5, radius=1), piece("wall", 10 - 5j, 10 + 5j))
    assert found.way(0j, 5 + 0j) is None
    assert found.walking(0j).stop_at(9.9 + 0j) == 9.5


def test_a_line_shelters_someone_close_behind_it_from_shots_that_cross_it():
    found = ground(piece("window", 10 - 1j, 10 + 1j), piece("hedge", 20 - 1j, 20 + 1j, name="Yew hedge"))
    assert found.shelter(12 + 0j, 0j) == ("Window", "hard", "Window")
    assert found.shelter(21 + 0j, 0j)[:2] == ("Hedge", "soft")
    assert not found.shelter(12.5 + 0j, 0j)
    assert not found.shelter(11 + 0j, 15 + 0j)


def test_a_wall_shelters_at_its_end_but_not_along_its_length():
    found = ground(piece("wall", 10 + 0.3j, 10 + 9j), piece("wall", 20j, 30 + 20j))
    assert found.shelter(11 + 0j, 0j) == ("Wall", "hard", "")
    assert not found.shelter(11 - 1j, 0j)
    assert not found.shelter(20 + 19.7j, 19.7j)


def test_a_secret_door_shelters_as_a_wall():
    found = ground(piece("door", 10 + 0.3j, 10 + 2j, state="secret", name="To the vault"))
    assert found.shelter(11 + 0j, 0j).name == "Wall"
