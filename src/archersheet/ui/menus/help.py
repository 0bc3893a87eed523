"""The Help menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("help", "manual", "&Manual", "F1", ""),
    Command("help", "shortcuts", "&Keyboard shortcuts", "Ctrl+/", ""),
    None,
    Command("campaigns", "other_sample", "The &other game's sample"),
    Command("campaigns", "own_hero", "Start with a &hero of your own…", needs=""),
    None,
    Command("help", "about", "&About Archersheet", needs=""),
]
