"""Picking a piece of a ground, and all that can be done to it."""

from cmath import rect, tau
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from archersheet.core.base.records import put
from archersheet.core.ground import shapes
from archersheet.core.ground.pieces import DoorState, Piece, kinds
from archersheet.core.ground.shapes import FIXED
from archersheet.ui.ground.looks import looks
from archersheet.ui.widgets.buttons import menu_item

type Keep = Callable[[str, Sequence[Piece]], object]  # takes a step's label and all the pieces after it

_RESHAPINGS = {
    "Turn left": rect(1, -tau / 24),
    "Turn right": rect(1, tau / 24),
    "Larger": 1.25,
    "Smaller": 0.8,
}


def piece_at(pieces: Sequence[Piece], place: complex, reach: float) -> Piece | None:
    """The topmost. A mark for the GM is picked by its edge, so that what is in it can be too."""
    layers = {look.id: (number, look.labelled) for number, look in enumerate(looks())}
    found = []
    for each in (each for each in pieces if each.kind not in FIXED):
        layer, is_mark = layers.get(each.kind, (len(layers), False))
        if (gap := shapes.gap_to(each, place)) <= reach or each.holds(place):
            is_line = each.sort.shape == "line"
            found.append(((is_line, not is_mark or gap <= reach, -gap * is_line, layer), each))
    return max(found, key=lambda each: each[0])[1] if found else None


def described(piece: Piece) -> str:
    return f"{piece.title}, {piece.state}" if piece.sort.door else piece.title


def with_moved(pieces: Sequence[Piece], piece: Piece, by: complex = 0, times: complex = 1) -> list[Piece]:
    """A door or a window closes the wall behind it, and opens the one that it comes to."""
    change = partial(shapes.moved, by=by, times=times, about=shapes.middle(piece))
    if piece.kind in shapes.OPENINGS and len(piece.points) == 2:
        rest, after = shapes.walled_up(pieces, piece), change(piece)
        if len(rest) < len(pieces):  # it was part of a wall
            width = abs(after.places[0] - after.places[1])
            if not (span := shapes.in_a_wall(rest, shapes.middle(after), width, 1)):
                return [*rest, after]
            return shapes.with_opening(rest, replace(after, points=shapes.made(piece.kind, *span).points))
    group = {each.id for each in shapes.group_of(pieces, piece)}
    return [change(each) if each.id in group else each for each in pieces]


def without(pieces: Sequence[Piece], piece: Piece) -> list[Piece]:
    group = {each.id for each in shapes.group_of(pieces, piece)}
    return [each for each in pieces if each.id not in group]


def _as_kind(pieces: Sequence[Piece], piece: Piece, kind: str) -> Sequence[Piece]:
    if kind == "wall" and piece.kind in shapes.OPENINGS and len(piece.points) == 2:
        return shapes.walled_up(pieces, piece)
    return put(tuple(pieces), replace(piece, kind=kind, state="shut", name=""))


def fill_piece_menu(pieces: Sequence[Piece], piece: Piece, keep: Keep, menu: QMenu) -> None:
    def offer(
        within: QMenu, text: str, after: Callable[[], Sequence[Piece]], *, checked: bool | None = None
    ) -> None:
        menu_item(within, text, lambda: keep(f"{piece.title}: {text.lower()}", after()), checked=checked)

    if piece.sort.door:
        for state in get_args(DoorState):
            after = partial(shapes.with_state, pieces, piece, state)
            offer(menu, state.capitalize(), after, checked=state == piece.state)
        menu.addSeparator()
    others = menu.addMenu("Make it")
    for kind in kinds().values():
        fits = (kind.shape == "line") == (piece.sort.shape == "line")
        if fits and kind.id not in (piece.kind, *FIXED, "note"):
            offer(others, kind.name, partial(_as_kind, pieces, piece, kind.id))
    for text, times in _RESHAPINGS.items():
        if times.imag == 0 or not (piece.radius or piece.kind in shapes.OPENINGS):
            offer(menu, text, partial(with_moved, pieces, piece, times=times))
    menu.addSeparator()
    offer(menu, "Delete", partial(without, pieces, piece))
