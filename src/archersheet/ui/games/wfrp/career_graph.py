"""Careers that lead to one, and the ones that it leads to, joined by arrows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QWidget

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
    barred: bool = False


class NodeRow(Row[Node]):
    def __init__(self, clicked: Callable[[str], object], role: str = "") -> None:
        super().__init__()
        self._role = role
        self.button = ShortButton("", lambda: clicked(self.value.key), size=12)
        self.setLayout(row(self.button))

    def fill(self) -> None:
        node = self.value
        self.button.relabel(
            node.name, f"{node.name} {node.tail}".strip(), (f"   {node.tail}" if node.tail else "")
        )
        explain(self.button, node.hint or node.name)
        set_role(self.button, "barred" if node.barred else self._role)


class CareerGraph(Drawing):
    def __init__(
        self, clicked_entry: Callable[[str], object], clicked_exit: Callable[[str], object], no_entries: str
    ) -> None:
        super().__init__("Entries and exits")
        self.entries: Rows[Node] = Rows(lambda: NodeRow(clicked_entry), no_entries, 3)
        self.centre: Rows[Node] = Rows(lambda: NodeRow(clicked_entry, "chosen"))
        self.exits: Rows[Node] = Rows(lambda: NodeRow(clicked_exit), "No listed exits.", 3)
        shares = ((self.entries, 4), (self.centre, 4), (self.exits, 5))
        self.setLayout(row(*((column(STRETCH, rows, STRETCH), share) for rows, share in shares), spacing=38))

    def show_nodes(self, entries: Sequence[Node], centre: Node, exits: Sequence[Node]) -> None:
        self.entries.show_values(entries)
        self.centre.show_values([centre])
        self.exits.show_values(exits)
        self.update()

    def _side(self, widget: QWidget, *, right: bool) -> QPointF:
        return QPointF(widget.mapTo(self, QPoint(widget.width() if right else 0, widget.height() // 2)))

    def draw(self, painter: Painter) -> None:
        for centre in self.centre.rows:
            for each in (each for each in self.entries.rows if each.isVisible()):
                painter.stroke(theme.colours.base, 1.2)
                painter.drawLine(
                    self._side(each, right=True), self._side(centre, right=False) - QPointF(theme.px(12), 0)
                )
                painter.arrow(
                    self._side(centre, right=False) - QPointF(theme.px(12), 0),
                    self._side(centre, right=False),
                    theme.colours.base,
                    1,
                )
            for each in (each for each in self.exits.rows if each.isVisible()):
                bend = self._side(each, right=False) - QPointF(theme.px(12), 0)
                painter.stroke(theme.colours.base, 1.2)
                painter.drawLine(self._side(centre, right=True), bend)
                painter.arrow(bend, self._side(each, right=False), theme.colours.base, 1)
