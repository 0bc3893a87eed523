"""The search for a way. A shortest way bends only at corners, so they are all that is searched.

A corner's links are found when a search first reaches it, and kept. The answer never depends on what is
kept, so a forecast is the same in every process.
"""

from cmath import phase, rect
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from math import ceil, cos, inf, pi, sin, tau

from archersheet.core.ground.edges import Edge, Edges

# How wide of a corner a way passes. The odd digits keep a bend from falling exactly on another wall.
_BERTH = 0.15003141
_SPUR = 0.7  # of the way from a corner to its bend is solid, which closes cracks between walls
_DETOURS = 24  # the nearest corners of slow ground are tried, and not those of a whole forest
_HASTE = 1.03  # a way may be this much too long, which spares searching all that are nearly as good
_MOST_LINKED = 50_000

type _Search = Generator[None, None, list[complex] | set[complex]]


def _bends(edges: Sequence[Edge]) -> Iterator[tuple[Edge, complex, float]]:
    """Round each jutting corner: a line out to a place to turn at, its heading, and half of that turn."""
    meeting: dict[complex, list[tuple[float, Edge]]] = defaultdict(list)
    for edge in edges:
        meeting[edge.start].append((phase(edge.end - edge.start), edge))
        meeting[edge.end].append((phase(edge.start - edge.end), edge))
    for corner, met in meeting.items():
        bearings = sorted(bearing for bearing, _ in met)
        for first, second in pairwise([*bearings, bearings[0] + tau]):
            turn = second - first - pi
            parts = ceil(turn / (pi / 2) - 1e-6)
            for part in range(parts):
                half = turn / parts / 2
                out = rect(1, first + pi / 2 + half * (2 * part + 1))
                yield Edge(corner, corner + out * _BERTH / cos(half), met[0][1].piece), out, half


class Paths:
    """Among edges that cannot be crossed, and others that can at the price that `toll` gives for a line."""

    def __init__(
        self, solid: Sequence[Edge], slow: Sequence[Edge], toll: Callable[[complex, complex], float]
    ) -> None:
        self._toll = toll
        self._bends: dict[complex, complex] = {}  # by the tip of a spur
        self._slants: dict[complex, tuple[complex, float]] = {}  # by bend
        spurs = []
        for (corner, bend, piece), out, half in _bends(solid):
            spurs.append(Edge(corner, corner + (bend - corner) * _SPUR, piece))
            self._bends[spurs[-1].end] = bend
            self._slants[bend] = out, sin(half)
        self._solid = Edges([*solid, *spurs])
        self._detours = Edges([edge for edge, _, _ in _bends(slow)])
        self._links: dict[complex, list[tuple[complex, float]]] = {}
        self._sealed: deque[tuple[complex, set[complex]]] = deque(maxlen=16)  # a place, and all it reaches

    def is_clear(self, start: complex, end: complex) -> bool:
        return next(self._solid.crossed(start, end), None) is None

    def _grazes(self, bend: complex, span: complex) -> bool:
        """Only a line that passes by a corner can be part of a shortest way, not one that heads into it."""
        out, most = self._slants.get(bend, (1, 1))
        return abs((span / out).real) <= most * abs(span) + 2 * _BERTH

    def _linked(self, place: complex) -> list[tuple[complex, float]]:
        if place not in self._links:
            if len(self._links) > _MOST_LINKED:
                self._links.clear()
            tips = (edge.end for edge in self._solid.outwards(place, opaque=True))
            bends = [self._bends[tip] for tip in tips if tip in self._bends]
            bends += [edge.end for edge in islice(self._detours.outwards(place, opaque=False), _DETOURS)]
            self._links[place] = [
                (bend, abs(bend - place) + self._toll(place, bend))
                for bend in bends
                if self._grazes(place, bend - place)
                and self._grazes(bend, bend - place)
                and self.is_clear(place, bend)
            ]
        return self._links[place]

    def _search(self, start: complex, goal: complex, most: float) -> _Search:
        """A*, pausing at each corner. Gives the way, or else all the corners that it reached."""
        costs, before, done = {start: 0.0}, {start: start}, set[complex]()
        waiting, tickets = [(0.0, 0, start)], count(1)
        while waiting:
            place = heappop(waiting)[2]
            if place == goal:
                way = [goal]
                while way[-1] != start:
                    way.append(before[way[-1]])
                return way[::-1]
            if place in done:
                continue
            done.add(place)
            links, so_far = [], costs[place]
            if self.is_clear(place, goal):
                links.append((goal, abs(goal - place) + self._toll(place, goal)))
            if not links or links[0][1] > abs(goal - place) * _HASTE:
                links += self._linked(place)
            for bend, cost in links:
                if so_far + cost < costs.get(bend, inf) and so_far + cost + abs(goal - bend) <= most:
                    costs[bend], before[bend] = so_far + cost, place
                    heappush(waiting, (so_far + cost + abs(goal - bend) * _HASTE, next(tickets), bend))
            yield
        return done

    def _is_in(self, place: complex, source: complex, reached: set[complex]) -> bool:
        return any(bend in reached for bend, _ in self._linked(place)) or self.is_clear(place, source)

    def between(self, start: complex, goal: complex, most: float = inf) -> list[complex] | None:
        """A long search is also made from the goal, which soon ends it if that is in a sealed room."""
        forwards, backwards = self._search(start, goal, most), self._search(goal, start, most)
        for step in count(1):
            is_back = step > 16 and step % 4 == 0
            if step == 16 and any(
                self._is_in(start, *each) != self._is_in(goal, *each) for each in self._sealed
            ):
                break
            try:
                next(backwards if is_back else forwards)
            except StopIteration as ended:
                if isinstance(ended.value, list):
                    return ended.value[::-1] if is_back else ended.value
                if most == inf and len(ended.value) > 4:
                    self._sealed.append((goal if is_back else start, ended.value))
                break
        return None
