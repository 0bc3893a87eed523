"""The Help menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("help", "manual", "&Manual", "F1", ""),
    Command("help", "shortcuts", "&Keyboard shortcuts", "Ctrl+/", ""),
    Command("help", "about", "&About Archersheet", needs=""),
]
