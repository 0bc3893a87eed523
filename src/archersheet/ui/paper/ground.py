"""An encounter's ground on paper, with a mark where each fighter stands."""

from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from archersheet.campaign.document import PARTY, Campaign, Encounter, someone
from archersheet.core.base.wording import counted
from archersheet.core.model.character import Character
from archersheet.ui.encounter.tokens import initials
from archersheet.ui.ground.painting import Scenery, labels_of, paint_ground, scale_yards
from archersheet.ui.paper import ink
from archersheet.ui.paper.blocks import Block, Strip, titled
from archersheet.ui.paper.ink import BLACK, WHITE, Mark, Type
from archersheet.ui.widgets.pictures import picture

_TALLEST, _TOKEN, _MARGIN = 330, 16, 28


def _tag(centre: QPointF, text: str, size: QSizeF, radius: float, *, is_black: bool = False) -> list[Mark]:
    box, style = QRectF(QPointF(), size), Type(8, bold=True, colour=WHITE if is_black else BLACK)
    box.moveCenter(centre)
    return [
        ink.box(box, BLACK if radius else "", BLACK if is_black else WHITE, radius),
        ink.words(centre.x(), centre.y() - 5, text, style, 0.5),
    ]


def ground_blocks(
    campaign: Campaign, path: Path, encounter: Encounter[Character], width: float
) -> list[Block]:
    """None for a fight on an empty plain. The party is round, and others are square."""
    scenery = Scenery(
        encounter.pieces, picture(path, encounter.background), encounter.background_yards
    ).in_play
    if not (encounter.uses_map and scenery.corners):
        return []
    fighters = [each for each in encounter.combatants if not each.out]
    xs, ys = zip(*scenery.corners, *(each.place for each in fighters), strict=True)
    across, down = max(max(xs) - min(xs), 16), max(max(ys) - min(ys), 10)
    scale = min((width - _MARGIN) / across, (_TALLEST - _MARGIN) / down)
    area = QRectF(0, 0, width, down * scale + _MARGIN)
    corner = area.center() - QPointF(min(xs) + max(xs), min(ys) + max(ys)) * scale / 2
    to_page = QTransform(scale, 0, 0, scale, corner.x(), corner.y())
    marks: list[Mark] = [
        lambda painter: paint_ground(painter, scenery, to_page, area),
        ink.box(area, radius=0),
    ]
    for place, text in labels_of(scenery.pieces):
        if area.contains(at := to_page.map(place)):
            marks += _tag(at, text, QSizeF(ink.width_of(text, Type(8, bold=True)) + 4, 11), 0)
    names = tuple(someone(campaign, each.id, encounter.id).title for each in fighters)
    for each, letters in zip(fighters, initials(names), strict=True):
        is_party = each.side == PARTY
        at, radius = to_page.map(QPointF(*each.place)), _TOKEN / 2 if is_party else 2
        marks += _tag(at, letters, QSizeF(_TOKEN, _TOKEN), radius, is_black=not is_party)
    length, below = scale_yards(scale), area.bottom() + 9
    marks += [
        ink.rule(QLineF(0, below, length * scale, below), BLACK, 2),
        ink.words(length * scale + 5, below - 7, counted(length, "yard"), ink.SMALL),
    ]
    return [titled("", width, [Strip(below + 4, marks)])]
