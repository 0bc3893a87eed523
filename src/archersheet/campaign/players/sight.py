"""Whom the players can see, and what of the ground. Nothing else decides that."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from archersheet.campaign.document import PARTY, Campaign, Combatant, Encounter, Seen, game_of
from archersheet.campaign.players.shown import Fog
from archersheet.core.base.memo import remembered
from archersheet.core.base.records import find
from archersheet.core.ground.ground import Ground
from archersheet.core.ground.pieces import Piece, Point
from archersheet.core.ground.shapes import FIXED, gap_to, middle
from archersheet.core.ground.vistas import EVERYWHERE, Vista
from archersheet.core.model.character import Character

_PATCHES = ("soft-cover", "hard-cover")
_ON_ITS_EDGE = 0.1  # yards; a wall along the edge of an unseen area is seen from outside
_GLANCES = 3  # on each leg of a walk
_MOST_VISTAS = 500  # past that the oldest are forgotten
_adds_to = remembered(Vista.adds_to)


class Sight:
    """What of an encounter the players can see."""

    def __init__(self, campaign: Campaign, encounter: Encounter[Character]) -> None:
        self._campaign, self._encounter = campaign, encounter
        self._pieces = encounter.pieces if encounter.uses_map else ()
        ground = Ground.of(self._pieces, game_of(campaign).rules) if self._pieces and encounter.fog else None
        self._walls = ground if ground and ground.hides else None

    def _has_arrived(self, who: Combatant[Character]) -> bool:
        return who.arrives <= max(1, self._encounter.round)

    @cached_property
    def _eyes(self) -> list[Combatant[Character]]:
        """The party's side. When all of it is down, the players still watch from where it fell."""
        dead = {each.id for each in self._campaign.people if each.dead}
        party = [
            each for each in self._encounter.combatants if each.side == PARTY and self._has_arrived(each)
        ]
        up = [each for each in party if not (each.out or each.id in dead or (each.body and each.body.dead))]
        return up or party

    def sees(self, place: complex) -> bool:
        walls = self._walls
        is_clear = walls is None or any(walls.sees(complex(*each.place), place) for each in self._eyes)
        return is_clear and not self._is_veiled(place)

    def sees_fighter(self, who: Combatant[Character]) -> bool:
        """A typed distance wins over the walls."""
        if who.hidden or not self._has_arrived(who):
            return False
        if not self._pieces or who.side == PARTY:
            return True
        place, is_typed = complex(*who.place), any(each.id in who.distances for each in self._eyes)
        return not self._is_veiled(place) if is_typed else self.sees(place)

    @cached_property
    def fighters(self) -> frozenset[str]:
        return frozenset(each.id for each in self._encounter.combatants if self.sees_fighter(each))

    @cached_property
    def _veils(self) -> list[Piece]:
        """The unseen areas that no hero has entered."""
        heroes, entered = [complex(*each.place) for each in self._eyes], self._encounter.seen.ids
        unseen = (each for each in self._pieces if each.sort.unseen and each.id not in entered)
        return [area for area in unseen if not any(map(area.holds, heroes))]

    def _is_veiled(self, place: complex, margin: float = 0) -> bool:
        return any(area.holds(place) and gap_to(area, place) >= margin for area in self._veils)

    @cached_property
    def _places(self) -> tuple[list[Point], list[Point]]:
        """Of the unseen, and of the seen."""
        everyone = self._encounter.combatants
        return (
            [each.place for each in everyone if each.id not in self.fighters],
            [each.place for each in everyone if each.id in self.fighters],
        )

    def _gives_away(self, centre: Point, radius: float) -> bool:
        """A patch of cover round no one but the unseen would show where they are."""
        holds = (any(math.dist(place, centre) <= radius for place in places) for places in self._places)
        return next(holds) and not next(holds)

    @cached_property
    def _vistas(self) -> list[Vista]:
        walls = self._walls
        return [walls.vista(complex(*each.place)) for each in self._eyes] if walls else [EVERYWHERE]

    @cached_property
    def _known(self) -> Sequence[Piece]:
        if self._walls is None:
            return self._encounter.pieces
        shown = self._walls.shown_in(self._vistas).union(self._encounter.seen.pieces)
        return [each for each in self._pieces if each.id in shown or each.kind in FIXED]

    @cached_property
    def _open_doors(self) -> set[str]:
        """As each was last seen, so that a door which is opened out of sight gives no one away."""
        then, found = set(self._encounter.seen.ids), set()
        for door in (each for each in self._pieces if each.state == "open" or each.id in then):
            is_in_sight = any(each.holds(middle(door)) for each in self._vistas)
            if door.sort.door and (door.state == "open" if is_in_sight else door.id in then):
                found.add(door.id)
        return found

    @property
    def fog(self) -> Fog | None:
        """It hides what `pieces` cannot leave out: the picture, and the rest of what is partly seen."""
        if not (self._walls or self._veils):
            return None
        veils = [replace(each, name="") for each in self._known if each.sort.unseen and each in self._veils]
        return Fog(self._vistas, self._encounter.seen.vistas, veils)

    @property
    def pieces(self) -> list[Piece]:
        return [
            _as_it_looks(each, is_open=each.id in self._open_doors)
            for each in self._known
            if not (each.sort.unseen or each.sort.private)
            and not (self._veils and each.kind not in FIXED and self._is_veiled(middle(each), _ON_ITS_EDGE))
            and not (each.kind in _PATCHES and each.radius and self._gives_away(each.points[0], each.radius))
        ]

    def memory(self, walks: Sequence[Sequence[complex]] = ()) -> Seen:
        """With what is seen now, and was on the heroes' walks. Nothing is kept while the GM prepares."""
        seen, vistas = self._encounter.seen, self._encounter.seen.vistas
        if not (self._pieces and (self._encounter.round or self._encounter.ended)):
            return seen
        legs = [leg for walk in walks for leg in pairwise(walk)]
        passed = [start + (end - start) * step / _GLANCES for start, end in legs for step in range(_GLANCES)]
        glances = (*self._vistas, *map(self._walls.vista, passed)) if self._walls else ()
        found = self._walls.shown_in(glances).difference(seen.pieces) if self._walls else ()
        for vista in glances:
            if _adds_to(vista, vistas):
                vistas = (*vistas, vista)[-_MOST_VISTAS:]
        veils = {each.id for each in self._veils if not any(map(each.holds, passed))}
        entered = {each.id for each in self._pieces if each.sort.unseen} - veils
        met = {each.id for each in self._encounter.combatants if each.id in seen.ids} | self.fighters
        return Seen(vistas, tuple(sorted(entered | met | self._open_doors)), (*seen.pieces, *sorted(found)))


def are_heroes(campaign: Campaign, ids: Collection[str], encounter_id: str = "") -> bool:
    """Whether what these do is the players' to know. In a fight, the GM may run a character against them."""
    heroes = {each.id for each in campaign.characters}
    if encounter := find(campaign.encounters, encounter_id):
        seen = Sight(campaign, encounter).fighters
        heroes -= {each.id for each in encounter.combatants if each.side != PARTY or each.id not in seen}
    return bool(ids) and heroes.issuperset(ids)


def _as_it_looks(piece: Piece, *, is_open: bool) -> Piece:
    """Its name is the GM's, a secret door is a wall, and a lock does not show."""
    if piece.sort.door and piece.state == "secret":
        return Piece(piece.id, "wall", piece.points)
    if piece.name or piece.sort.door:
        return replace(piece, name="", state="open" if is_open else "shut")
    return piece
