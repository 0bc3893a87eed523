"""The Character menu."""

from archersheet.ui.menus.command import Command, Items, Key

ITEMS: Items = [
    Command("characters", "new_character", "&New character…", Key.New),
    Command("characters", "roll_npc", "&Roll an NPC…"),
    Command("characters", "duplicate_character", "D&uplicate", needs="character"),
    Command("characters", "delete_character", "&Delete", needs="character"),
    None,
    Command("exchange", "import_character", "&Import…", "Ctrl+I"),
    Command("exchange", "export_character", "&Export…", "Ctrl+E", "character"),
]
