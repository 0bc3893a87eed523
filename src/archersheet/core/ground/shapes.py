"""Making pieces, and changing them: rooms that share a wall, and doors that are let into one."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from archersheet.core.base.records import new_id
from archersheet.core.ground.pieces import DoorState, Piece, Point

type Span = tuple[complex, complex]

OPENINGS = ("door", "window")
FIXED = ("plan", "bedrock")  # they are the sheet that the rest is drawn on
_TOUCHING = 0.05  # yards


def _points(places: Iterable[complex]) -> tuple[Point, ...]:
    return tuple((round(each.real, 3) + 0.0, round(each.imag, 3) + 0.0) for each in places)


def made(kind: str, *places: complex, radius: float = 0, state: DoorState = "shut", name: str = "") -> Piece:
    return Piece(new_id(), kind, _points(places), round(radius, 3), state, name)


def moved(piece: Piece, by: complex = 0, times: complex = 1, about: complex = 0) -> Piece:
    """`times` scales it and, as a complex number, turns it."""
    places = ((each - about) * times + about + by for each in piece.places)
    return replace(piece, points=_points(places), radius=round(piece.radius * abs(times), 3))


def box(first: complex, opposite: complex) -> list[complex]:
    return [first, complex(opposite.real, first.imag), opposite, complex(first.real, opposite.imag)]


def middle(piece: Piece) -> complex:
    return sum(piece.places) / len(piece.points)


def corners_of(pieces: Iterable[Piece]) -> list[Point]:
    """The top left and the bottom right of them all, or nothing."""
    reach = [
        (x + side, y + side)
        for each in pieces
        for x, y in each.points
        for side in {-each.radius, each.radius}
    ]
    if not reach:
        return []
    xs, ys = zip(*reach, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def smoothed(places: Sequence[complex]) -> list[complex]:
    """The same ends, with the corners between them cut off twice."""
    for _ in range(2):
        cut = [start + (end - start) * share for start, end in pairwise(places) for share in (0.25, 0.75)]
        places = [places[0], *cut[1:-1], places[-1]]
    return list(places)


def ribbon(course: Sequence[complex], width: float) -> list[complex]:
    """The outline of a road or a river."""
    course = smoothed(course)
    headings = [
        end - start or 1 for start, end in zip(course[:1] + course, course[1:] + course[-1:], strict=False)
    ]
    sides = [each / abs(each) * 0.5j * width for each in headings]
    banks = [(place + side, place - side) for place, side in zip(course, sides, strict=True)]
    return [left for left, _ in banks] + [right for _, right in reversed(banks)]


def nearest_on(span: Span, place: complex) -> complex:
    start, end = span
    share = ((place - start) / (end - start)).real if end != start else 0
    return start + (end - start) * max(0, min(share, 1))


def gap_to(piece: Piece, place: complex) -> float:
    """To its line or its outline."""
    if piece.radius:
        return abs(abs(piece.places[0] - place) - piece.radius)
    return min(abs(nearest_on(edge, place) - place) for edge in piece.edges)


def _outside(edge: Span, span: Span) -> list[Span]:
    """What is left of an edge, without a span that lies along it."""
    start, end = edge
    length = abs(end - start)
    heading = (end - start) / length if length else 1
    first, second = ((each - start) / heading for each in span)
    near, far = sorted((first.real, second.real))
    if max(abs(first.imag), abs(second.imag)) > _TOUCHING or far < _TOUCHING or near > length - _TOUCHING:
        return [edge]
    parts = [(0, near), (far, length)]
    return [(start + heading * a, start + heading * b) for a, b in parts if b - a > _TOUCHING]


def with_room(pieces: Sequence[Piece], corners: Sequence[complex], floor: str = "floor") -> list[Piece]:
    """Where it meets another room, the wall that is there serves both, with its doors."""
    walls = list(pairwise([*corners, corners[0]]))
    for span in (edge for each in pieces if each.kind in ("wall", *OPENINGS) for edge in each.edges):
        walls = [part for wall in walls for part in _outside(wall, span)]
    return [*pieces, made(floor, *corners), *(made("wall", *wall) for wall in walls)]


def in_a_wall(pieces: Sequence[Piece], place: complex, width: float, within: float) -> Span | None:
    """Where an opening would go in the nearest wall."""
    edges = (edge for each in pieces if each.kind == "wall" for edge in each.edges if edge[0] != edge[1])
    edge = min(edges, key=lambda edge: abs(nearest_on(edge, place) - place), default=None)
    if edge is None or abs(nearest_on(edge, place) - place) > within:
        return None
    start, end = edge
    half = (end - start) * min(1, width / abs(end - start)) / 2
    centre = nearest_on((start + half, end - half), place)
    return centre - half, centre + half


def with_opening(pieces: Sequence[Piece], opening: Piece) -> list[Piece]:
    """A door or a window takes the place of the walls that it lies along."""
    kept = []
    for each in pieces:
        edges = each.edges if each.kind == "wall" else []
        parts = [part for edge in edges for part in _outside(edge, opening.edges[0])]
        kept += [each] if parts == edges else [made("wall", *part, name=each.name) for part in parts]
    return [*kept, opening]


def walled_up(pieces: Sequence[Piece], opening: Piece) -> list[Piece]:
    """Without a door or a window, and with one wall again where it parted two."""
    ends, kept = opening.places, []
    for each in (each for each in pieces if each.id != opening.id):
        joined = max(((a, b) for a in ends for b in each.places), key=lambda span: abs(span[0] - span[1]))
        length = abs(ends[0] - ends[-1]) + abs(each.places[0] - each.places[-1])
        is_in_line = all(abs(nearest_on(joined, at) - at) < _TOUCHING for at in (*ends, *each.places))
        if each.kind == "wall" and is_in_line and abs(abs(joined[0] - joined[1]) - length) < _TOUCHING:
            ends = list(joined)
        else:
            kept.append(each)
    return [*kept, made("wall", *ends)]


def with_state(pieces: Sequence[Piece], door: Piece, state: DoorState) -> list[Piece]:
    """Both leaves of a double door, which meet where no wall ends."""
    free_ends = set(door.points) - {point for each in pieces if each.kind == "wall" for point in each.points}
    return [
        replace(each, state=state)
        if each.id == door.id or (each.sort.door and free_ends.intersection(each.points))
        else each
        for each in pieces
    ]


def group_of(pieces: Sequence[Piece], piece: Piece) -> list[Piece]:
    """A room's floor goes with its walls and what stands on it, but for what another room shares."""

    def is_on(floor: Piece, each: Piece, places: Sequence[complex]) -> bool:
        return each is not floor and all(floor.holds(at) or gap_to(floor, at) < _TOUCHING for at in places)

    if piece.kind != "floor":
        return [piece]
    others = [each for each in pieces if each.kind == "floor" and each is not piece]
    inside = [each for each in pieces if is_on(piece, each, each.places)]
    beside = [floor for floor in others if not floor.holds(middle(piece)) and floor not in inside]
    return [piece, *(each for each in inside if not any(is_on(f, each, [middle(each)]) for f in beside))]
