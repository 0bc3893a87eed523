"""The Play menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("play", "damage", "D&amage or heal…", "D"),
    Command("play", "add_condition", "Add a &condition…", "C"),
    Command("play", "treat", "&Treat"),
    Command("play", "award_xp", "Award &XP…", "X"),
    Command("play", "after_the_fight", "After the &fight…", "Ctrl+R"),
]
