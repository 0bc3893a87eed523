"""One roll drawn as an arrow: the shaft is what is left, and what the penalties took lies hatched."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from archersheet.core.base.wording import number
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.arrow_labels import Words, flowed, in_a_row, line_height, small_print, width_of
from archersheet.ui.widgets.arrow_parts import Part, Reach, Scale
from archersheet.ui.widgets.painting import CENTRE, Painter

_INKS = {
    "base": "muted",
    "bonus": "good",
    "penalty": "bad",
    "mark": "ink",
    "harder": "bad",
    "easier": "good",
}
_ABOVE = ("base", "bonus")


@lru_cache(256)
def _hatching(width: int, height: float, pitch: float, slope: int) -> list[QLineF]:
    """Strokes over a box whose top left is at 0, 0. The outermost reach past its sides."""
    starts = (pitch * step - height for step in range(int((width + height) / pitch) + 1))
    return [QLineF(x, height * (slope > 0), x + height, height * (slope < 0)) for x in starts]


class ArrowPicture:
    """Laid out once for a width, from the top left of `area`; `bottom` says how far down it came.

    Every measure is a multiple of the text's size, so a larger `size` draws it all larger.
    """

    def __init__(
        self,
        reach: Reach,
        scale: Scale,
        area: QRectF,
        size: int = 12,
        *,
        names_above: bool = True,
        names_the_goal: bool = True,
    ) -> None:
        self.reach, self._scale, self._area, self._die_size = reach, scale, area, size
        self._unit = unit = theme.px(size) / 12
        self._size = size = small_print(size)
        self._zero, self._end = area.left() + 34 * unit, area.right() - 12 * unit
        self.labels: list[tuple[Part | None, Words]] = []
        self._leaders: list[QLineF] = []
        pitch = line_height(size)
        ordered = sorted(reach.parts, key=self._anchor)
        above = [part for part in ordered if part.kind in _ABOVE] if names_above else []
        below = [
            part for part in ordered if part.kind == "penalty" or (names_the_goal and part.kind not in _ABOVE)
        ]
        # A lone line is the target number itself, and needs no second name.
        is_summed = sum(part.kind != "penalty" for part in below) > 1
        has_goal = reach.goal is not None
        self.axis = area.top() + (pitch if above else 0) + 16 * unit
        if not self._label(above, area.top(), figures_will_do=False):
            self.axis = self._key(sorted(above, key=lambda part: part.start), area.top()) + 16 * unit
        self.bottom = self.axis + (19 if has_goal else 13) * unit
        if below:
            is_named = self._label(below, self.bottom, with_goal=is_summed)
            self.bottom = self._key([] if is_named else below, self.bottom + pitch)

    def _key(self, parts: Sequence[Part], top: float) -> float:
        """Names that had no room beside their parts. Gives its bottom."""
        widths = [width_of(part.text, self._size) for part in parts]
        line = QRectF(self._area.left(), top, self._area.width(), line_height(self._size))
        for part, box in zip(parts, flowed(widths, line, 10 * self._unit), strict=True):
            self.labels.append((part, Words(box, part.text, _INKS[part.kind], self._size)))
            top = box.bottom()
        return top

    def x_of(self, value: float) -> float:
        low, high = self._scale
        return self._zero + (self._end - self._zero) * max(0, min((value - low) / (high - low), 1))

    def _anchor(self, part: Part) -> float:
        return self.x_of(part.end if part.kind == "mark" else (part.start + part.end) / 2)

    def _label(
        self, parts: Sequence[Part], top: float, *, with_goal: bool = False, figures_will_do: bool = True
    ) -> bool:
        """Gives whether their names fit in a row. If not, the figures alone may stand there."""
        area, size, goal = self._area, self._size, self.reach.goal or 0
        row: list[tuple[float, Part | None]] = [(self._anchor(part), part) for part in parts]
        if with_goal:
            row = sorted([*row, (self.x_of(goal), None)], key=lambda each: each[0])
        centres = [anchor - area.left() for anchor, _ in row]
        names = [part.text if part else f"Target number {number(goal)}" for _, part in row]
        figures = [part.figure if part else name for (_, part), name in zip(row, names, strict=True)]
        bold = [not part or _INKS[part.kind] != "muted" for _, part in row]
        for texts in (names, figures)[: 1 + figures_will_do]:
            widths = [width_of(text, size, bold=each) for text, each in zip(texts, bold, strict=True)]
            if (lefts := in_a_row(centres, widths, area.width(), 8 * self._unit)) is not None:
                break
        for (anchor, part), text, left, width, is_bold in zip(
            row, texts, lefts or (), widths, bold, strict=False
        ):
            box = QRectF(area.left() + left, top, width, line_height(size))
            self.labels.append((part, Words(box, text, _INKS[part.kind] if part else "ink", size, is_bold)))
            if part and part.kind not in _ABOVE:
                near = max(box.left() + 4, min(anchor, box.right() - 4))
                self._leaders.append(QLineF(anchor, self.stretch(part).bottom(), near, top + self._unit))
        return texts is names and lefts is not None

    def stretch(self, part: Part) -> QRectF:
        """Where a part is drawn: over the shaft, in line with it, or under it."""
        drop, height = (-13, 3) if part.kind in _ABOVE else (-6, 12) if part.kind == "penalty" else (8, 6)
        left, right = self.x_of(part.start), self.x_of(part.end)
        return QRectF(left + 1, self.axis + drop * self._unit, max(right - left - 2, 1), height * self._unit)

    def part_at(self, point: QPointF) -> Part | None:
        places = [(part, words.box) for part, words in self.labels]
        places += [(part, self.stretch(part).adjusted(-1, -3, 1, 3)) for part in self.reach.parts]
        return next((part for part, box in places if box.contains(point)), None)

    def draw(self, painter: Painter, lit: Part | None = None) -> None:
        colours = theme.colours
        if lit:
            for box in (self.stretch(lit), *(words.box for part, words in self.labels if part is lit)):
                painter.bar(box.adjusted(-3, -1.5, 3, 1.5), colours.tint, 4)
        self._draw_scale(painter)
        for part in self.reach.parts:
            self._draw_part(painter, part)
        if self._leaders:
            painter.stroke(colours.base)
            painter.drawLines(self._leaders)
        if self.reach.goal is not None:
            self._draw_goal(painter, self.x_of(self.reach.goal))
        self._draw_arrow(painter)
        for _, words in self.labels:
            words.draw(painter)

    def ticks(self) -> range:
        low, high = self._scale
        step = 10 if high - low > 45 else 5
        while step * (self._end - self._zero) / (high - low) < 22 * self._unit and step < high - low:
            step *= 2
        return range(math.ceil(low / step) * step, int(high) + 1, step)

    def _draw_scale(self, painter: Painter) -> None:
        y, half = self.axis, 2.5 * self._unit
        marks = [QLineF(x, y - half, x, y + half) for x in map(self.x_of, self.ticks())]
        painter.stroke(theme.colours.line)
        painter.drawLines([QLineF(self._zero, y, self._end, y), *marks])

    def _draw_part(self, painter: Painter, part: Part) -> None:
        colours, box = theme.colours, self.stretch(part)
        if part.kind in ("penalty", "harder"):
            slope = 1 if part.kind == "penalty" else -1
            painter.save()
            painter.setClipRect(box)
            painter.translate(box.topLeft())
            painter.stroke(colours.bad, 1.4 * self._unit)
            painter.drawLines(_hatching(round(box.width()), box.height(), 5 * self._unit, slope))
            painter.restore()
        elif part.kind in ("base", "mark"):
            spare = box.height() / 2 - self._unit
            painter.bar(box.adjusted(0, spare, 0, -spare), colours.base, 1)
        else:
            painter.bar(box, colours.good, 1)

    def _draw_goal(self, painter: Painter, x: float) -> None:
        """A butt seen from the side, and the gap that the dice must cover."""
        colours, unit, y, tip = theme.colours, self._unit, self.axis, self.x_of(self.reach.tip)
        if x > tip:
            painter.stroke(colours.ink, 1.6 * unit, Qt.PenStyle.DotLine)
            painter.drawLine(QLineF(tip, y, x, y))
        for radius, colour in ((15, colours.ink), (13, colours.card), (9, colours.bad), (4, colours.card)):
            painter.paint(colour)
            painter.drawEllipse(QPointF(x, y), (radius * 0.3 + 0.8) * unit, radius * unit)

    def _draw_arrow(self, painter: Painter) -> None:
        colours, unit, y = theme.colours, self._unit, self.axis
        nock, tip = self._area.left(), self.x_of(self.reach.tip)

        def outline(x: float, *points: tuple[float, float]) -> list[QPointF]:
            both = [*points, *((along, -out) for along, out in reversed(points))]
            return [QPointF(x + along * unit, y + out * unit) for along, out in both]

        if self.reach.is_blow:  # a sword: its blade, grip, guard and pommel
            length = (tip - nock) / unit
            painter.paint(colours.muted)
            painter.drawPolygon(outline(nock, (length, 0), (length - 12, 3.6), (20, 3.6)))
            painter.paint(colours.accent)
            painter.drawPolygon(outline(nock, (22, 9), (18, 9), (18, 2), (6, 2), (3, 4.5), (0, 2)))
            return
        painter.paint(colours.accent)
        painter.drawPolygon(outline(nock, (6, 0), (0, 8), (15, 8), (24, 0)))
        painter.stroke(colours.card, 0.8 * unit)
        for along in (5, 10):
            painter.drawPolyline(outline(nock, (along, 8), (along + 7, 0)))
        painter.bar(
            QRectF(nock + unit, y - 1.8 * unit, tip - nock - 9 * unit, 3.6 * unit), colours.muted, 1.5
        )
        painter.paint(colours.ink)
        painter.drawPolygon(outline(tip, (0, 0), (-17, 7.5), (-12, 0)))

    def draw_die(self, painter: Painter, roll: int, *, passed: bool, flown: float = 1) -> None:
        """Solid for a success and hollow for a failure. It tumbles along the scale as `flown` goes to 1."""
        colours, unit, is_under = theme.colours, self._unit, self.reach.rolls_under
        start = self._zero if is_under else self.x_of(self.reach.tip)
        centre = QPointF(start + (self.x_of(roll) - start) * flown, self.axis)
        half = (9.2 if is_under else 10.5) * unit
        painter.save()
        painter.translate(centre)
        painter.rotate(45 * is_under - 270 * (1 - flown))
        painter.stroke(colours.card if passed else colours.ink, 1.4)
        painter.setBrush(QColor(colours.accent if passed else colours.card))
        painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), 2.5 * unit, 2.5 * unit)
        painter.restore()
        face = f"{roll % 100:02}" if is_under else number(roll)
        box = QRectF(centre.x() - 2 * half, centre.y() - half, 4 * half, 2 * half)
        painter.write(
            box, face, colours.on_accent if passed else colours.ink, self._die_size, CENTRE, bold=True
        )
