"""The saved pieces of a ground, and the table of their kinds."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

from archersheet.core.base.records import Coordinate, Id, Name, Record, Refusal, Yards, require_unique
from archersheet.core.base.resources import table

MOST_SEGMENTS = 20_000  # in one ground, and so also the most pieces

Point = tuple[Coordinate, Coordinate]
DoorState = Literal["shut", "open", "locked", "secret"]
type Cover = Literal["", "soft", "hard"]


class Kind(Record, frozen=True):
    """A row of resources/ground_kinds.json. One that sets nothing is only for looks."""

    id: str
    name: str
    # A line and the outline of a block act on what crosses them; an area on whoever is in it.
    shape: Literal["line", "block", "area"]
    opaque: bool = False
    # "crossed" slows the whole round, "climbed" takes it, and a "bridge" undoes the areas under it.
    moving: Literal["free", "slow", "crossed", "climbed", "fliers", "blocked", "bridge"] = "free"
    cover: Cover = ""
    obstacle: bool = False  # it hinders a blow across it
    door: bool = False
    unseen: bool = False  # the players see nothing in it until a hero enters
    private: bool = False  # a mark for the GM, which the players never see


@cache
def kinds() -> dict[str, Kind]:
    return {kind.id: kind for kind in table("ground_kinds.json", tuple[Kind, ...])}


class Piece(Record, frozen=True):
    """A wall, a door, a pond or the like, in yards with y down.

    A line has two points or more. A block or an area has three corners or more, without the first
    again at the end, or else it is round: one point and a radius.
    """

    id: Id
    kind: Id
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MOST_SEGMENTS + 1)]
    radius: Yards = 0
    state: DoorState = "shut"  # only a door has one
    name: Name = ""

    def __post_init__(self) -> None:
        if self.kind not in kinds():
            raise ValueError(f"There is no kind of ground called `{self.kind}`")
        if self.sort.shape == "line":
            if len(self.points) < 2 or self.radius:
                raise ValueError(f"A piece of the kind `{self.kind}` needs two points or more, and no radius")
        elif len(self.points) != 1 if self.radius else len(self.points) < 3:
            raise ValueError(f"A piece of the kind `{self.kind}` needs three points, or one and a radius")

    @property
    def sort(self) -> Kind:
        return kinds()[self.kind]

    @property
    def title(self) -> str:
        return self.name.strip() or self.sort.name

    @property
    def is_barrier(self) -> bool:
        """No one gets through it, even by flying."""
        return self.sort.moving == "blocked" or (self.sort.door and self.state in ("locked", "secret"))

    @property
    def places(self) -> list[complex]:
        return [complex(*point) for point in self.points]

    @property
    def edges(self) -> list[tuple[complex, complex]]:
        """None if it is round."""
        places = self.places
        return list(pairwise(places if self.sort.shape == "line" or self.radius else [*places, places[0]]))

    def holds(self, place: complex) -> bool:
        """Whether the place is inside it. Nothing is inside a line."""
        if self.radius:
            return abs(complex(*self.points[0]) - place) <= self.radius
        if self.sort.shape == "line":
            return False
        x, y, inside = place.real, place.imag, False
        last_x, last_y = self.points[-1]
        for next_x, next_y in self.points:
            if (last_y > y) != (next_y > y):
                inside ^= x < last_x + (y - last_y) * (next_x - last_x) / (next_y - last_y)
            last_x, last_y = next_x, next_y
        return inside


Pieces = Annotated[tuple[Piece, ...], Meta(max_length=MOST_SEGMENTS)]


def segments_in(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.points) - (piece.sort.shape == "line") for piece in pieces)


def check_pieces(pieces: Sequence[Piece]) -> None:
    try:
        require_unique(pieces, "pieces of ground")
    except ValueError as error:
        raise Refusal(f"{error}.") from error
    if (segments := segments_in(pieces)) > MOST_SEGMENTS:
        raise Refusal(f"A ground can have {MOST_SEGMENTS:,} segments, not {segments:,}.")
