"""Every menu command and its keys, declared once. A command's code is imported when it is used."""

from archersheet.ui.menus import attack, character, edit, encounter, file, help, play, view
from archersheet.ui.menus.command import Command, Items

MENUS: dict[str, Items] = {
    "&File": file.ITEMS,
    "&Edit": edit.ITEMS,
    "&Character": character.ITEMS,
    "&Play": play.ITEMS,
    "&Attack": attack.ITEMS,
    "E&ncounter": encounter.ITEMS,
    "&View": view.ITEMS,
    "&Help": help.ITEMS,
}
COMMANDS = {
    command.id: command for menu in MENUS.values() for command in menu if isinstance(command, Command)
}

# Keys that are in no menu.
OTHER_KEYS = {
    "F5": "Loose, even from a text field",
    "1 to 9": "Turn every arrow on that target in the list; in a fight, type dice",
    "Shift+X": "When asked about Fate: accept death",
    "Ctrl+1 to Ctrl+9": "Give the next arrow to that target",
    "Shift+click": "On a target or token: give it the next arrow",
    "Up, Down": "In a number: add or take one",
    "Backspace, Escape": "In the dice box: take back one die, or all",
    "Arrow keys": "On the range strip or the map: move the chosen target or token",
    "+, -, 0": "On the map: zoom in, out, or to fit",
    "R": "On the map: measure with the ruler",
}

# These are put away in a campaign that is played alone.
WITH_PLAYERS = ("players_window", "see_as_players")

# Pressed twice, these would play away the turn that they had just reached.
HAND_ON = ("play_foes", "accept_proposal")

# These answer an open question, or only look. Every other command waits for it.
WHILE_ASKING = {
    *("loose", "type_dice", "players_window", "manual", "shortcuts", "about"),
    *("next_place", "previous_place", "next_pane", "show_log", "show_party", "show_rules"),
}
