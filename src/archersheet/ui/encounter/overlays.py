"""What the map draws around whoever acts: its paces and ranges, and its arrows."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QRegion

from archersheet.campaign.players.shown import Token
from archersheet.core.base.wording import yards
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.volley import Volley
from archersheet.core.model.character import Character
from archersheet.ui.encounter.tokens import View
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter
from archersheet.ui.widgets.theme import px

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


def draw_rings(painter: Painter, view: View, centre: QPointF, rings: Sequence[Ring], taken: QRegion) -> None:
    inside, colours = (
        QRectF(0, 0, view.size.width(), view.size.height()).adjusted(2, 2, -2, -px(22)),
        theme.colours,
    )
    labels: list[QRectF] = []
    for place, ring in enumerate(rings):
        reach = ring.yards * view.scale
        if not view.token_radius < reach < 4 * max(inside.width(), inside.height()):
            continue
        painter.stroke(
            colours.good if ring.is_pace else colours.accent,
            1,
            Qt.PenStyle.DashLine if ring.is_pace else Qt.PenStyle.SolidLine,
        )
        if ring.is_pace and not any(each.is_pace for each in rings[:place]):
            tint = QColor(colours.good)
            tint.setAlpha(24)
            painter.setBrush(tint)
        painter.drawEllipse(centre, reach, reach)
        text = f"{ring.name}, {yards(round(ring.yards, 1))}"
        box = QRectF(0, 0, painter.width_of(text, 10) + 6, px(14))
        for angle in _LABEL_ANGLES if reach > px(26) else ():
            box.moveCenter(centre + QPointF(math.cos(angle), math.sin(angle)) * reach)
            is_clear = not (taken.intersects(box.toRect()) or any(map(box.intersects, labels)))
            if inside.contains(box) and is_clear:
                labels.append(QRectF(box))
                painter.caption(box.center(), text)
                break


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
    painter: Painter, view: View, shooter: QPointF, flights: Sequence[Flight], tokens: Mapping[str, Token]
) -> None:
    radius = view.token_radius
    captions: dict[str, list[str]] = {}
    for flight in (flight for flight in flights if flight.target in tokens):
        captions.setdefault(flight.target, []).append(flight.caption)
    for place, (target, texts) in enumerate(captions.items()):
        end = view.spot(tokens[target].place)
        gap = math.dist(shooter.toTuple(), end.toTuple())
        if gap < 4 * radius:  # in melee there is no room, and the panel has the chance
            continue
        text = " ".join(texts)
        is_long = gap > painter.width_of(text, 10) * 1.5 + 2 * radius
        beside = end + QPointF(0, radius + px(9))
        painter.caption(
            shooter + (end - shooter) * (0.6 - 0.1 * (place % 3)) if is_long else beside, text, bold=True
        )
