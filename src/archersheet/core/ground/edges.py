"""Straight edges, in a tree of boxes, so that a question costs what is near it and not the whole map."""

from bisect import bisect_left, bisect_right
from cmath import phase, rect
from collections.abc import Container, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import asin, hypot, pi, tau
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.ground.pieces import Piece

KEPT = 50_000  # answers of each kind, for each ground
_HAIR = 1e-9
_BRANCHES = 4


class Edge(NamedTuple):
    start: complex
    end: complex
    piece: Piece


# Its middle, half its width and height, and what is in it. A plain tuple is the quickest to unpack.
type _Box = tuple[float, float, float, float, list[_Box] | Edge]


def cornered(piece: Piece) -> Piece:
    """A round piece as a polygon."""
    if not piece.radius:
        return piece
    sides = 8 if piece.radius < 2 else 16
    corners = (piece.places[0] + rect(piece.radius, tau * side / sides) for side in range(sides))
    return replace(piece, points=tuple((each.real, each.imag) for each in corners), radius=0)


def edges_of(pieces: Iterable[Piece]) -> list[Edge]:
    return [
        Edge(start, end, piece)
        for piece in map(cornered, pieces)
        for start, end in piece.edges
        if start != end
    ]


def diagonal(piece: Piece) -> Edge:
    """Of the box round it, by which to find what is under a place."""
    xs, ys = zip(*piece.points, strict=True)
    rim = complex(piece.radius, piece.radius)
    return Edge(complex(min(xs), min(ys)) - rim, complex(max(xs), max(ys)) + rim, piece)


def _box_of(edge: Edge) -> _Box:
    middle, half = (edge.start + edge.end) / 2, (edge.start - edge.end) / 2
    return middle.real, middle.imag, abs(half.real), abs(half.imag), edge


def _box_round(boxes: list[_Box]) -> _Box:
    left, right = min([box[0] - box[2] for box in boxes]), max([box[0] + box[2] for box in boxes])
    top, bottom = min([box[1] - box[3] for box in boxes]), max([box[1] + box[3] for box in boxes])
    if len(boxes) > _BRANCHES:
        boxes = [_box_round(quarter) for half in _halves(boxes) for quarter in _halves(half)]
    return (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2, boxes


def _halves(boxes: list[_Box]) -> Sequence[list[_Box]]:
    if len(boxes) <= _BRANCHES:
        return [boxes]
    across, down = sorted(boxes, key=itemgetter(0)), sorted(boxes, key=itemgetter(1))
    boxes = across if across[-1][0] - across[0][0] > down[-1][1] - down[0][1] else down
    return boxes[: len(boxes) // 2], boxes[len(boxes) // 2 :]


class Edges:
    def __init__(self, edges: Sequence[Edge]) -> None:
        self._top = [_box_round(list(map(_box_of, edges)))] if edges else []

    def __bool__(self) -> bool:
        return bool(self._top)

    def near(self, start: complex, end: complex, margin: float = 1e-6) -> Iterator[Edge]:
        """At least those that come within the margin of the line."""
        x, y = (start.real + end.real) / 2, (start.imag + end.imag) / 2
        across, down = end.real - x, end.imag - y
        wide, high = abs(across), abs(down)
        most_x, most_y, most_aside = wide + margin, high + margin, (wide + high) * margin
        boxes = self._top.copy()
        while boxes:
            box_x, box_y, box_wide, box_high, inside = boxes.pop()
            if (
                abs(box_x - x) <= box_wide + most_x
                and abs(box_y - y) <= box_high + most_y
                and abs(across * (box_y - y) - down * (box_x - x))
                <= box_wide * high + box_high * wide + most_aside
            ):
                if isinstance(inside, list):
                    boxes += inside
                else:
                    yield inside

    def crossed(self, start: complex, end: complex) -> Iterator[tuple[float, Piece]]:
        """Each with how far along it is met, in no order. Touching counts, but not at the ends."""
        if start == end:
            return
        length = abs(end - start)
        turn = length / (end - start)
        for first, second, piece in self.near(start, end):
            first, second = (first - start) * turn, (second - start) * turn  # the line is now the x axis
            one, other = first.imag, second.imag
            if (one > _HAIR and other > _HAIR) or (one < -_HAIR and other < -_HAIR):
                continue
            if abs(one - other) > _HAIR:
                along = first.real + (second.real - first.real) * min(1, max(0, one / (one - other)))
            else:
                along = min(max(length / 2, min(first.real, second.real)), max(first.real, second.real))
            if _HAIR < along < length - _HAIR:
                yield along, piece

    def offsets(self, place: complex, within: float) -> Iterator[tuple[complex, Edge]]:
        """For each edge that is so near, the step from its nearest point to the place."""
        for edge in self.near(place, place, within):
            span = edge.end - edge.start
            offset = place - edge.start - span * min(1, max(0, ((place - edge.start) / span).real))
            if abs(offset) < within:
                yield offset, edge

    def outwards(self, place: complex, *, opaque: bool, but: Container[str] = ()) -> Iterator[Edge]:
        """Nearest first. If they are opaque, most of those that nearer ones hide are never looked at."""
        x, y, shadows = place.real, place.imag, _Shadows()
        waiting: list[tuple[float, int, float, float, list[_Box] | Edge]] = [(0, 0, 0, 0, self._top)]
        count = 0
        while waiting:
            _, _, bearing, spread, inside = heappop(waiting)
            if shadows.cover(bearing - spread, bearing + spread):
                continue
            if not isinstance(inside, list):
                if inside.piece.id not in but:
                    yield inside
                    if opaque:
                        shadows.cast(inside.start - place, inside.end - place)
                continue
            for box_x, box_y, wide, high, held in inside:
                middle, radius = complex(box_x - x, box_y - y), hypot(wide, high)
                far, count = abs(middle), count + 1
                spread = asin(radius / far) if radius < far else tau
                # An edge hides only what is beyond all of it.
                turn = far - radius if isinstance(held, list) else far + radius
                heappush(waiting, (turn, count, phase(middle), spread, held))


class _Shadows:
    """The bearings that are hidden from a place, as the sorted ends of their spans."""

    def __init__(self) -> None:
        self._ends: list[float] = []

    def cover(self, low: float, high: float) -> bool:
        after = bisect_left(self._ends, low)
        return after % 2 == 1 and high < self._ends[after]

    def cast(self, start: complex, end: complex) -> None:
        if abs((start * end.conjugate()).imag) < 1e-6:  # seen end on, or stood on
            return
        low, high = sorted((phase(start), phase(end)))
        for first, last in [(low, high)] if high - low < pi else [(high, low + tau), (high - tau, low)]:
            before, after = bisect_left(self._ends, first), bisect_right(self._ends, last)
            self._ends[before:after] = [first] * (1 - before % 2) + [last] * (1 - after % 2)
