"""Giving an encounter a ground: ready or imported, with its fighters at their starting places."""

from collections.abc import Sequence
from functools import cache

from archersheet.campaign.document import PARTY, Campaign, Seen
from archersheet.campaign.fight.table import Table
from archersheet.core.base.records import Record
from archersheet.core.base.resources import table as shipped
from archersheet.core.ground.pieces import Piece, Pieces, Point
from archersheet.core.ground.placing import FOES_START, PARTY_START, Placing
from archersheet.core.ground.shapes import middle


class ReadyGround(Record, frozen=True):
    """A row of resources/grounds.json, which tools/make_grounds.py builds."""

    id: str
    name: str
    pieces: Pieces


@cache
def ready_grounds() -> dict[str, ReadyGround]:
    return {each.id: each for each in shipped("grounds.json", tuple[ReadyGround, ...])}


def start_of(pieces: Sequence[Piece], side: str) -> complex | None:
    """Any side but the party starts where the foes do."""
    kind = PARTY_START if side == PARTY else FOES_START
    return next((middle(each) for each in reversed(pieces) if each.kind == kind), None)


def places_around(table: Table, start: complex, count: int, taken: Sequence[Point]) -> list[Point]:
    placing = Placing(table.encounter.pieces, table.game.rules)
    return [(at.real, at.imag) for at in placing.around(start, count, [complex(*each) for each in taken])]


def _go_to_starts(table: Table) -> None:
    """A side that has no starting place stays where it is."""
    taken = list[Point]()
    for side in dict.fromkeys(each.side for each in table.combatants.values()):
        if (start := start_of(table.encounter.pieces, side)) is not None:
            ids = [each.id for each in table.combatants.values() if each.side == side]
            for each, place in zip(ids, places_around(table, start, len(ids), taken), strict=True):
                table.change(each, place=place, came_from=None, distances={})
                taken.append(place)


def at_their_starts(campaign: Campaign, encounter_id: str) -> Campaign:
    table = Table(campaign, encounter_id)
    _go_to_starts(table)
    return table.done()


def on_ground(campaign: Campaign, encounter_id: str, pieces: Sequence[Piece], picture: str = "") -> Campaign:
    """In place of the ground and the picture that it had."""
    table = Table(campaign, encounter_id)
    table.set(pieces=tuple(pieces), background=picture, uses_map=True, seen=Seen())
    _go_to_starts(table)
    return table.done()


def on_ready_ground(campaign: Campaign, encounter_id: str, ground_id: str) -> Campaign:
    return on_ground(campaign, encounter_id, ready_grounds()[ground_id].pieces)
