"""Whom the players can see, and what of the ground. Nothing else decides that."""

import math
from collections.abc import Collection
from functools import cached_property

from msgspec.structs import replace

from archersheet.campaign.document import PARTY, Campaign, Encounter
from archersheet.core.base.records import find
from archersheet.core.ground.pieces import Piece, Point
from archersheet.core.ground.shapes import FIXED, gap_to, middle
from archersheet.core.model.character import Character

_PATCHES = ("soft-cover", "hard-cover")
_ON_ITS_EDGE = 0.1  # yards; a wall along the edge of an unseen area is seen from outside


class Sight:
    """What of an encounter the players can see."""

    def __init__(self, encounter: Encounter[Character]) -> None:
        self._encounter = encounter

    @cached_property
    def fighters(self) -> frozenset[str]:
        now = max(1, self._encounter.round)
        return frozenset(
            each.id
            for each in self._encounter.combatants
            if each.arrives <= now and not each.hidden and not self._is_veiled(complex(*each.place))
        )

    @cached_property
    def _veils(self) -> list[Piece]:
        """The unseen areas that have no hero in them."""
        heroes = [complex(*each.place) for each in self._encounter.combatants if each.side == PARTY]
        unseen = (each for each in self._encounter.pieces if each.sort.unseen and self._encounter.uses_map)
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

    @property
    def pieces(self) -> list[Piece]:
        return [
            _as_it_looks(each)
            for each in self._encounter.pieces
            if not (each.sort.unseen or each.sort.private)
            and not (self._veils and each.kind not in FIXED and self._is_veiled(middle(each), _ON_ITS_EDGE))
            and not (each.kind in _PATCHES and each.radius and self._gives_away(each.points[0], each.radius))
        ]


def are_heroes(campaign: Campaign, ids: Collection[str], encounter_id: str = "") -> bool:
    """Whether what these do is the players' to know. In a fight, the GM may run a character against them."""
    heroes = {each.id for each in campaign.characters}
    if encounter := find(campaign.encounters, encounter_id):
        seen = Sight(encounter).fighters
        heroes -= {each.id for each in encounter.combatants if each.side != PARTY or each.id not in seen}
    return bool(ids) and heroes.issuperset(ids)


def _as_it_looks(piece: Piece) -> Piece:
    """Its name is the GM's, a secret door is a wall, and a lock does not show."""
    if piece.sort.door and piece.state == "secret":
        return Piece(piece.id, "wall", piece.points)
    if piece.name or piece.state == "locked":
        return replace(piece, name="", state="shut" if piece.state == "locked" else piece.state)
    return piece
