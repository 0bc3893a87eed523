"""Watabou's One Page Dungeon. It has only floors, so the walls are their outline."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from msgspec import Struct

from archersheet.core.base.records import LONGEST_NAME, Refusal
from archersheet.core.ground.pieces import Piece
from archersheet.core.ground.shapes import Span, box, made, moved
from archersheet.storage import envelope
from archersheet.storage.maps.map_file import MapFile, Place, checked, require_few

MOST_SQUARES = 100_000
_DOORS = {1: "", 4: "Portcullis", 5: "Double door", 6: "", 7: "Barred door"}  # those that shut
_ENTRANCE, _SECRET, _STAIRS = 3, 6, (3, 8, 9)
_COLUMN = 1 / 6  # its radius, which leaves a yard between two on the grid
_SIDES = (1, 1j, -1, -1j)
_MIDDLE = 0.5 + 0.5j


class _Rect(Place):
    w: int
    h: int
    rotunda: bool = False

    @property
    def centre(self) -> complex:
        return self.at + complex(self.w, self.h) / 2

    @property
    def squares(self) -> list[complex]:
        """Each by its middle."""
        return [self.at + complex(x, y) + _MIDDLE for x, y in product(range(self.w), range(self.h))]

    def within(self, place: complex) -> complex:
        """A round room's wall passes through the posts of a door in the middle of its side."""
        away, radius = place - self.centre, math.hypot(max(self.w, self.h), 1) / 2
        return self.centre + away / abs(away) * radius if self.rotunda and abs(away) > radius else place


class _Door(Place):
    dir: Place
    type: int = 0


class _Note(Struct):
    text: str = ""
    ref: str | int = ""
    pos: Place | None = None


class _File(Struct):
    rects: list[_Rect]
    doors: list[_Door] | None = None
    notes: list[_Note] | None = None
    columns: list[Place] | None = None
    water: list[Place] | None = None
    title: str | None = None
    story: str | None = None


def _runs(squares: set[complex], along: complex) -> Iterator[Span]:
    """The first and the last of each unbroken row."""
    for first in sorted(squares, key=lambda each: (each.imag, each.real)):
        if first - along not in squares:
            last = first
            while last + along in squares:
                last += along
            yield first, last


def _straight_walls(squares: set[complex], floor: set[complex]) -> Iterator[Piece]:
    for side in _SIDES:
        along = side * 1j
        for first, last in _runs({each for each in squares if each + side not in floor}, along):
            yield made("wall", first + (side - along) / 2, last + (side + along) / 2)


def _round_room(room: _Rect, floor: set[complex]) -> Iterator[Piece]:
    """Its square outline, drawn in to the circle everywhere but at the doorways."""
    corners = box(room.at, room.at + complex(room.w, room.h))
    steps = [
        (start + along * count, along)
        for (start, end), along in zip(pairwise([*corners, corners[0]]), _SIDES, strict=True)
        for count in range(round(abs(end - start)))
    ]
    doorways = {at for at, along in steps if at + along * (0.5 - 0.5j) in floor}
    posts = doorways | {at + along for at, along in steps if at in doorways}
    outline = []
    for at, along in steps:
        arc = [each if each in posts else room.within(each) for each in (at, at + along / 2, at + along)]
        outline += arc[:1] if at in doorways else arc[:2]
        if at not in doorways:
            yield made("wall", *arc)
    yield made("flagstones", *outline)


def _doorway(door: _Door) -> Iterator[Piece]:
    onward = max(_SIDES, key=lambda side: (door.dir.at / side).real)
    centre, across = door.at + _MIDDLE, onward * 0.5j
    if door.type in _STAIRS:
        yield made("stairs", *(centre + onward * corner for corner in box(-_MIDDLE, _MIDDLE)))
    elif door.type == _SECRET:  # flush with the wall, where a recess would give it away
        yield made("door", centre - onward / 2 - across, centre - onward / 2 + across, state="secret")
    elif door.type in _DOORS:
        yield made("door", centre - across, centre + across, name=_DOORS[door.type])


def _pieces(file: _File) -> Iterator[Piece]:
    floor = {square for room in file.rects for square in room.squares}
    round_rooms = {square: room for room in file.rects if room.rotunda for square in room.squares}
    for room in file.rects:
        if room.rotunda:
            yield from _round_room(room, floor)
        else:
            yield made("flagstones", *box(room.at, room.at + complex(room.w, room.h)))
    yield from _straight_walls(floor - round_rooms.keys(), floor)
    water = floor & {each.at + _MIDDLE for each in file.water or ()}
    for first, last in _runs(water - round_rooms.keys(), 1):
        yield made("shallows", *box(first - _MIDDLE, last + _MIDDLE))
    for square, room in round_rooms.items():
        if square in water:
            yield made("shallows", *map(room.within, box(square - _MIDDLE, square + _MIDDLE)))
    for door in file.doors or ():
        yield from _doorway(door)
    yield from (made("pillar", each.at, radius=_COLUMN) for each in file.columns or ())
    for note in file.notes or ():
        if note.pos:
            yield made("note", note.pos.at, radius=0.4, name=str(note.ref)[:LONGEST_NAME])


def read(data: bytes) -> MapFile:
    file: _File = envelope.decode(data, _File)
    if not file.rects or any(min(room.w, room.h) < 1 or room.x % 1 or room.y % 1 for room in file.rects):
        raise Refusal("Its `rects` must be one room or more, each of whole squares.")
    if sum(room.w * room.h for room in file.rects) > MOST_SQUARES:
        raise Refusal(f"It has more than the limit of {MOST_SQUARES:,} squares of floor.")
    require_few(sum(len(each or ()) for each in (file.rects, file.doors, file.notes, file.columns)))
    origin = complex(min(room.x for room in file.rects), min(room.y for room in file.rects))
    size = complex(max(r.x + r.w for r in file.rects), max(r.y + r.h for r in file.rects)) - origin
    pieces = [made("bedrock", *box(0, size)), *(moved(each, -origin) for each in _pieces(file))]
    notes = sorted(file.notes or (), key=lambda note: str(note.ref).zfill(9))
    lines = [file.story, *(f"{note.ref}. {note.text}" if note.ref else note.text for note in notes)]
    entrances = (door.at + _MIDDLE for door in file.doors or () if door.type == _ENTRANCE)
    entrance = next(entrances, file.rects[0].centre) - origin
    title = (file.title or "")[:LONGEST_NAME]
    return checked(MapFile(size, pieces, title, "\n".join(filter(None, lines)), entrance=entrance))
