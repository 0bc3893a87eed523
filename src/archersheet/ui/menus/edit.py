"""The Edit menu."""

from archersheet.ui.menus.command import Command, Items, Key

ITEMS: Items = [
    Command("view", "undo", "&Undo", Key.Undo),
    Command("view", "redo", "&Redo", Key.Redo),
    None,
    Command("exchange", "copy_profile", "&Copy as text", "Ctrl+Shift+C"),
    Command("notes", "paste_profiles", "&Paste characters or foes…", "Ctrl+Shift+V"),
    Command("notes", "type_profile", "&Type in scores, skills and gear…"),
    None,
    Command("view", "add_note", "Add a &note to the journal…", "Ctrl+M"),
]
