"""An encounter's ground: a ready one, an imported one, or one drawn by hand."""

from functools import partial
from pathlib import Path

from archersheet.core.base.records import new_id
from archersheet.storage import maps
from archersheet.ui.base.page import Place
from archersheet.ui.ground import importing
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.dialogs import open_file


def take_map(window: MainWindow, path: Path) -> None:
    """For the encounter in view, or else a new one."""
    place = window.workspace.place
    key = place.subject if place.kind == "encounter" else new_id()

    def show() -> None:
        window.go(Place("encounter", key))
        window.workspace.encounter_page.field.zoom(0)

    importing.import_map(window, window.session, key, path, show)


def import_map(window: MainWindow) -> None:
    kinds = f"Maps (*{' *'.join(maps.SUFFIXES)} *.json);;All files (*)"
    open_file(window, "Import a map", kinds, partial(take_map, window))


def draw_ground(window: MainWindow) -> None:
    window.workspace.encounter_page.ground.draw_pieces()
