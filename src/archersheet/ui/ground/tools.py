"""What a click or a drag makes, with each of the drawing tools."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.core.ground import shapes
from archersheet.core.ground.pieces import Piece, kinds
from archersheet.core.ground.shapes import made

type Gesture = Literal["select", "room", "line", "opening", "box", "round", "stroke"]

_HINTS: dict[Gesture, str] = {
    "select": "Click a piece, then drag it. Delete removes it, and Change has the rest.",
    "room": "Drag from corner to corner.",
    "line": "Drag from end to end.",
    "opening": "Click on a wall, or drag from end to end.",
    "box": "Click, or drag from corner to corner.",
    "round": "Click, or drag from the middle to the edge.",
    "stroke": "Drag along it, or round it.",
}
_SHORTEST = 0.3  # yards


class Tool(NamedTuple):
    kind: str
    gesture: Gesture
    size: complex = 0  # of what a click makes: its sides, radius or width
    label: str = ""

    @property
    def name(self) -> str:
        return self.label or kinds()[self.kind].name

    @property
    def hint(self) -> str:
        return _HINTS[self.gesture]

    @property
    def snaps(self) -> bool:
        return self.gesture in ("room", "line")


SELECT, ROOM = Tool("", "select", label="Select"), Tool("floor", "room", label="Room")
CHIEF = (
    SELECT,
    ROOM,
    Tool("wall", "line"),
    Tool("door", "opening", 1.5),
    Tool("window", "opening", 1.5),
    Tool("table", "box", 2.6 + 1.2j),
    Tool("trees", "round", 2.5),
    Tool("shallows", "stroke", 5, "Water"),
)
OTHERS = (
    Tool("low-wall", "line"),
    Tool("hedge", "line"),
    Tool("bars", "line"),
    Tool("cart", "box", 4 + 2.2j),
    Tool("rock", "round", 1),
    Tool("pillar", "round", 0.5),
    Tool("brush", "round", 2),
    Tool("road", "stroke", 4),
    Tool("deep-water", "stroke", 5),
    Tool("rough", "stroke", 5),
    Tool("bridge", "box", 8 + 3j),
    Tool("pit", "box", 3 + 3j),
    Tool("stairs", "box", 3 + 1.5j),
    Tool("flagstones", "room", label="Stone room"),
    Tool("soft-cover", "round", 2),
    Tool("hard-cover", "round", 2),
    Tool("unseen", "box", 6 + 6j),
    Tool("party-start", "round", 2),
    Tool("foes-start", "round", 2),
)


def _stroke(tool: Tool, trail: Sequence[complex]) -> Piece:
    """A band along the trail or, if that comes back to its start, what is inside it."""
    width, course = tool.size.real, [trail[0]]
    for place in trail:
        if abs(place - course[-1]) >= width * 0.6:
            course.append(place)
    length = sum(abs(end - start) for start, end in pairwise(course))
    if len(course) > 3 and abs(trail[-1] - trail[0]) < length / 5:
        return made(tool.kind, *shapes.smoothed([*course, course[0]])[:-1])
    if len(course) == 1:
        return made(tool.kind, trail[0], radius=width / 2)
    return made(tool.kind, *shapes.ribbon([*course[:-1], trail[-1]], width))


def piece_of(tool: Tool, trail: Sequence[complex], pieces: Sequence[Piece], reach: float) -> Piece:
    """`trail` is where the pointer went, and `reach` how far off a click may be."""
    start, end = trail[0], trail[-1]
    span, is_drag = end - start, abs(end - start) >= _SHORTEST
    is_wide = min(abs(span.real), abs(span.imag)) >= _SHORTEST
    match tool.gesture:
        case "stroke":
            return _stroke(tool, trail)
        case "round":
            return made(tool.kind, start, radius=abs(span) if is_drag else tool.size.real)
        case "room" | "box" if is_wide:
            return made(tool.kind, *shapes.box(start, end))
        case "box":
            return made(tool.kind, *shapes.box(start - tool.size / 2, start + tool.size / 2))
        case "line" if is_drag:
            return made(tool.kind, start, end)
        case "opening":
            width = abs(span) if is_drag else tool.size.real
            if found := shapes.in_a_wall(pieces, start + span / 2, width, reach):
                return made(tool.kind, *found)
            if is_drag:
                return made(tool.kind, start, end)
    raise Refusal(f"{tool.name}: {tool.hint}")


def with_piece(pieces: Sequence[Piece], tool: Tool, piece: Piece) -> list[Piece]:
    if tool.gesture == "room":
        return shapes.with_room(pieces, piece.places, tool.kind)
    if tool.gesture == "opening":
        return shapes.with_opening(pieces, piece)
    is_start = piece.sort.private  # a side has only one
    return [*(each for each in pieces if not (is_start and each.kind == piece.kind)), piece]
