"""Where newcomers stand: together, clear of walls and furniture, and never on the far side of a wall."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, cycle, islice, takewhile

from archersheet.core.ground.edges import Edges, diagonal, edges_of
from archersheet.core.ground.ground import Ground
from archersheet.core.ground.pieces import Piece
from archersheet.core.ground.shapes import made, middle
from archersheet.core.ground.walking import on_the_map
from archersheet.core.model.rules import SharedRules

STARTS = PARTY_START, FOES_START = "party-start", "foes-start"
# All in yards.
_APART, _OFF_THE_WALL, _ROOMY = 2.2, 0.6, 1.6
_THROUGH_A_DOOR = 6  # as far as someone would rather stand off, than be in the next room
_FIRST_GAP = 20  # between the sides, where a map does not say
_STEPS = (1, 1j, -1, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)


class Placing:
    def __init__(self, pieces: tuple[Piece, ...], rules: SharedRules) -> None:
        self._pieces, self._ground = pieces, Ground.of(pieces, rules)
        solid = [each for each in pieces if each.sort.shape != "area" or each.sort.moving == "fliers"]
        self._edges = Edges(edges_of(solid))
        self._fills = Edges([diagonal(each) for each in solid if each.sort.shape != "line"])

    def _has_room(self, place: complex, room: float) -> bool:
        is_on_something = any(edge.piece.holds(place) for edge in self._fills.near(place, place))
        return not (is_on_something or any(self._edges.offsets(place, room)))

    def _outwards(self, start: complex, stride: float) -> Iterator[tuple[float, complex]]:
        """The places that can be walked to, nearest first, each with how far it is."""
        walking, reached, waiting = self._ground.walking(start), set(), [(0.0, 0.0, 0.0)]
        while waiting:
            far, x, y = heappop(waiting)
            if (cell := complex(x, y)) in reached:
                continue
            reached.add(cell)
            yield far, (place := on_the_map(start + cell * stride))
            for step in (each for each in _STEPS if cell + each not in reached):
                onward = on_the_map(start + (cell + step) * stride)
                is_on_a_line = any(self._edges.offsets(onward, 0.05))
                if onward != place and not is_on_a_line and walking.is_clear(place, onward):
                    more = abs(step) * stride + _THROUGH_A_DOOR * any(self._edges.crossed(place, onward))
                    heappush(waiting, (far + more, x + step.real, y + step.imag))

    def around(self, start: complex, count: int, taken: Sequence[complex]) -> list[complex]:
        """Where there is not room for them all, they crowd."""
        found: list[complex] = []
        crowded: list[complex] = []
        for _, place in self._outwards(start, _APART / 2 + 0.1):
            if len(found) >= count:
                break
            if self._has_room(place, _OFF_THE_WALL):
                is_free = all(abs(place - each) >= _APART for each in chain(found, taken))
                (found if is_free else crowded).append(place)
        return list(islice(chain(found, cycle(crowded or [start])), count))

    def starts(self, size: complex, entrance: complex | None) -> list[Piece]:
        """For an imported map: the party at the way in, and the foes in the open some way on."""
        left = complex(size.real / 4, size.imag / 2)
        doors = [middle(each) for each in self._pieces if each.sort.door]
        guesses = [left + size.real * x / 8 + size.imag * y / 4 for y in (0, 1j, -1j) for x in range(3)]
        if doors:  # rooms with doors are where the fight is meant to be, and not the lake around them
            door = min(doors, key=lambda each: abs(each - left))
            guesses = [door + step * 0.7 for step in (-1 - 0.3j, 1 + 0.3j, 0.3 - 1j, -0.3 + 1j)]

        def region(guess: complex) -> list[tuple[float, complex]]:
            near = takewhile(lambda each: each[0] < 2 * _FIRST_GAP, self._outwards(guess, 1.3))
            return [(far, at) for far, at in near if 0 < at.real < size.real and 0 < at.imag < size.imag]

        regions = [region(each) for each in ([entrance] if entrance else guesses)]
        places = next(each for each in regions if 2 * len(each) >= max(map(len, regions)))
        roomy = [(far, at) for far, at in places if self._has_room(at, _ROOMY)] or places or [(0, left)]
        first, party = (0, entrance) if entrance else roomy[0]
        gap: float = _FIRST_GAP + _THROUGH_A_DOOR * bool(doors or entrance)
        gap = first + (gap if entrance else min(gap, abs(size) / 2.5))
        foes = min(roomy, key=lambda each: abs(each[0] - gap) + abs(each[1] - size / 2) / 4)[1]
        return [made(PARTY_START, party, radius=2), made(FOES_START, foes, radius=2)]
