"""The map's ground, grid and tokens. They are drawn once, and kept until they change."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QRegion, QTransform

from archersheet.campaign.document import PARTY, Point
from archersheet.campaign.players.shown import Token
from archersheet.core.base.wording import calling_name, counted
from archersheet.core.combat.fighter import BYSTANDERS
from archersheet.ui.ground.painting import Scenery, labels_of, paint_ground, scale_yards
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.theme import px

_LETTERED = 8  # the least radius at which a token has words


class View(NamedTuple):
    """Which part of the map is in sight, and how large."""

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
    def to_device(self) -> QTransform:
        corner = self.spot((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, corner.x(), corner.y())

    @property
    def token_radius(self) -> float:
        return max(px(5), min(self.scale * 1.1, max(px(11), self.scale * 0.75), px(22)))


def fitted(places: list[Point], size: QSize) -> View:
    xs, ys = zip(*places or [(0.0, 0.0)], strict=True)
    margin = min(px(84), size.height() // 5)
    scale = min(
        (size.width() - margin) / max(max(xs) - min(xs), 16),
        (size.height() - margin) / max(max(ys) - min(ys), 16),
    )
    return View(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), max(scale, 0.01), size)


class Labels:
    """Puts words on a map, each at the first of its places where it is in view and covers nothing."""

    def __init__(self, view: View, taken: QRegion | None = None) -> None:
        self._area, self.taken = QRect(QPoint(), view.size), taken or QRegion()

    def keep_clear(self, centre: QPointF, radius: float) -> None:
        self.taken = self.taken.united(
            QRectF(-radius, -radius, 2 * radius, 2.3 * radius).translated(centre).toRect()
        )

    def put(self, painter: Painter, text: str, centres: Iterable[QPointF], *, bold: bool = False) -> None:
        box = QRect(0, 0, painter.width_of(text, 10, bold=bold) + 6, px(14))
        for centre in centres:
            box.moveCenter(centre.toPoint())
            if self._area.contains(box) and not self.taken.intersects(box):
                self.taken = self.taken.united(box)
                painter.caption(centre, text, bold=bold)
                return


def draw_ground(painter: Painter, view: View, scenery: Scenery) -> QRegion:
    """Gives the room that its words take."""
    area, labels = QRectF(0, 0, view.size.width(), view.size.height()), Labels(view)
    paint_ground(painter, scenery, view.to_device, area, is_dark=theme.colours is theme.DARK)
    for place, text in labels_of(scenery.pieces):
        labels.put(painter, text, [view.to_device.map(place)])
    return labels.taken


def draw_scale(painter: Painter, view: View, labels: Labels) -> None:
    length = scale_yards(view.scale)
    bar = QRectF(px(10), px(34), length * view.scale, px(4))
    painter.plate(bar, theme.colours.card, theme.colours.muted, 0)
    labels.put(painter, counted(length, "yard"), [bar.center() + QPointF(0, px(11))])


def _spellings(name: str) -> Iterator[str]:
    """The letters that a token might have, best first."""
    first, words = calling_name(name), name.split() or ["?"]
    rest = words[words.index(first) + 1 :]
    if rest and rest[-1].isdecimal():
        number, rest = rest[-1], rest[:-1]
        yield "".join(word[0].upper() for word in [first, *rest][: 3 - len(number[:2])]) + number
    else:
        number = ""
        yield first[:2].title()
    yield from (first[0].upper() + letter + number for letter in [*(word[0] for word in rest), *first[1:]])
    yield from (f"{first[0].upper()}{each}" for each in count(1))


@lru_cache(16)
def initials(names: tuple[str, ...]) -> list[str]:
    """No two are the same."""
    found: dict[str, None] = {}
    for name in names:
        found[next(each for each in _spellings(name) if each not in found)] = None
    return list(found)


def draw_token(painter: Painter, view: View, token: Token, letters: str, colour: str) -> None:
    look = token._replace(name=letters, place=(0, 0), state="", fighting=(), came_from=None)
    stamp = _stamp(
        look, round(view.token_radius), colour, painter.device().devicePixelRatioF(), theme.colours
    )
    half = stamp.deviceIndependentSize().width() // 2
    painter.drawImage(view.spot(token.place).toPoint() - QPoint(int(half), int(half)), stamp)


@lru_cache(1024)
def _stamp(token: Token, radius: int, colour: str, ratio: float, colours: object) -> QImage:
    """One token that changes has them all drawn again, so each look is kept."""
    half = radius + max(8, radius // 2)
    stamp = QImage(QSize(2 * half, 2 * half) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with Painter(stamp) as painter:
        _draw_face(painter, QPointF(half, half), radius, token, colour)
    return stamp


def _draw_face(painter: Painter, spot: QPointF, radius: float, token: Token, colour: str) -> None:
    """The party is round and others square. The unseen and the gone are hollow, and the dead a cross."""
    colours = theme.colours
    if token.gone == "dead":
        painter.cross(spot, radius * 0.5, colours.base)
        return
    box = QRectF(spot.x() - radius, spot.y() - radius, 2 * radius, 2 * radius)
    corner, is_hollow = radius if token.side == PARTY else radius / 4, token.unseen or token.gone
    if is_hollow:
        painter.plate(box, colours.card, colours.base if token.gone else colour, corner, dashed=True)
    else:
        painter.plate(box, colour, colours.card, corner)
    if radius >= px(_LETTERED):
        ink, size = (
            colours.muted if token.gone else colours.ink if token.unseen else colours.on_accent,
            radius / px(100) * 72,
        )
        painter.write(box.adjusted(-8, 0, 8, 0), token.name, ink, max(8, round(size)), CENTRE, bold=True)
    if token.wounds and not token.gone:
        bar = QRectF(box.left(), box.bottom() + 1, box.width(), max(3, radius / 5))
        painter.wound_bar(bar, *token.wounds, colour)


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    series = theme.colours.series
    others = [side for side in dict.fromkeys(sides) if side != PARTY]
    others.sort(key=lambda side: side == BYSTANDERS)  # so that they never take the foes' colour
    return {PARTY: series[0]} | {
        side: series[2 + place % (len(series) - 2)] for place, side in enumerate(others)
    }


def draw_tokens(painter: Painter, view: View, tokens: Mapping[str, Token], labels: Labels) -> None:
    colours, radius = side_colours(token.side for token in tokens.values()), view.token_radius
    for token in tokens.values():
        if token.came_from and not token.gone:
            painter.stroke(theme.colours.base, 0.6, Qt.PenStyle.DashLine)
            painter.drawLine(view.spot(token.came_from), view.spot(token.place))
        painter.stroke(theme.colours.muted, max(2.5, radius / 5))
        for other in token.fighting:
            painter.drawLine(view.spot(token.place), view.spot(other))
    lettered = zip(tokens.values(), initials(tuple(each.name for each in tokens.values())), strict=True)
    for token, letters in sorted(lettered, key=lambda each: not each[0].gone):
        draw_token(painter, view, token, letters, colours[token.side])
        labels.keep_clear(view.spot(token.place), radius)
    for token in tokens.values() if radius >= px(_LETTERED) else ():
        if token.state and token.gone != "dead":  # with no room for it, the roster has it
            width = painter.width_of(token.state, 10)
            labels.put(painter, token.state, around(view.spot(token.place), radius, width))


def around(spot: QPointF, radius: float, width: float) -> list[QPointF]:
    """Where a label may go beside a token."""
    aside, above = radius + width / 2 + 6, radius + px(9)
    return [
        spot + QPointF(*each) for each in ((0, -above), (0, above + radius * 0.3), (aside, 0), (-aside, 0))
    ]


def look_alike(view: View, these: Mapping[str, Token], those: Mapping[str, Token]) -> bool:
    """Small tokens do not show their states."""
    if view.token_radius >= px(_LETTERED) or these.keys() != those.keys():
        return these == those
    return all(
        each == those[key] or each._replace(state=those[key].state) == those[key]
        for key, each in these.items()
    )
