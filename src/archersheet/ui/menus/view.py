"""The View menu."""

from archersheet.ui.menus.command import Command, Items, Key, Submenu

ITEMS: Items = [
    Command("view", "next_place", "&Next in the sidebar", "Ctrl+PgDown"),
    Command("view", "previous_place", "&Previous in the sidebar", "Ctrl+PgUp"),
    Command("view", "next_pane", "Next p&ane", "F6", ""),
    Command("view", "show_log", "&Journal", "Ctrl+L"),
    Command("notes", "show_party", "The part&y", "Ctrl+Shift+Y"),
    Command("view", "show_rules", "&House rules"),
    None,
    Command("view", "larger_text", "La&rger text", Key.ZoomIn, ""),
    Command("view", "smaller_text", "&Smaller text", Key.ZoomOut, ""),
    Command("view", "usual_text", "&Usual text size", "Ctrl+0", ""),
    Command("view", "choose_theme", "Light or &dark…", needs=""),
    Submenu("view", "animation", "An&imate the dice"),
    Command("view", "show_tips", "Show the &tips again"),
]
