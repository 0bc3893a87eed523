"""Placing words so that none touches another, however little room there is."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter


class Words(NamedTuple):
    """A piece of text in its place. `ink` names one of the theme's colours."""

    box: QRectF
    text: str
    ink: str
    size: int
    bold: bool = False

    def draw(self, painter: Painter) -> None:
        painter.write(self.box, self.text, getattr(theme.colours, self.ink), self.size, bold=self.bold)


@lru_cache(2048)
def _advance(text: str, size: int, bold: bool, text_scale: int) -> int:
    return QFontMetrics(theme.font(size, bold=bold)).horizontalAdvance(text) + 2


def width_of(text: str, size: int, *, bold: bool = False) -> int:
    return _advance(text, size, bold, theme.px(100))


def small_print(size: int) -> int:
    """Labels grow at half the pace of the drawing, so that they stay near what they name."""
    return (size + 12) // 2


def line_height(size: int) -> int:
    return theme.px(size * 1.3)


def in_a_row(
    centres: Sequence[float], widths: Sequence[float], room: float, gap: float
) -> list[float] | None:
    """Left edges, in order and each as near its centre as the rest allow; None if they cannot fit."""
    if sum(widths) + gap * (len(widths) - 1) > room:
        return None
    # Neighbours that touch move as one run, which sits at the mean of its members' wishes.
    runs: list[tuple[float, int, float]] = []  # the sum of wished-for left edges, members, width

    def left_of(run: tuple[float, int, float]) -> float:
        return max(0, min(run[0] / run[1], room + gap - run[2]))

    for centre, width in zip(centres, widths, strict=True):
        run = (centre - width / 2, 1, width + gap)
        while runs and left_of(runs[-1]) + runs[-1][2] > left_of(run):
            wishes, members, span = runs.pop()
            run = (wishes + run[0] - span * run[1], members + run[1], span + run[2])
        runs.append(run)
    lefts: list[float] = []
    for run in runs:
        left = left_of(run)
        for width in widths[len(lefts) : len(lefts) + run[1]]:
            lefts.append(left)
            left += width + gap
    return lefts


def flowed(widths: Sequence[float], area: QRectF, gap: float) -> list[QRectF]:
    """Boxes set like words in a paragraph whose first line is `area`."""
    boxes, x, y = [], 0.0, area.top()
    for width in widths:
        if x and x + width > area.width():
            x, y = 0, y + area.height()
        boxes.append(QRectF(area.left() + x, y, min(width, area.width()), area.height()))
        x += width + gap
    return boxes


def wrapped(
    text: str, left: float, top: float, room: float, ink: str, size: int, *, bold: bool = False
) -> list[Words]:
    lines: list[str] = []
    for word in [text] if width_of(text, size, bold=bold) <= room else text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", size, bold=bold) <= room:
            lines[-1] += f" {word}"
        elif word:
            lines.append(word)
    pitch = line_height(size)
    return [
        Words(
            QRectF(left, top + pitch * place, min(room, width_of(line, size, bold=bold)), pitch),
            line,
            ink,
            size,
            bold,
        )
        for place, line in enumerate(lines)
    ]
