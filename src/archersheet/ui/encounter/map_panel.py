"""The map with its tools: light, cover, the ruler, zoom and the background picture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign.document import Point
from archersheet.core.base.records import FARTHEST, new_id
from archersheet.core.base.wording import signed
from archersheet.core.ground.pieces import Piece
from archersheet.core.ground.walking import on_the_map
from archersheet.core.model.content import offered
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.map import Field
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.pictures import choose_picture
from archersheet.ui.widgets.text import show_if

_MAP_PIXELS = 3000
_AROUND_A_FIGHTER = 2  # yards


class MapPanel(QWidget):
    def __init__(
        self, host: FightHost, clicked: Callable[[str], object], moved: Callable[[str, Point], object]
    ) -> None:
        super().__init__()
        self._host = host
        self.field = Field(clicked, moved)
        self.field.circled.connect(
            lambda tool, centre, radius: self._add_cover([centre], radius, hard=tool == "hard")
        )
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
            MenuButton("Cover", self._fill_cover, "link", name="Mark cover", size=12),
            self.ruler,
            *(
                Button(text, partial(self.field.zoom, by), "link", name=name, size=12)
                for text, by, name in zooms
            ),
        ]
        tools = row(
            self.light,
            MenuButton("Map", self._fill_map, "link", name="Map options", size=12),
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

    def _add_cover(self, centres: list[Point], radius: int, *, hard: bool) -> None:
        places = (on_the_map(complex(*each)) for each in centres)
        patches = [
            Piece(
                new_id(),
                "hard-cover" if hard else "soft-cover",
                ((place.real, place.imag),),
                min(radius, FARTHEST),
            )
            for place in places
        ]
        self._host.change("Mark cover", pieces=(*self._host.fight.encounter.pieces, *patches))

    def _draw_cover(self, tool: str) -> None:
        self.field.use_tool(tool)
        self.field.setFocus()
        self._host.session.notice.emit("Drag from the middle of the cover to its edge. Escape leaves it.")

    def _fill_cover(self, menu: QMenu) -> None:
        host = self._host
        cover, places = host.fight.encounter.pieces, [host.fight[each].place for each in host.selected]
        for tool in ("soft", "hard"):
            menu_item(menu, f"Draw {tool} cover", partial(self._draw_cover, tool))
        for tool in ("soft", "hard"):
            menu_item(
                menu,
                f"Put {tool} cover round the selected",
                partial(self._add_cover, places, _AROUND_A_FIGHTER, hard=tool == "hard"),
            )
        if cover:
            menu.addSeparator()
            menu_item(
                menu, "Remove the last one marked", partial(host.change, "Remove cover", pieces=cover[:-1])
            )
            menu_item(menu, "Remove all cover", partial(host.change, "Remove cover", pieces=()))

    def _fill_map(self, menu: QMenu) -> None:
        host, encounter = self._host, self._host.fight.encounter
        menu_item(
            menu,
            "Use the map",
            partial(host.change, "Use the map", uses_map=not encounter.uses_map),
            checked=encounter.uses_map,
        )
        menu_item(
            menu,
            "Background picture…",
            partial(choose_picture, self, host.session.path, _MAP_PIXELS, self._scale_background),
        )
        if encounter.background:
            menu_item(menu, "Scale the picture…", partial(self._scale_background, encounter.background))
            menu_item(menu, "Remove the picture", partial(host.change, "Remove the picture", background=""))

    def _scale_background(self, name: str) -> None:
        host = self._host
        width = NumberField(
            "Width of the picture in yards",
            least=1,
            most=FARTHEST,
            value=host.fight.encounter.background_yards,
        )
        ask_form(
            self,
            "Background picture",
            "Use it",
            lambda: host.change("Background picture", background=name, background_yards=width.typed),
            form(width),
        )
