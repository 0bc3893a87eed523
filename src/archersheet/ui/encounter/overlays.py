"""What the map draws around whoever acts: its paces and ranges, and its arrows."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt

from archersheet.campaign.players.shown import Fog, Token
from archersheet.core.base.wording import in_yards, yards
from archersheet.core.combat import moving, referee, steering
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.combat.volley import Volley
from archersheet.core.ground.vistas import Vista
from archersheet.core.model.character import Character
from archersheet.ui.encounter.tokens import Labels, View, around
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter

# A ring's label goes at the first of these that is in view and clear, away from the line of fire if it can.
_LABEL_ANGLES = (-1.3, 1.3, -0.8, 0.8, -2.2, 2.2, -0.4, 0.4, 2.8, 0)


class Flight(NamedTuple):
    target: str
    caption: str


class Ring(NamedTuple):
    """A range band, or how far a pace reaches."""

    name: str
    yards: float
    is_pace: bool = False


def rings_of(fight: Fight[Character], acting: str, volley: Volley | None) -> list[Ring]:
    """Every pace that it still has time for, and its weapon's ranges."""
    rings = [Ring(band.id, band.limit) for band in volley.bands] if volley else []
    who = fight.by_id.get(acting)
    if who is None or not who.standing or "move" in who.stats.barred:
        return rings
    paces = [
        pace
        for pace in who.stats.paces
        if pace.yards > who.moved and not fight.combat.move_objection(who, pace)
    ]
    return [Ring(pace.name, pace.yards - who.moved, is_pace=True) for pace in paces] + rings


class Preview(NamedTuple):
    """What would come of letting go of a dragged token."""

    way: Sequence[complex]
    words: str
    is_barred: bool = False
    vista: Vista | None = None


def preview_of(
    fight: Fight[Character], who: Fighter[Character], place: complex, fog: Fog | None, *, pays: bool
) -> Preview:
    """With the players' `fog`, it tells nothing of a way that they have not seen."""
    move = steering.move_to(fight, who, place)
    way = move.route.points if move.route else (who.place, place)
    along = (start + (end - start) * step / 16 for start, end in pairwise(way) for step in range(17))
    if fog and not all(map(fog.shows, along)):
        return Preview((who.place, place), "into the unknown")
    vista = fight.ground.vista(move.to) if fight.ground.hides and not fog else None
    if pays and (objection := next(iter(referee.objections(fight, who, move)), "")):
        return Preview(way, objection, True, vista)
    words = in_yards(round(move.yards, 1))
    if pays:
        meets = any(
            abs(each.place - move.to) <= fight.reach for each in fight.enemies[who.side] if not each.hidden
        )
        words += f", {who.pace_for(who.moved + move.yards).name}"
        words += "" if moving.leaves_time(fight, who, move, in_contact=meets) else "; no attack after it"
        words += "; a free blow" if moving.breaks_off(fight, who, move) else ""
    return Preview(way, words, False, vista)


def draw_way(painter: Painter, view: View, way: Sequence[complex], colour: str) -> None:
    painter.stroke(colour, 2, Qt.PenStyle.DashLine)
    painter.drawPolyline([view.spot((each.real, each.imag)) for each in way])


def draw_rings(painter: Painter, view: View, centre: QPointF, rings: Sequence[Ring], labels: Labels) -> None:
    for ring in rings:
        reach = ring.yards * view.scale
        if not view.token_radius < reach < 4 * max(view.size.toTuple()):
            continue
        if ring.is_pace:
            painter.stroke(theme.colours.good, 1, Qt.PenStyle.DashLine)
        else:
            painter.stroke(theme.colours.base)
        painter.drawEllipse(centre, reach, reach)
        spots = (centre + QPointF(math.cos(each), math.sin(each)) * reach for each in _LABEL_ANGLES)
        labels.put(painter, f"{ring.name}, {yards(round(ring.yards, 1))}", spots)


def draw_flights(
    painter: Painter, view: View, shooter: QPointF, flights: Sequence[Flight], tokens: Mapping[str, Token]
) -> None:
    """Under the tokens, so that a shot does not strike out those whom it passes."""
    colours, radius = theme.colours, view.token_radius
    painter.stroke(colours.ink, 2)
    painter.drawEllipse(shooter, radius * 1.3 + 3, radius * 1.3 + 3)
    for target in {flight.target for flight in flights} & tokens.keys():
        end = view.spot(tokens[target].place)
        gap = math.dist(shooter.toTuple(), end.toTuple()) or 1
        painter.arrow(shooter + (end - shooter) * (radius / gap), end, colours.ink, radius + 2)


def draw_chances(
    painter: Painter,
    view: View,
    shooter: QPointF,
    flights: Sequence[Flight],
    tokens: Mapping[str, Token],
    labels: Labels,
) -> None:
    radius = view.token_radius
    captions: dict[str, list[str]] = {}
    for flight in (flight for flight in flights if flight.target in tokens):
        captions.setdefault(flight.target, []).append(flight.caption)
    for target, texts in captions.items():
        end = view.spot(tokens[target].place)
        gap = math.dist(shooter.toTuple(), end.toTuple())
        if gap < 4 * radius:  # in melee there is no room, and the panel has the chance
            continue
        text = " ".join(texts)
        along = [shooter + (end - shooter) * (share / 10) for share in (6, 5, 7, 4, 8, 3)]
        labels.put(painter, text, along + around(end, radius, painter.width_of(text, 10)), bold=True)
