"""The kinds that are drawn piece by piece: walls and doors, trees, carts and the like."""

from cmath import rect, tau
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import pi, sin

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPolygonF, QTransform

from archersheet.core.ground.pieces import Piece
from archersheet.core.ground.shapes import Span, gap_to, middle
from archersheet.ui.ground.grains import at_least, scattered
from archersheet.ui.ground.looks import Easel, Look, luck, outline, spot

_ONE_TREE = 3.5  # the largest radius that is not a wood
_LOBES = 9
_BOARD = 0.33  # the width of one, and of a step
_THINNEST, _THICKEST = 2.5, 11  # a line, in pixels


def _width(easel: Easel, look: Look) -> float:
    return max(_THINNEST * easel.pixel, min(look.width, _THICKEST * easel.pixel))


def _walls(easel: Easel, look: Look, pieces: Sequence[Piece]) -> None:
    """Square ends make a room's corners, but would stand out of a curve."""
    edges = [edge for piece in pieces for edge in piece.edges]
    easel.use(edge=look.fill, pixels=_width(easel, look) / easel.pixel)
    easel.painter.save()  # with soft edges, the joints on either side of a secret door would show
    easel.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    easel.lines((start, end) for start, end in edges if start.real == end.real or start.imag == end.imag)
    easel.painter.restore()
    easel.cap(Qt.PenCapStyle.RoundCap)
    easel.lines((start, end) for start, end in edges if start.real != end.real and start.imag != end.imag)


def _window(easel: Easel, look: Look, piece: Piece) -> None:
    easel.use(look.fill, look.edge)
    for edge in piece.edges:
        easel.bar(*edge, _width(easel, look) + easel.pixel)


def _door(easel: Easel, look: Look, piece: Piece) -> None:
    """An open one stands ajar. The painter gives a locked or a secret one its word."""
    width = _width(easel, look) + 2 * easel.pixel
    for start, end in piece.edges:
        if piece.state == "open":
            easel.use(edge=look.fill, style=Qt.PenStyle.DotLine)
            easel.lines([(start, end)])
            easel.use(look.fill, look.edge)
            easel.bar(start, start + (end - start) * rect(1, -tau / 5), width / 2)
        else:
            easel.use(look.fill, look.edge)
            easel.bar(start, end, width)


def _lengths(easel: Easel, piece: Piece, length: float) -> Iterator[Span]:
    """Its line in equal parts, as far as they are in view."""
    near = easel.area.adjusted(-2 * length, -2 * length, 2 * length, 2 * length)
    for start, end in piece.edges:
        count = max(1, round(abs(end - start) / length))
        step = (end - start) / count
        places = (start + step * each for each in range(count))
        yield from ((at, at + step) for at in places if near.contains(at.real, at.imag))


def _stones(easel: Easel, look: Look, piece: Piece) -> None:
    width = max(look.width, 5 * easel.pixel)
    easel.use(look.fill, look.edge)
    for start, end in _lengths(easel, piece, width * 1.1):
        along = (end - start) / 2
        side = along / (abs(along) or 1) * 0.5j * width
        centre = start + along + side * (luck(start) - 0.5) * 0.4
        corners = ((1, 0.6), (0.65, 1), (-0.65, 1), (-1, 0.6))
        easel.polygon(centre + (along * x + side * y) * sign for sign in (1, -1) for x, y in corners)


def _posts(easel: Easel, look: Look, piece: Piece) -> None:
    width = _width(easel, look)
    easel.use(look.fill, look.fill)
    easel.lines(piece.edges)
    for start, end in _lengths(easel, piece, width * 2):
        easel.disc((start + end) / 2, width / 2)


@cache
def _leafy() -> QPolygonF:
    """The outline of a crown with a radius of one."""
    steps = _LOBES * 6
    reach = (0.82 + abs(sin(pi * n / 6)) * (0.13 + 0.09 * luck(n // 6)) for n in range(steps))
    return QPolygonF([spot(rect(each, tau * n / steps)) for n, each in enumerate(reach)])


def _crown(easel: Easel, look: Look, centre: complex, radius: float) -> None:
    """Its edge is filled under it, which is much quicker than a stroke."""
    for colour, size in ((look.edge, radius + 1.3 * easel.pixel), (look.fill, radius)):
        place = (
            QTransform.fromTranslate(centre.real, centre.imag).rotate(360 * luck(centre)).scale(size, size)
        )
        easel.use(colour)
        easel.painter.drawPolygon(place.map(_leafy()))
    easel.use(look.ink)
    easel.disc(centre - (0.16 + 0.18j) * radius, radius * 0.36)


def _bushes(easel: Easel, look: Look, piece: Piece) -> None:
    width = max(look.width, 6 * easel.pixel)
    for start, end in _lengths(easel, piece, width * 0.8):
        _crown(easel, look, (start + end) / 2, width * (0.55 + 0.15 * luck(start)))


def _trees(easel: Easel, look: Look, piece: Piece) -> None:
    if 0 < piece.radius <= _ONE_TREE:
        _crown(easel, look, piece.places[0], piece.radius)
        return
    path, pitch = outline(piece), at_least(2.8, 22 * easel.pixel)
    easel.use(look.edge)
    easel.painter.setOpacity(0.3)
    easel.painter.drawPath(path)
    easel.painter.setOpacity(1)
    area = path.boundingRect() & easel.area.adjusted(-pitch, -pitch, pitch, pitch)
    places = [each for each in scattered(area, pitch) if piece.holds(each)]
    for place in places:
        _crown(
            easel, look, place, min(pitch * (0.6 + 0.25 * luck(place)), gap_to(piece, place) + pitch * 0.4)
        )


def _rock(easel: Easel, look: Look, piece: Piece) -> None:
    centre = middle(piece)
    around = [
        rect(piece.radius * (0.9 + 0.2 * luck(centre, n)), tau * (n / 8 + luck(centre))) for n in range(8)
    ]
    around = around if piece.radius else [each - centre for each in piece.places]
    easel.use(look.fill, look.edge)
    easel.polygon(centre + each for each in around)
    easel.use(look.ink)
    easel.polygon(centre + each * 0.55 - abs(around[0]) * (0.12 + 0.14j) for each in around)


def _sides(piece: Piece) -> tuple[complex, complex, complex]:
    """A corner, and the two sides that leave it."""
    if piece.radius:
        return piece.places[0] - piece.radius * (1 + 1j), 2 * piece.radius, 2j * piece.radius
    corner, second, *_, last = piece.places
    return corner, second - corner, last - corner


def _ruled(easel: Easel, look: Look, piece: Piece, along: complex, across: complex) -> None:
    path, corner = outline(piece), _sides(piece)[0]
    count = min(int(abs(across) / max(_BOARD, 4 * easel.pixel)), 200)
    easel.use(look.fill, look.edge, 1.3)
    easel.painter.drawPath(path)
    easel.painter.save()
    easel.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
    easel.use(edge=look.ink)
    easel.lines((corner + across * n / count, corner + across * n / count + along) for n in range(1, count))
    easel.painter.restore()


def _boards(easel: Easel, look: Look, piece: Piece) -> None:
    across, along = sorted(_sides(piece)[1:], key=abs)
    _ruled(easel, look, piece, along, across)


def _steps(easel: Easel, look: Look, piece: Piece) -> None:
    """Across its longer side or, if it is square, its first."""
    first, second = _sides(piece)[1:]
    along, across = (first, second) if abs(second) > abs(first) + 0.1 else (second, first)
    _ruled(easel, look, piece, along, across)


def _cart(easel: Easel, look: Look, piece: Piece) -> None:
    corner, *sides = _sides(piece)
    across, along = sorted(sides, key=abs)
    easel.use(look.edge)
    for side, inward in ((corner - across * 0.08, across), (corner + across * 1.08, -across)):
        easel.bar(side + along * 0.28, side + along * 0.68, abs(across) * 0.16)
        shaft = side + along + inward * 0.3
        easel.bar(shaft, shaft + along * 0.5 + inward * 0.08, abs(across) * 0.06)
    _boards(easel, look, piece)


def _ring(easel: Easel, look: Look, piece: Piece) -> None:
    easel.use(edge=look.edge, pixels=1.5, style=Qt.PenStyle.DashLine)
    easel.painter.drawPath(outline(piece))


_FIGURES: dict[str, Callable[[Easel, Look, Piece], None]] = {
    "window": _window,
    "door": _door,
    "stones": _stones,
    "posts": _posts,
    "bushes": _bushes,
    "trees": _trees,
    "rock": _rock,
    "boards": _boards,
    "steps": _steps,
    "cart": _cart,
    "ring": _ring,
}


def draw_figures(easel: Easel, look: Look, pieces: Sequence[Piece]) -> None:
    if look.figure == "wall":  # all at once, since there may be thousands
        _walls(easel, look, pieces)
    else:
        for piece in pieces:
            _FIGURES[look.figure](easel, look, piece)
