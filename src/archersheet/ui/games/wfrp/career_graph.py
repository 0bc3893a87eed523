"""Careers that lead to one, and the ones that it leads to, joined by arrows."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ShortButton
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, column, row
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.text import explain, set_role


class Node(NamedTuple):
    key: str
    name: str
    tail: str = ""
    hint: str = ""
    role: str = ""  # as a button's


class NodeRow(Row[Node]):
    def __init__(self, clicked: Callable[[str], object]) -> None:
        super().__init__()
        self.button = ShortButton("", lambda: clicked(self.value.key), size=12)
        self.setLayout(row(self.button))

    def fill(self) -> None:
        node = self.value
        self.button.relabel(
            node.name, f"{node.name} {node.tail}".strip(), (f"   {node.tail}" if node.tail else "")
        )
        explain(self.button, node.hint or node.name)
        set_role(self.button, node.role)


class CareerGraph(Drawing):
    """Any of the entries leads to a chain of careers, whose last leads to any of the exits."""

    def __init__(
        self,
        clicked_entry: Callable[[str], object],
        clicked_exit: Callable[[str], object],
        no_entries: str = "",
    ) -> None:
        super().__init__("Entries and exits")
        self.entries: Rows[Node] = Rows(lambda: NodeRow(clicked_entry), no_entries, 3)
        self.chain: Rows[Node] = Rows(lambda: NodeRow(clicked_entry), spacing=18)
        self.exits: Rows[Node] = Rows(lambda: NodeRow(clicked_exit), "No listed exits.", 3)
        shares = ((self.entries, 4), (self.chain, 4), (self.exits, 5))[0 if no_entries else 1 :]
        self.setLayout(row(*((column(STRETCH, rows, STRETCH), share) for rows, share in shares), spacing=44))

    def show_nodes(self, entries: Sequence[Node], chain: Sequence[Node], exits: Sequence[Node]) -> None:
        if self.entries.parent():
            self.entries.show_values(entries)
        self.chain.show_values([*chain[:-1], chain[-1]._replace(role="chosen")])
        self.exits.show_values(exits)
        self.update()

    def _boxes(self, rows: Rows[Node]) -> list[QRectF]:
        return [QRectF(each.geometry().translated(rows.pos())) for each in rows.rows if each.isVisible()]

    def links(self) -> list[tuple[QPointF, QPointF]]:
        chain = self._boxes(self.chain)
        across = [(each, chain[0]) for each in self._boxes(self.entries)]
        across += [(chain[-1], each) for each in self._boxes(self.exits)]
        return [
            *(
                (QPointF(a.center().x(), a.bottom()), QPointF(b.center().x(), b.top()))
                for a, b in pairwise(chain)
            ),
            *((QPointF(a.right(), a.center().y()), QPointF(b.left(), b.center().y())) for a, b in across),
        ]

    def draw(self, painter: Painter) -> None:
        for start, end in self.links():
            if start.x() != end.x():
                neck, half = end - QPointF(theme.px(9), 0), QPointF((end.x() - start.x()) / 2, 0)
                curve = QPainterPath(start)
                curve.cubicTo(start + half, neck - half, neck)
                painter.stroke(theme.colours.base, 1.3)
                painter.drawPath(curve)
                start = neck
            painter.arrow(start, end, theme.colours.base, 1)
