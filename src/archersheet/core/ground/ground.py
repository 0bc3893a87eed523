"""The ground of a fight. All that asks about distance, sight, shelter or the way somewhere asks it."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import FARTHEST
from archersheet.core.ground.edges import KEPT, Edges, diagonal, edges_of
from archersheet.core.ground.pieces import Cover, Piece, kinds
from archersheet.core.ground.vistas import Vista, vista_from
from archersheet.core.model.rules import SharedRules

if TYPE_CHECKING:
    from archersheet.core.ground.walking import Route, Walking

_PEEP = 0.25  # how far past a corner someone stands to shoot round it
_MOST_RECENT = 8
_KEPT_VISTAS = 1_000
_recent: list[Ground] = []


class Shelter(NamedTuple):
    """What a piece of ground gives a target against one attacker."""

    name: str  # of what gives it
    cover: Cover
    obstacle: str = ""  # the name of what is in the way of a blow


def distance(first: complex, second: complex) -> float:
    """In a straight line, to a tenth of a yard."""
    yards = int(abs(first - second) * 10 + 0.5) / 10
    return yards if yards < FARTHEST else FARTHEST


class _Layout:
    """All that has been worked out about some pieces, and that holds whichever doors are open."""

    def __init__(self, pieces: Sequence[Piece], rules: SharedRules) -> None:
        self.pieces, self.rules = pieces, rules
        self.screens, self.shelters = lru_cache(KEPT)(self._screens), lru_cache(KEPT)(self._shelters)
        self.vistas, self.shown = lru_cache(_KEPT_VISTAS)(self._vista), lru_cache(_KEPT_VISTAS)(self._shown)

    @cached_property
    def on_foot(self) -> Walking:
        return self._walking(flies=False)

    @cached_property
    def on_the_wing(self) -> Walking:
        return self._walking(flies=True)

    def _walking(self, *, flies: bool) -> Walking:
        from archersheet.core.ground.walking import Walking  # late, since the first sheet moves no one

        return Walking(self.pieces, self.rules, flies=flies)

    @cached_property
    def opaque(self) -> Edges:
        return Edges(edges_of(piece for piece in self.pieces if piece.sort.opaque))

    @cached_property
    def low(self) -> Edges:
        low = (piece for piece in self.pieces if piece.sort.cover and not piece.sort.opaque)
        return Edges(edges_of(piece for piece in low if piece.sort.shape != "area"))

    @cached_property
    def thickets(self) -> Edges:
        return Edges(
            [diagonal(piece) for piece in self.pieces if piece.sort.cover and piece.sort.shape == "area"]
        )

    @cached_property
    def outlines(self) -> Edges:
        return Edges(edges_of(self.pieces))

    def _vista(self, eye: complex, opened: frozenset[str]) -> Vista:
        return vista_from(eye, (edge[:2] for edge in self.opaque.outwards(eye, opaque=True, but=opened)))

    def _shown(self, vista: Vista) -> set[str]:
        eye = complex(*vista.eye)
        met = {edge.piece.id for side in pairwise(vista.rim) for edge in self.outlines.near(*side, 0.02)}
        return met | {
            each.id for each in self.pieces if vista.holds(complex(*each.points[0])) or each.holds(eye)
        }

    def _screens(self, first: complex, second: complex) -> tuple[Piece, ...]:
        """A wall between two places, or else every door."""
        if (first.real, first.imag) > (second.real, second.imag):  # so that rounding is the same both ways
            return self.screens(second, first)
        doors = []
        for _, piece in self.opaque.crossed(first, second):
            if piece.is_barrier or not piece.sort.door:
                return (piece,)
            doors.append(piece)
        return tuple(doors)

    def _shelters(self, place: complex, seen_from: complex | None) -> Sequence[tuple[str, Shelter]]:
        """By the piece's id, with the best first."""
        found = [
            (piece, False)
            for _, _, piece in self.thickets.near(place, place)
            if piece.holds(place) and (seen_from is None or not piece.holds(seen_from))
        ]
        if seen_from is not None and seen_from != place:
            towards = (seen_from - place) / abs(seen_from - place)
            depth = min(self.rules.fraction("shelter_yards") + 1e-6, abs(seen_from - place))
            crossed = self.low.crossed(place, place + towards * depth)
            found += [(piece, piece.sort.obstacle) for _, piece in crossed if not piece.holds(place)]
            if any(self.opaque.near(place, place, depth + self.rules.fraction("corner_yards"))):
                for side in (1j, -1j):  # a corner shelters someone if it hides a shoulder
                    shoulder = place + towards * side * self.rules.fraction("corner_yards")
                    if not any(self.opaque.crossed(place, shoulder)):
                        ahead = shoulder + (seen_from - shoulder) * (depth / abs(seen_from - place))
                        found += [(piece, False) for _, piece in self.opaque.crossed(shoulder, ahead)]
        across = next((seen_as(piece) for piece, obstacle in found if obstacle), "")
        found.sort(key=lambda each: each[0].sort.cover != "hard")
        return [(piece.id, Shelter(seen_as(piece), piece.sort.cover, across)) for piece, _ in found]


def _behind(place: complex, seen_from: complex) -> complex:
    """A yard further on."""
    return (place - seen_from) / (abs(place - seen_from) or 1)


def seen_as(piece: Piece) -> str:
    """What anyone may be told that it is. Its own name is the GM's."""
    return kinds()["wall"].name if piece.sort.door and piece.state == "secret" else piece.sort.name


class Ground:
    """It never changes, so a fight's copies share it. Use `Ground.of`."""

    def __init__(self, pieces: Sequence[Piece], rules: SharedRules) -> None:
        self.pieces, self.rules = pieces, rules
        # Opening a door makes new pieces, but no new layout.
        shut = [replace(piece, state="shut") if piece.state == "open" else piece for piece in pieces]
        alike = (each._layout for each in _recent if each.rules is rules and each._layout.pieces == shut)
        self._layout: _Layout = next(alike, None) or _Layout(shut, rules)
        self.opened = frozenset(piece.id for piece in pieces if piece.sort.door and piece.state == "open")
        sorts = [kinds()[kind] for kind in {piece.kind for piece in pieces}]
        self.hides = any(sort.opaque for sort in sorts)
        self.shelters = any(sort.cover for sort in sorts)
        self.hinders = any(sort.door or sort.moving != "free" for sort in sorts)

    @staticmethod
    def of(pieces: tuple[Piece, ...], rules: SharedRules) -> Ground:
        ground = next((each for each in _recent if each.pieces is pieces and each.rules is rules), None)
        ground = ground or Ground(pieces, rules)
        _recent[:] = [ground, *(each for each in _recent if each is not ground)][:_MOST_RECENT]
        return ground

    def opening(self, doors: Iterable[str]) -> Ground:
        after = copy(self)
        after.opened = self.opened.union(doors)
        return after

    def screen(self, first: complex, second: complex) -> Piece | None:
        """What hides each place from the other, if anything does."""
        for piece in self._layout.screens(first, second):
            if piece.id not in self.opened:
                return piece
        return None

    def sees(self, first: complex, second: complex, opening: Sequence[str] = ()) -> bool:
        """As it would be with some more doors open."""
        for piece in self._layout.screens(first, second) if self.hides else ():
            if piece.id not in self.opened and piece.id not in opening:
                return False
        return True

    def vista(self, eye: complex) -> Vista:
        """Every place that `sees` holds for."""
        return self._layout.vistas(eye, self.opened)

    def shown_in(self, vistas: Iterable[Vista]) -> set[str]:
        """The ids of the pieces that reach into any of them."""
        return set().union(*map(self._layout.shown, vistas))

    def shelter(self, place: complex, seen_from: complex | None = None) -> Shelter | None:
        """From no one in particular, only an area shelters. It never does from someone else in it."""
        for piece_id, shelter in self._layout.shelters(place, seen_from):
            if piece_id not in self.opened:
                return shelter
        return None

    def refuges(self, place: complex, within: float, threat: complex) -> list[complex]:
        """Places that may give shelter from a threat, nearest first."""
        layout, found = self._layout, set()
        for offset, (start, end, _) in layout.low.offsets(place, within):
            found |= {each + _behind(each, threat) for each in (place - offset, (start + end) / 2)}
        for _, (start, end, _) in layout.opaque.offsets(place, within):
            for corner, other in ((start, end), (end, start)):
                past = corner + _behind(corner, other) * _PEEP
                if self.sees(threat, past):
                    found.add(past + _behind(past, threat))
        for start, end, piece in layout.thickets.near(place, place, within):
            line = (place + ((start + end) / 2 - place) * (step / 8) for step in range(2, 9))
            found.update(islice(filter(piece.holds, line), 1))
        near = (each for each in found if abs(each - place) <= within)
        return sorted(near, key=lambda each: (abs(each - place), each.real, each.imag))

    def walking(self, start: complex, *, flies: bool = False) -> Walking:
        """Someone who was put in deep water can get out of it."""
        layout = self._layout
        return layout.on_the_wing if flies or layout.on_foot.bars(start) else layout.on_foot

    def way(self, start: complex, goal: complex, *, flies: bool = False) -> Route | None:
        return self.walking(start, flies=flies).way(start, goal)
