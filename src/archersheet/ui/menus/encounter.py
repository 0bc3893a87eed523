"""The Encounter menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("encounters", "new_encounter", "&New encounter", "Ctrl+Shift+E"),
    Command("encounters", "duplicate_encounter", "D&uplicate", needs="encounter"),
    Command("encounters", "delete_encounter", "&Delete", needs="encounter"),
    None,
    Command("encounters", "add_party", "Add the &party", "P", "encounter"),
    Command("encounters", "add_foes", "Add &foes…", "F", "encounter"),
    Command("encounters", "roll_npc", "&Roll an NPC…", needs="encounter"),
    None,
    Command("encounters", "next_turn", "Start, or next &turn", "N", "encounter"),
    Command("encounters", "take_aim", "Take &aim", needs="encounter"),
    Command("encounters", "close_in", "&Move up to the target", "U", "encounter"),
    Command("encounters", "select_group", "Select all like t&his one", "S", "encounter"),
    Command("encounters", "group_shoots", "The selected &group shoots", "G", "encounter"),
    Command("encounters", "group_shoots_at_one", "The group shoots at &one target", "Shift+G", "encounter"),
    Command("encounters", "combatant_menu", "More for the &selected…", "E", "encounter"),
    Command("encounters", "end_fight", "&End the fight", needs="encounter"),
    None,
    Command("encounters", "players_window", "Players' &window", "Ctrl+Shift+W", "encounter"),
]
