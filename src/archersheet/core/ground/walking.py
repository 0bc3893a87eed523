"""What it takes to cross a ground, on foot or on the wing."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import inf
from operator import itemgetter
from typing import NamedTuple

from archersheet.core.base.records import FARTHEST
from archersheet.core.ground.edges import KEPT, Edge, Edges, cornered, diagonal, edges_of
from archersheet.core.ground.paths import Paths
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.rules import SharedRules

_ELBOW = 0.5  # yards between a token's middle and a wall
_CROSSING_DETOUR = 4  # yards that are worth walking so as not to cross a low wall


class Route(NamedTuple):
    """A way from here to there."""

    points: tuple[complex, ...]
    yards: float
    cost: float  # in yards of open ground
    doors: tuple[str, ...] = ()  # the ids of those that it passes
    climbs: Piece | None = None

    @property
    def end(self) -> complex:
        return self.points[-1]


def on_the_map(place: complex) -> complex:
    """Places are kept to a tenth of a yard."""
    x, y = int(place.real * 10 + 100_000.5) - 100_000, int(place.imag * 10 + 100_000.5) - 100_000
    return complex(max(-FARTHEST, min(x / 10, FARTHEST)), max(-FARTHEST, min(y / 10, FARTHEST)))


class Walking:
    def __init__(self, pieces: Sequence[Piece], rules: SharedRules, *, flies: bool) -> None:
        self._slow, self._crossing = 1 / rules.fraction("slow_pace"), 1 / rules.fraction("crossing_pace")
        self._detours = {"crossed": _CROSSING_DETOUR, "climbed": rules["climbing_detour"]}
        felt = [
            cornered(piece)
            for piece in pieces
            if piece.sort.door
            or (piece.sort.moving in ("blocked", "climbed") if flies else piece.sort.moving != "free")
        ]
        # Where areas overlap, a bridge counts, then water over plants, then the last drawn.
        areas = [piece for piece in reversed(felt) if piece.sort.shape == "area"]
        areas.sort(key=lambda piece: (piece.sort.moving != "bridge", bool(piece.sort.cover)))
        self._ranks = {piece.id: rank for rank, piece in enumerate(areas)}
        self._fills = Edges([diagonal(piece) for piece in felt if piece.sort.shape != "line"])
        self._walls = edges_of(piece for piece in felt if piece.is_barrier)
        self._others = edges_of(piece for piece in felt if not piece.is_barrier)
        self._passable = Edges(self._others)
        self._is_slow = bool(areas) or any(edge.piece.sort.moving in self._detours for edge in self._others)
        kept = lru_cache(KEPT)
        self.way, self.along, self.cut = kept(self._way), kept(self._along), kept(self._cut)
        self.bars, self.stop_at, self.instead = kept(self._bars), kept(self._stop_at), kept(self._instead)

    def _under(self, place: complex) -> list[Piece]:
        return [edge.piece for edge in self._fills.near(place, place) if edge.piece.holds(place)]

    def _going(self, place: complex) -> str:
        areas = [piece for piece in self._under(place) if piece.id in self._ranks] if self._ranks else ()
        return min(areas, key=lambda piece: self._ranks[piece.id]).sort.moving if areas else "free"

    def _shores(self) -> Iterator[Edge]:
        """Of deep water and pits, less where they are bridged or forded."""
        if any(edge.piece.sort.moving == "fliers" for edge in self._others):
            for start, end, piece in self._others:
                if piece.id in self._ranks and not piece.sort.cover:
                    aside = (end - start) / abs(end - start) * 0.001j
                    for first, second, _, _ in self._stretches(start, end):
                        sides = [self._going((first + second) / 2 + each) for each in (aside, -aside)]
                        if first != second and sides.count("fliers") == 1:
                            yield Edge(first, second, piece)

    @cached_property
    def _paths(self) -> Paths:
        slow = [edge for edge in self._others if edge.piece.sort.moving not in ("free", "fliers")]
        return Paths([*self._walls, *self._shores()], slow, self._toll)

    @cached_property
    def _lines(self) -> Edges:
        """What no one stops on."""
        return Edges(self._walls + [edge for edge in self._others if edge.piece.sort.shape == "line"])

    def _stretches(
        self, start: complex, end: complex
    ) -> Iterator[tuple[complex, complex, float, Piece | None]]:
        """A line in parts: the ends of each, what a yard of it costs, and what is crossed at its end."""
        first = start
        crossed = sorted(self._passable.crossed(start, end), key=itemgetter(0))
        stops = [(start + (end - start) * (along / abs(end - start)), piece) for along, piece in crossed]
        for second, piece in [*stops, (end, None)]:
            yield first, second, self._slow if self._going((first + second) / 2) == "slow" else 1, piece
            first = second

    def _toll(self, start: complex, end: complex) -> float:
        if not self._is_slow:
            return 0
        toll, detours = 0.0, {}
        for first, second, rate, piece in self._stretches(start, end):
            toll += abs(second - first) * (rate - 1)
            if piece:
                detours[piece.id] = self._detours.get(piece.sort.moving, 0)
        return toll + sum(detours.values())

    def is_clear(self, start: complex, end: complex) -> bool:
        """Whether the straight line can be taken at all."""
        return self._paths.is_clear(start, end)

    def is_open(self, start: complex, end: complex) -> bool:
        """Whether one can be pushed straight there, over nothing and through nothing."""
        return (
            self.is_clear(start, end)
            and self.stop_at(end) == end
            and not any(self._lines.crossed(start, end))
        )

    def _bars(self, place: complex) -> Piece | None:
        """The water, pit or pillar that is there, if one cannot be."""
        is_deep = self._going(place) == "fliers"
        barring = (
            each
            for each in self._under(place)
            if each.is_barrier or (is_deep and each.sort.moving == "fliers")
        )
        return next(barring, None)

    def _way(self, start: complex, goal: complex, most: float = inf) -> Route | None:
        """With `most`, no way that costs more is looked for."""
        points = None if self.bars(goal) else self._paths.between(start, goal, most)
        return self.along(tuple(points)) if points else None

    def _along(self, points: tuple[complex, ...]) -> Route:
        yards, cost, met = 0.0, 0.0, {}
        for leg in pairwise(points):
            for first, second, rate, piece in self._stretches(*leg):
                yards += abs(second - first)
                cost += abs(second - first) * rate
                if piece:
                    met[piece.id] = piece
        if any(piece.sort.moving == "crossed" for piece in met.values()):
            cost *= self._crossing
        doors = tuple(key for key, piece in met.items() if piece.sort.door)
        return Route(
            points, yards, cost, doors, next((p for p in met.values() if p.sort.moving == "climbed"), None)
        )

    def _cut(self, points: tuple[complex, ...], most: float, climbing: float = 0, short: float = 0) -> Route:
        """As much of a way as `most` pays for, ending where one can stand and at least `short` from its end.

        It goes through a window only if it can be there for `climbing`, and then stops on the far side.
        """
        allowed = most
        while allowed >= 0:  # stepping clear of a wall may cost too much, or lead through a window
            route = self.ended(self._part(points, allowed, climbing, short))
            if route.cost <= (min(most, climbing) if route.climbs else most) + 0.1:
                return route
            allowed = min(allowed, route.cost) - _ELBOW
        return Route(points[:1], 0, 0)

    def _part(
        self, points: tuple[complex, ...], most: float, climbing: float, short: float
    ) -> tuple[complex, ...]:
        spent, left, factor = 0.0, self.along(points).yards - short, 1.0
        for passed, leg in enumerate(pairwise(points), 1):
            for first, second, rate, piece in self._stretches(*leg):
                length = abs(second - first)
                room = max(0, min((most / factor - spent) / rate, left))
                spent, left = spent + length * rate, left - length
                moving = piece.sort.moving if piece else ""
                if moving == "crossed":
                    factor = self._crossing
                if (moving == "crossed" and (spent + 1) * factor > most) or (
                    moving == "climbed" and (spent + 1) * factor > min(most, climbing)
                ):
                    room = min(room, length - 0.1)
                elif moving == "climbed":
                    most = (spent + 1) * factor
                if room < length:
                    end = first + (second - first) * (room / length if length else 0)
                    return (*points[:passed], end)
        return points

    def _instead(self, points: tuple[complex, ...], end: complex) -> Route | None:
        """The way with another end, if that is in a straight line from its last bend."""
        return self.ended((*points[:-1], end)) if self.is_clear(points[-2], end) else None

    def ended(self, points: tuple[complex, ...]) -> Route:
        """The way, with its end moved to where a token can stand. If there is nowhere, it stops sooner."""
        for last in range(len(points) - 1, 0, -1):
            if (end := self.stop_at(points[last])) is not None:
                is_direct = self.is_clear(points[last - 1], end)
                return self.along((*points[: last if is_direct else last + 1], end))
        return Route(points[:1], 0, 0)

    def _stop_at(self, place: complex) -> complex | None:
        """The place, or one close by that is clear of walls and on the same side of them."""
        spot = place
        for _ in range(3):
            near = min(self._lines.offsets(spot, _ELBOW - 0.1), key=lambda each: abs(each[0]), default=None)
            if near is None:
                break
            offset, edge = near
            away = offset if abs(offset) > 1e-6 else (edge.end - edge.start) * 1j
            spot += away / abs(away) * _ELBOW - offset
        for each in map(on_the_map, (spot, place)):
            is_apart = not any(self._lines.offsets(each, 0.05)) and not any(self._lines.crossed(place, each))
            if is_apart and self.is_clear(place, each) and not self.bars(each):
                return each
        return None
