"""All that can be seen from one place, as an outline."""

from bisect import bisect_left, bisect_right
from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from math import pi
from operator import itemgetter
from typing import Annotated

from msgspec import Meta

from archersheet.core.base.records import FARTHEST, Record
from archersheet.core.ground.pieces import Point

_HAIR = 1e-9
_HORIZON = [side / (2 * FARTHEST) for side in (1, 1j, -1, -1j)]
_ON_THE_RIM = 0.02  # yards


class Vista(Record, frozen=True):
    """Its corners are in order round the eye, by their bearing from -pi to pi and their distance."""

    eye: Point
    bearings: Annotated[tuple[float, ...], Meta(min_length=3)]
    yards: tuple[float, ...]

    def __post_init__(self) -> None:
        if len(self.bearings) != len(self.yards):
            raise ValueError("What was seen needs a distance for each bearing")

    @property
    def rim(self) -> list[complex]:
        eye = complex(*self.eye)
        return [eye + each for each in map(rect, self.yards, self.bearings)]

    def holds(self, place: complex) -> bool:
        """A wall that bounds it is in it."""
        step = place - complex(*self.eye)
        after = max(1, min(bisect_right(self.bearings, phase(step)), len(self.bearings) - 1))
        start, end = (rect(self.yards[each], self.bearings[each]) for each in (after - 1, after))
        return ((step - start) * (end - start).conjugate()).imag >= -_ON_THE_RIM * abs(end - start)

    def adds_to(self, others: Sequence[Vista]) -> bool:
        """By the middles of its sides, a little way in."""
        eye = complex(*self.eye)
        places = ((start + end) * 0.495 + eye * 0.01 for start, end in pairwise(self.rim))
        return self not in others and not all(any(each.holds(at) for each in others[::-1]) for at in places)


def _nearness(bearing: float, line: complex) -> float:
    """1 over how far off a line is that way. A line is the heading to it, over its distance."""
    return (line * rect(1, -bearing)).real


def _spans(eye: complex, walls: Iterable[tuple[complex, complex]]) -> Iterator[tuple[float, float, complex]]:
    """The bearings between which each wall is, and its line."""
    for start, end in ((start - eye, end - eye) for start, end in walls):
        if abs(turn := (end * start.conjugate()).imag) > 1e-6:  # or it is seen end on, or stood on
            low, high = sorted((phase(start), phase(end)))
            for span in [(low, high)] if high - low < pi else [(-pi, low), (high, pi)]:
                yield *span, (start - end) * 1j / turn


def vista_from(eye: complex, walls: Iterable[tuple[complex, complex]] = ()) -> Vista:
    spans = list(_spans(eye, walls))
    ends = sorted({pi * eighth / 4 for eighth in range(-4, 5)}.union(*(span[:2] for span in spans)))
    sectors = [_HORIZON.copy() for _ in ends[1:]]
    for low, high, line in spans:
        for lines in sectors[bisect_left(ends, low) : bisect_left(ends, high)]:
            lines.append(line)
    corners: list[tuple[complex, float]] = []
    for (low, high), lines in zip(pairwise(ends), sectors, strict=True):
        if high - low > _HAIR:
            first, last = (max(lines, key=partial(_nearness, each)) for each in (low + _HAIR, high - _HAIR))
            corners.append((first, low))
            if first != last and low < (meeting := phase((first - last) * 1j)) < high:  # two walls cross
                corners += [(max(lines, key=partial(_nearness, meeting)), meeting)]
            corners.append((last, high))
    runs = (list(run) for _, run in groupby(corners, itemgetter(0)))
    kept = [corner for run in runs for corner in dict.fromkeys((run[0], run[-1]))]
    return Vista(
        (eye.real, eye.imag),
        tuple(round(bearing, 6) for _, bearing in kept),
        tuple(round(1 / _nearness(bearing, line), 3) for line, bearing in kept),
    )


EVERYWHERE = vista_from(0j)
