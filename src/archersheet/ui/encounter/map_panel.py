"""The map with its tools: light, the ground, drawing, the ruler and zoom."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign.document import Point, encounter_of, with_encounter
from archersheet.core.base.wording import signed
from archersheet.core.ground.pieces import Piece
from archersheet.core.ground.shapes import OPENINGS
from archersheet.core.model.content import offered
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.map import Field
from archersheet.ui.ground.changing import fill_piece_menu
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item, pop_up
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.text import show_if

if TYPE_CHECKING:
    from archersheet.ui.encounter.drawing_board import DrawingBoard


class MapPanel(QWidget):
    def __init__(
        self, host: FightHost, clicked: Callable[[str], object], moved: Callable[[str, Point], object]
    ) -> None:
        super().__init__()
        self._host = host
        self.field = Field(clicked, moved)
        self.field.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.field.customContextMenuRequested.connect(self._offer_changes)
        self.board: DrawingBoard | None = None
        self._drawing_on = ""
        self.light = MenuButton("", self._fill_light, "link", size=12)
        self.ruler = Button(
            "Ruler",
            self.field.toggle_ruler,
            "link",
            hint="Drag on the map to measure. Or press R there.",
            size=12,
        )
        self.ruler.setCheckable(True)
        self.field.tool_changed.connect(lambda: self.ruler.setChecked(self.field.tool == "ruler"))
        zooms = (("−", 0.8, "Zoom out"), ("+", 1.25, "Zoom in"), ("Fit", 0, "Zoom to fit"))
        self._map_tools = [
            Button(
                "Draw",
                self.draw_pieces,
                "link",
                hint="Rooms, doors, trees and cover. Or press Shift+D.",
                size=12,
            ),
            self.ruler,
            *(
                Button(text, partial(self.field.zoom, by), "link", name=name, size=12)
                for text, by, name in zooms
            ),
        ]
        tools = row(
            self.light,
            MenuButton("Ground", self._fill_ground, "link", size=12),
            *self._map_tools[:2],
            STRETCH,
            *self._map_tools[2:],
            spacing=0,
        )
        self.setLayout(column((self.field, 1), tools, spacing=0))

    def refresh(self) -> None:
        encounter = self._host.fight.encounter
        light = self._host.fight.game.catalogue.records("situations").get(encounter.light)
        self.light.relabel(light.name if light else "Good light", "Light")
        for widget in (self.field, *self._map_tools):
            show_if(widget, encounter.uses_map)
        if self.board and self._drawing_on != encounter.id:
            self.board.leave()

    def _fill_light(self, menu: QMenu) -> None:
        host, chosen = self._host, self._host.fight.encounter.light
        menu_item(menu, "Good light", partial(host.change, "Light", light=""), checked=not chosen)
        for each in offered(host.fight.game.catalogue.records("situations")):
            if each.applies_to == "light":
                hint = f"{signed(each.modifier)}, on every attack in this encounter"
                menu_item(
                    menu,
                    each.name,
                    partial(host.change, "Light", light=each.id),
                    checked=each.id == chosen,
                    hint=hint,
                )

    def _fill_ground(self, menu: QMenu) -> None:
        from archersheet.ui.encounter.ground_menu import fill_ground_menu

        fill_ground_menu(self._host, self.field, menu)

    def _keep_pieces(self, label: str, pieces: Sequence[Piece]) -> None:
        key = self._host.encounter_id
        self._host.edit(
            label, lambda c: with_encounter(c, replace(encounter_of(c, key), pieces=tuple(pieces)))
        )

    def _offer_changes(self, spot: QPoint) -> None:
        """So that the GM can open a door without stopping to draw. Elsewhere, a right drag pans."""
        piece = self.field.piece_at(QPointF(spot))
        if piece and (piece.kind in OPENINGS or self.field.is_being_drawn):
            self.field.drag = None
            fill = partial(fill_piece_menu, self.field.scenery.pieces, piece, self._keep_pieces)
            pop_up(self.field, fill, spot)

    def draw_pieces(self) -> None:
        from archersheet.ui.encounter.drawing_board import DrawingBoard

        if not self._host.fight.encounter.uses_map:
            self._host.change("Use the map", uses_map=True)
        self.board = self.board or DrawingBoard(self.field, self._keep_pieces)
        self._drawing_on = self._host.encounter_id
        self.board.begin()
