"""Patterns that fill an area. They are fixed to the ground, and thin out as it is seen from further off."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from PySide6.QtCore import QRectF

from archersheet.core.ground.shapes import Span
from archersheet.ui.ground.looks import luck


class _Scatter(NamedTuple):
    """One small stroke, in pixels, here and there."""

    stroke: tuple[complex, ...]
    pitch: int


class _Ruling(NamedTuple):
    headings: tuple[complex, ...]
    yards: float


_WAVE = (-6, -4 - 1.5j, -2 - 1.5j, 2 + 1.5j, 4 + 1.5j, 6)
_SLANT = (1 - 1j) / abs(1 - 1j)
_GRAINS: dict[str, _Scatter | _Ruling] = {
    "tufts": _Scatter((-2.5 - 5j, 0, 3 - 6j), 52),
    "reeds": _Scatter((-4 - 5j, 0, -8j, 0, 4 - 6j), 13),
    "waves": _Scatter(_WAVE, 26),
    "swell": _Scatter(_WAVE, 18),
    "pebbles": _Scatter((-2, -1 - 2j, 2 - 1.5j, 2.5 + 1j, 1.5j, -2), 12),
    "hatching": _Scatter((-3 + 3j, 3 - 3j), 20),
    "planks": _Ruling((1,), 0.5),
    "flags": _Ruling((1, 1j), 5 / 3),
    "stripes": _Ruling((_SLANT,), 0.7),
    "lattice": _Ruling((_SLANT, _SLANT * 1j), 0.7),
}
_CLOSEST_RULES = 6  # pixels


def at_least(pitch: float, least: float) -> float:
    """Doubled until it is."""
    return pitch * 2.0 ** max(0, math.ceil(math.log2(least / pitch)))


def scattered(area: QRectF, pitch: float) -> Iterator[complex]:
    """One place in each square of a grid."""
    columns = range(math.floor(area.left() / pitch), math.ceil(area.right() / pitch))
    for y, x in product(range(math.floor(area.top() / pitch), math.ceil(area.bottom() / pitch)), columns):
        cell = complex(x, y)
        yield (cell + complex(luck(cell), luck(cell * 1j, 1)) * 0.8 + 0.1 + 0.1j) * pitch


def strokes(name: str, area: QRectF, pixel: float) -> Iterator[Span]:
    grain = _GRAINS[name]
    if isinstance(grain, _Scatter):
        for place in scattered(area, at_least(0.125, grain.pitch * pixel)):
            yield from pairwise(place + each * pixel for each in grain.stroke)
        return
    pitch, reach = at_least(grain.yards, _CLOSEST_RULES * pixel), math.hypot(area.width(), area.height()) / 2
    for heading in grain.headings:
        centre = complex(area.center().x(), area.center().y()) / heading
        for row in range(math.floor((centre.imag - reach) / pitch), math.ceil((centre.imag + reach) / pitch)):
            middle = complex(centre.real, row * pitch)
            yield (middle - reach) * heading, (middle + reach) * heading
