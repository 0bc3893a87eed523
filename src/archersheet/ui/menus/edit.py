"""The Edit menu."""

from archersheet.ui.menus.command import Command, Items, Key

ITEMS: Items = [
    Command("view", "undo", "&Undo", Key.Undo),
    Command("view", "redo", "&Redo", Key.Redo),
    None,
    Command("exchange", "copy_profile", "&Copy profile as text", "Ctrl+Shift+C"),
    Command("exchange", "paste_profiles", "&Paste profiles…", "Ctrl+Shift+V"),
    None,
    Command("view", "add_note", "Add a &note to the log…", "Ctrl+M"),
]
