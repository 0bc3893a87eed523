"""The Encounter menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("encounters", "new_encounter", "&New encounter", "Ctrl+Shift+E"),
    Command("encounters", "duplicate_encounter", "D&uplicate", needs="encounter"),
    Command("encounters", "delete_encounter", "&Delete", needs="encounter"),
    None,
    Command("encounters", "add_party", "Add the &party", "P", "encounter"),
    Command("encounters", "add_characters", "&Choose characters…", needs="encounter"),
    Command("encounters", "add_foes", "Add &foes…", "F", "encounter"),
    Command("encounters", "add_npcs", "Add NPCs f&rom the campaign…", needs="encounter"),
    Command("grounds", "draw_ground", "Draw the ground", "Shift+D", "encounter"),
    None,
    Command("fights", "next_turn", "Start, or next &turn", "N", "encounter"),
    Command("fights", "play_foes", "P&lay the foes", "K", "encounter"),
    Command("fights", "accept_proposal", "Pla&y this turn by its tactic", "Y", "encounter"),
    Command("fights", "take_aim", "Take &aim", needs="encounter"),
    Command("fights", "close_in", "&Move up to the target, or charge", "U", "encounter"),
    Command("fights", "flee", "Flee", "Shift+U", "encounter"),
    Command("fights", "select_group", "Select all like t&his one", "S", "encounter"),
    Command("fights", "group_shoots", "The selected &group attacks", "G", "encounter"),
    Command("fights", "group_shoots_at_one", "The group attacks &one target", "Shift+G", "encounter"),
    Command("fights", "combatant_menu", "More for the &selected…", "E", "encounter"),
    Command("fights", "end_fight", "&End the fight", "Shift+N", "encounter"),
    None,
    Command("encounters", "toggle_forecast", "Show or h&ide the forecast", needs="encounter"),
    Command("encounters", "balance", "&Balance it…", needs="encounter"),
    Command("encounters", "watch_one", "Watch one fight…", needs="encounter"),
    Command("encounters", "players_window", "Players' &window", "Ctrl+Shift+W", "encounter"),
]
