"""The map's ground, grid and tokens. They are drawn once, and kept until they change."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPixmap

from archersheet.campaign.document import PARTY, Point
from archersheet.campaign.table import Table
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.theme import px

_GRID_YARDS = (1, 5, 10, 50, 100, 500, 1000, 5000)


class Token(NamedTuple):
    name: str
    place: Point
    side: str
    dead: bool
    unseen: bool


def tokens_of(fight: Table, *, for_players: bool) -> dict[str, Token]:
    found = {}
    for each in fight.combatants.values():
        unseen = not fight.is_seen(each)
        if not (for_players and unseen):
            body = each.body or fight.body(each.id)
            found[each.id] = Token(body.name, each.place, each.side, body.dead, unseen)
    return found


class View(NamedTuple):
    centre: Point
    scale: float  # pixels to the yard
    size: QSize

    def spot(self, place: Point) -> QPointF:
        return QPointF(
            self.size.width() / 2 + (place[0] - self.centre[0]) * self.scale,
            self.size.height() / 2 + (place[1] - self.centre[1]) * self.scale,
        )

    def place(self, spot: QPointF) -> Point:
        return self.centre[0] + (spot.x() - self.size.width() / 2) / self.scale, self.centre[1] + (
            spot.y() - self.size.height() / 2
        ) / self.scale

    @property
    def token_radius(self) -> float:
        return max(px(4), min(self.scale * 1.6, px(15)))


def background_corners(picture: QPixmap, width: float) -> list[Point]:
    """The picture is centred on the place where foes are first put."""
    height = width * picture.height() / picture.width()
    return [(10 - width / 2, -height / 2), (10 + width / 2, height / 2)]


def fitted(places: list[Point], size: QSize) -> View:
    xs, ys = zip(*places or [(0.0, 0.0)], strict=True)
    scale = min(
        (size.width() - px(64)) / max(max(xs) - min(xs), 16),
        (size.height() - px(64)) / max(max(ys) - min(ys), 16),
    )
    return View(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), max(scale, 0.01), size)


def _initials(name: str) -> str:
    words = name.split() or ["?"]
    if len(words) > 1 and words[-1].isdecimal():
        return "".join(word[0] for word in words[:-1][:2]) + words[-1]
    return words[0][:2]


def draw_ground(painter: Painter, view: View, picture: QPixmap, picture_yards: float) -> None:
    colours, area = theme.colours, QRectF(0, 0, view.size.width(), view.size.height())
    painter.bar(area, colours.card, 0)
    if not picture.isNull():
        first, second = map(view.spot, background_corners(picture, picture_yards))
        painter.setRenderHint(Painter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(QRectF(first, second), picture, QRectF(picture.rect()))
    step = next((each for each in _GRID_YARDS if each * view.scale > px(24)), _GRID_YARDS[-1])
    left, top = view.place(area.topLeft())
    corner, pitch = (
        view.spot((math.floor(left / step) * step, math.floor(top / step) * step)),
        step * view.scale,
    )
    painter.stroke(colours.line, 0.5)
    for line in range(int(max(area.width(), area.height()) / pitch) + 2):
        x, y = corner.x() + line * pitch, corner.y() + line * pitch
        painter.drawLine(QPointF(x, 0), QPointF(x, area.height()))
        painter.drawLine(QPointF(0, y), QPointF(area.width(), y))
    painter.caption(QPointF(px(44), area.height() - px(12)), f"grid {step} yd")


def draw_token(painter: Painter, view: View, token: Token, colour: str) -> None:
    """The party is round and everyone else square; the unseen are hollow, and the dead a cross."""
    spot, radius = view.spot(token.place), view.token_radius
    if token.dead:
        painter.cross(spot, radius * 0.55, theme.colours.base)
        return
    if token.unseen:
        painter.stroke(colour, 1.5, Qt.PenStyle.DashLine)
    else:
        painter.paint(colour)
    box, corner = (
        QRectF(spot.x() - radius, spot.y() - radius, 2 * radius, 2 * radius),
        radius if token.side == PARTY else 3,
    )
    painter.drawRoundedRect(box, corner, corner)
    if radius >= px(8):
        ink = theme.colours.ink if token.unseen else theme.colours.on_accent
        painter.write(
            box.adjusted(-6, 0, 6, 0),
            _initials(token.name),
            ink,
            11 if radius > px(12) else 9,
            CENTRE,
            bold=radius > px(12),
        )


def draw_tokens(painter: Painter, view: View, tokens: dict[str, Token]) -> None:
    series = theme.colours.series
    others = list(dict.fromkeys(token.side for token in tokens.values() if token.side != PARTY))
    for token in sorted(tokens.values(), key=lambda token: not token.dead):
        draw_token(
            painter,
            view,
            token,
            series[0] if token.side == PARTY else series[2 + others.index(token.side) % (len(series) - 2)],
        )
