"""The one painter of grounds. It draws the pieces that it is given, so a view that hides some gives fewer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QTransform

from archersheet.core.ground.pieces import Piece, Point
from archersheet.core.ground.placing import STARTS
from archersheet.core.ground.shapes import corners_of, middle
from archersheet.ui.ground.figures import draw_figures
from archersheet.ui.ground.grains import strokes
from archersheet.ui.ground.looks import Easel, Look, looks, outline, spot

_SCALE_YARDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)
_OVERHANG = 3  # yards by which a crown or a cart's shafts may pass its piece
_HALO = ("#ffffff", "#ffffff")


class Scenery(NamedTuple):
    """All that is still on a map."""

    pieces: Sequence[Piece]
    picture: QPixmap  # null if there is none
    picture_yards: float

    def looks_like(self, other: Scenery) -> bool:
        mine, theirs = ((each.pieces, each.picture.cacheKey(), each.picture_yards) for each in (self, other))
        return mine == theirs

    @property
    def in_play(self) -> Scenery:
        """Without the starting places, which would only lie under the tokens."""
        return self._replace(pieces=[each for each in self.pieces if each.kind not in STARTS])

    @property
    def frame(self) -> list[Point]:
        """The picture fills an imported map, or else is centred on where foes are first put."""
        if plan := corners_of(each for each in self.pieces if each.kind == "plan"):
            return plan
        if self.picture.isNull():
            return []
        width = self.picture_yards
        height = width * self.picture.height() / self.picture.width()
        return [(10 - width / 2, -height / 2), (10 + width / 2, height / 2)]

    @property
    def corners(self) -> list[Point]:
        endless = {look.id for look in looks() if look.runs_on}
        bounded = [each for each in self.pieces if each.kind not in endless]
        return self.frame + corners_of(bounded or self.pieces)


def _in_view(pieces: Sequence[Piece], area: QRectF) -> dict[str, list[Piece]]:
    found = defaultdict(list)
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    for each in pieces:
        (xs, ys), more = zip(*each.points, strict=True), each.radius + _OVERHANG
        if (
            min(xs) - more < right
            and max(xs) + more > left
            and min(ys) - more < bottom
            and max(ys) + more > top
        ):
            found[each.kind].append(each)
    return found


def _fill(easel: Easel, look: Look, paths: Sequence[QPainterPath]) -> None:
    """Every edge goes under every filling, so that two roads or two ponds run into one."""
    painter = easel.painter
    if look.fill[0]:
        easel.use(edge=look.edge, pixels=4)
    else:
        easel.use(edge=look.edge, style=Qt.PenStyle.DashLine)
    for path in paths:
        painter.drawPath(path)
    for path in paths:
        easel.use(look.fill, look.fill)
        painter.drawPath(path)
        if look.grain:
            painter.save()
            painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
            easel.use(edge=look.ink)
            easel.lines(strokes(look.grain, path.boundingRect() & easel.area, easel.pixel))
            painter.restore()


def _trace(easel: Easel, look: Look, pieces: Sequence[Piece]) -> None:
    """A picture shows the thing itself, so it needs only a thin line, which shows on light and dark."""
    for colour, pixels, opacity in ((_HALO, 3, 0.4), ((look.edge[0] or look.fill[0],) * 2, 1, 0.8)):
        easel.painter.setOpacity(opacity)
        easel.use(edge=colour, pixels=pixels)
        easel.cap(Qt.PenCapStyle.FlatCap)  # or every joint would show, a secret door's too
        if pieces[0].sort.shape == "line":
            easel.lines(edge for piece in pieces for edge in piece.edges)
        else:
            for piece in pieces:
                easel.painter.drawPath(outline(piece))
    easel.painter.setOpacity(1)


def paint_ground(
    painter: QPainter, scenery: Scenery, to_device: QTransform, area: QRectF, *, is_dark: bool = False
) -> None:
    """`to_device` turns yards into the painter's own units, in which `area` is the part to fill."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
    painter.setTransform(to_device, True)
    easel = Easel(painter, to_device.inverted()[0].mapRect(area), 1 / to_device.m11(), is_dark)
    by_kind, has_picture = _in_view(scenery.pieces, easel.area), not scenery.picture.isNull()
    is_indoors = has_picture or any(each.kind in ("bedrock", "plan") for each in scenery.pieces)
    backdrop = next(each for each in looks() if each.id == ("bedrock" if is_indoors else "grass"))
    everywhere = QPainterPath()
    everywhere.addRect(easel.area + QMarginsF(1, 1, 1, 1))
    _fill(easel, backdrop, [everywhere])
    if has_picture:
        frame = QRectF(*(QPointF(*each) for each in scenery.frame))
        painter.drawPixmap(frame, scenery.picture, QRectF(scenery.picture.rect()))
    for look in looks():
        pieces = by_kind.get(look.id)
        if not pieces or look.backdrop or (has_picture and look.id == "plan"):
            continue
        if has_picture and not (look.labelled or look.figure in ("door", "window")):
            _trace(easel, look, pieces)
        elif look.figure:
            draw_figures(easel, look, pieces)
        else:
            _fill(easel, look, [outline(each) for each in pieces])
    painter.restore()


def scale_yards(scale: float) -> int:
    """The length of a scale bar, where a yard has so many pixels."""
    return next((each for each in _SCALE_YARDS if each * scale > 48), _SCALE_YARDS[-1])


def labels_of(pieces: Sequence[Piece]) -> Iterator[tuple[QPointF, str]]:
    """The words that go on a map, and where in yards. Other names are left to tooltips."""
    labelled = {look.id for look in looks() if look.labelled}
    for each in pieces:
        if each.state in ("locked", "secret"):
            yield spot(middle(each)), each.state
        elif each.kind in labelled:
            yield QPointF(middle(each).real, corners_of([each])[0][1]), each.name or each.title.lower()
        elif each.kind == "note":
            yield spot(middle(each)), each.name
