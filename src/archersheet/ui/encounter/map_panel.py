"""The map with its tools: light, the ground, drawing, the ruler and zoom."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.table import Table
from archersheet.core.base.records import find
from archersheet.core.base.wording import signed
from archersheet.core.ground.pieces import Piece
from archersheet.core.ground.shapes import OPENINGS
from archersheet.core.model.content import offered
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.map import Field
from archersheet.ui.ground.changing import fill_piece_menu
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item, pop_up
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.text import show_if

if TYPE_CHECKING:
    from archersheet.ui.encounter.drawing_board import DrawingBoard


class MapPanel(QWidget):
    def __init__(self, host: FightHost, field: Field, tip: QWidget) -> None:
        super().__init__()
        self._host, self.field = host, field
        self.field.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.field.customContextMenuRequested.connect(self._offer_changes)
        self.board: DrawingBoard | None = None
        self._drawing_on = ""
        small = partial(Button, role="small", size=12)
        self.light = MenuButton("", self._fill_light, "small", size=12)
        self.ruler = small("Ruler", field.toggle_ruler, hint="Drag on the map to measure. Or press R there.")
        self.as_players = small("Players' view", partial(host.run, "see_as_players"), key="V")
        for button in (self.ruler, self.as_players):
            button.setCheckable(True)
        field.tool_changed.connect(self._show_tools)
        zooms = (("−", 0.8, "Zoom out"), ("+", 1.25, "Zoom in"), ("Fit", 0, "Zoom to fit"))
        menus = [self.light, MenuButton("Ground", self._fill_ground, "small", size=12)]
        self._map_tools = [
            small("Draw", self.draw_pieces, hint="Rooms, doors, trees and cover. Or press Shift+D."),
            self.ruler,
            small("Where to stand", partial(host.run, "where_to_stand"), key="Shift+W"),
            self.as_players,
        ]
        self._zooms = [small(text, partial(field.zoom, by), name=name) for text, by, name in zooms]
        tools = row(*self._map_tools[:2], STRETCH, *self._map_tools[2:], spacing=3)
        self._tip = holder(column(tip))
        over = column(row(*menus, *self._zooms, STRETCH, spacing=3), STRETCH, self._tip, tools, margin=6)
        grid = QGridLayout(self)  # one cell, so that the tools lie on the map
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(field, 0, 0)
        grid.addLayout(over, 0, 0)

    def refresh(self) -> None:
        encounter = self._host.table.encounter
        light = self._host.table.game.catalogue.records("situations").get(encounter.light)
        self.light.relabel(light.name if light else "Good light", "Light")
        self.as_players.setChecked(self._host.is_as_players)
        show_if(self.field, encounter.uses_map)
        if self.board and (self._drawing_on != encounter.id or self._host.is_as_players):
            self.board.leave()
        self._show_tools()

    def _show_tools(self) -> None:
        """The drawing board has its own."""
        self.ruler.setChecked(self.field.tool == "ruler")
        show_if(self._tip, not self.field.is_being_drawn)
        for widget in (*self._map_tools, *self._zooms):
            is_in_the_way = self.field.is_being_drawn and widget in self._map_tools
            is_in_the_way |= widget is self.as_players and self._host.session.campaign.alone
            show_if(widget, not (self.field.isHidden() or is_in_the_way))

    def _fill_light(self, menu: QMenu) -> None:
        host, chosen = self._host, self._host.table.encounter.light
        menu_item(menu, "Good light", partial(host.change, "Light", light=""), checked=not chosen)
        for each in offered(host.table.game.catalogue.records("situations")):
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
        def edit(campaign: Campaign) -> Campaign:
            table = Table(campaign, self._host.encounter_id)
            table.set(pieces=tuple(pieces))
            return table.done()

        self._host.edit(label, edit)

    def _offer_changes(self, spot: QPoint) -> None:
        """So that the GM can open a door without stopping to draw. Elsewhere, a right drag pans."""
        piece = self.field.piece_at(QPointF(spot))
        if piece and (piece.kind in OPENINGS or self.field.is_being_drawn):
            self.field.drag = None
            pieces = self._host.table.encounter.pieces  # the field may have only the players'
            fill = partial(fill_piece_menu, pieces, find(pieces, piece.id) or piece, self._keep_pieces)
            pop_up(self.field, fill, spot)

    def draw_pieces(self) -> None:
        from archersheet.ui.encounter.drawing_board import DrawingBoard

        if not self._host.table.encounter.uses_map:
            self._host.change("Use the map", uses_map=True)
        self._host.see_as_players(False)
        self.board = self.board or DrawingBoard(self.field, self._keep_pieces)
        self._drawing_on = self._host.encounter_id
        self.board.begin()
