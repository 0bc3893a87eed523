"""The Add and More menus at the head of the encounter page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from archersheet.ui.menus import COMMANDS
from archersheet.ui.widgets.buttons import menu_item

type Run = Callable[[str], object]


def _commands(run: Run, menu: QMenu, *ids: str) -> None:
    for each in ids:
        menu_item(menu, COMMANDS[each].text.replace("&", ""), partial(run, each))


def fill_add_menu(run: Run, menu: QMenu) -> None:
    _commands(run, menu, "add_party", "add_characters", "add_foes", "add_npcs", "paste_profiles", "roll_npc")


def fill_more_menu(run: Run, menu: QMenu, *, shows_forecast: bool, alone: bool) -> None:
    _commands(run, menu, "end_fight", "share_spoils", *["players_window"] * (not alone), "export_pdf")
    menu.addSeparator()
    _commands(run, menu, "watch_one")
    menu_item(menu, "Show the forecast", partial(run, "toggle_forecast"), checked=shows_forecast)
    menu.addSeparator()
    _commands(run, menu, "duplicate_encounter", "delete_encounter")
