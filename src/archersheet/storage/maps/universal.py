"""Universal VTT, as Dungeondraft, Dungeon Alchemist, Arkenforge and DungeonFog write it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Annotated

from msgspec import Meta, Raw, Struct

from archersheet.core.base.records import Refusal
from archersheet.core.ground.pieces import MOST_SEGMENTS
from archersheet.core.ground.shapes import Span, box, made
from archersheet.storage import envelope
from archersheet.storage.maps.map_file import MapFile, Place, checked, require_few

# All in squares.
_NEAR_MISS = 0.025
_LARGEST_OBJECT = 3  # a larger outline is a cave's wall, with room inside it
_MOST_IN_A_PLAN = 10 * MOST_SEGMENTS  # a crop keeps the walls of the whole plan


class _Resolution(Struct):
    map_size: Place
    map_origin: Place | None = None


class _Portal(Struct):
    bounds: Annotated[list[Place], Meta(min_length=2)]
    closed: bool = True  # that is, it blocks light


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[Place]] | None = None
    objects_line_of_sight: list[list[Place]] | None = None
    portals: list[_Portal] | None = None
    image: Raw = Raw(b'""')  # not copied, since it may be most of a very large file


def _cropped(span: Span, size: complex) -> Span | None:
    """The part that is on the picture. Its very edge counts."""
    (start, end), enters, leaves = span, 0.0, 1.0
    for at, run, most in (
        (start.real, (end - start).real, size.real),
        (start.imag, (end - start).imag, size.imag),
    ):
        low, high = -_NEAR_MISS - at, most + _NEAR_MISS - at
        if run:
            first, last = sorted((low / run, high / run))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= 0 <= high:
            return None
    return (start + (end - start) * enters, start + (end - start) * leaves) if enters < leaves else None


def _joined(lines: Sequence[tuple[str, Span]]) -> Iterator[tuple[str, Span]]:
    """Ends that nearly meet become one. An end that meets no other grows a little, to reach a wall's side."""
    known: dict[tuple[int, int], complex] = {}

    def joint(place: complex) -> complex:
        x, y = round(place.real / _NEAR_MISS), round(place.imag / _NEAR_MISS)
        around = (known.get(cell) for cell in product((x, x - 1, x + 1), (y, y - 1, y + 1)))
        near = (each for each in around if each is not None and abs(each - place) <= _NEAR_MISS)
        found = next(near, None)
        return known.setdefault((x, y), place) if found is None else found

    joined = [(kind, joint(start), joint(end)) for kind, (start, end) in lines]
    joined = [(kind, start, end) for kind, start, end in joined if start != end]
    meeting = Counter(place for _, *ends in joined for place in ends)
    for kind, start, end in joined:
        more = (end - start) / abs(end - start) * _NEAR_MISS
        yield kind, (start - more * (meeting[start] == 1), end + more * (meeting[end] == 1))


def _is_solid(outline: Sequence[complex]) -> bool:
    is_closed = len(outline) > 3 and abs(outline[0] - outline[-1]) <= _NEAR_MISS
    return is_closed and all(abs(each - outline[0]) <= _LARGEST_OBJECT for each in outline)


def read(data: bytes) -> MapFile:
    file: _File = envelope.decode(data, _File)
    size, origin = file.resolution.map_size.at, (file.resolution.map_origin or Place(0, 0)).at
    if min(size.real, size.imag) <= 0:
        raise Refusal("Its `map_size` must be more than 0 squares each way.")
    walls, objects = (
        [[each.at - origin for each in line] for line in lines or ()]
        for lines in (file.line_of_sight, file.objects_line_of_sight)
    )
    require_few(sum(map(len, walls + objects)) + len(file.portals or ()), _MOST_IN_A_PLAN)
    walls += [each for each in objects if not _is_solid(each)]
    lines = [("wall", span) for wall in walls for span in pairwise(wall)]
    lines += [
        ("door" if each.closed else "window", (each.bounds[0].at - origin, each.bounds[-1].at - origin))
        for each in file.portals or ()
    ]
    on_picture = [(kind, part) for kind, span in lines if (part := _cropped(span, size))]
    pieces = [made(kind, *span) for kind, span in _joined(on_picture)]
    if pieces:  # or the way round a wall might lead off the picture
        pieces.append(made("rim", *box(0, size), 0))
    pieces += [
        made("pillar", *each[:-1])
        for each in objects
        if _is_solid(each) and any(_cropped(span, size) for span in pairwise(each))
    ]
    image = memoryview(file.image)
    picture = image[1:-1] if image[0] == ord('"') else None
    return checked(MapFile(size, [made("plan", *box(0, size)), *pieces], picture=picture or None))
