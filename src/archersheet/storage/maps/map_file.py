"""What the readers of maps give, and share."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from archersheet.core.base.records import FARTHEST, Refusal
from archersheet.core.ground.pieces import MOST_SEGMENTS, Piece, segments_in
from archersheet.core.ground.placing import STARTS
from archersheet.core.ground.shapes import moved

type Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Place(Struct):
    x: Squares
    y: Squares

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)


class MapFile(NamedTuple):
    """A map as it was read, in squares from its top left corner."""

    size: complex
    pieces: Sequence[Piece]
    title: str = ""
    notes: str = ""  # for the GM alone
    picture: memoryview | None = None  # in base64, or whatever else the file had there
    entrance: complex | None = None

    def in_yards(self, square: float) -> MapFile:
        if max(self.size.real, self.size.imag) * square >= FARTHEST:
            raise Refusal(f"At that size it is more than the limit of {FARTHEST:,} yards across.")
        return self._replace(
            size=self.size * square,
            pieces=[moved(each, times=square) for each in self.pieces],
            entrance=None if self.entrance is None else self.entrance * square,
        )


def require_few(segments: int, most: int = MOST_SEGMENTS) -> None:
    if segments > most:
        raise Refusal(f"It has {segments:,} segments of wall and outline, and the limit is {most:,}.")


def checked(found: MapFile) -> MapFile:
    require_few(segments_in(found.pieces) + len(STARTS))
    return found
