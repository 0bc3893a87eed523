"""Every menu command and its keys, declared once. A command's code is imported when it is used."""

from typing import Literal, NamedTuple

from PySide6.QtGui import QKeySequence

Needs = Literal["", "campaign", "character", "encounter"]
_Key = QKeySequence.StandardKey


class Command(NamedTuple):
    """`id` is a function of the named module in `ui/commands`, which takes the window."""

    module: str
    id: str
    text: str
    keys: str | QKeySequence.StandardKey = ""
    needs: Needs = "campaign"

    @property
    def shortcuts(self) -> list[QKeySequence]:
        if isinstance(self.keys, str):
            return [QKeySequence(each) for each in self.keys.split()]
        standard = QKeySequence.keyBindings(self.keys)
        extra = {_Key.Redo: "Ctrl+Y Ctrl+Shift+Z", _Key.Quit: "Ctrl+Q", _Key.ZoomIn: "Ctrl+="}.get(
            self.keys, ""
        )
        return standard + [key for key in map(QKeySequence, extra.split()) if key not in standard]


class Submenu(NamedTuple):
    """`id` is a function of the named module, which fills the menu each time that it opens."""

    module: str
    id: str
    text: str


MENUS: dict[str, list[Command | Submenu | None]] = {
    "&File": [
        Command("campaigns", "new_campaign", "&New campaign…", "Ctrl+Shift+N", ""),
        Command("campaigns", "open_campaign", "&Open campaign…", _Key.Open, ""),
        Submenu("campaigns", "fill_recent", "Open &recent"),
        Command("campaigns", "all_campaigns", "&Find a campaign…", "Ctrl+Shift+O", ""),
        None,
        Command("campaigns", "rename_campaign", "Rena&me campaign…"),
        Command("campaigns", "save_elsewhere", "&Save elsewhere…", "Ctrl+Shift+S"),
        Command("campaigns", "delete_campaign", "&Delete campaign…"),
        None,
        Command("recovery", "restore", "Res&tore from a backup…"),
        Command("recovery", "recover_deleted", "Re&cover a deleted campaign…", needs=""),
        None,
        Command("exchange", "import_pack", "&Import a pack…"),
        Command("exchange", "export_pack", "&Export a pack…"),
        Command("exchange", "export_log", "Export the &log…"),
        None,
        Command("printing", "export_pdf", "E&xport as PDF…", "Ctrl+Shift+P"),
        Command("printing", "print_page", "&Print…", _Key.Print),
        None,
        Command("view", "quit_app", "&Quit", _Key.Quit, ""),
    ],
    "&Edit": [
        Command("view", "undo", "&Undo", _Key.Undo),
        Command("view", "redo", "&Redo", _Key.Redo),
        None,
        Command("exchange", "copy_profile", "&Copy profile as text", "Ctrl+Shift+C"),
        Command("exchange", "paste_profiles", "&Paste profiles…", "Ctrl+Shift+V"),
        None,
        Command("view", "add_note", "Add a &note to the log…", "Ctrl+M"),
    ],
    "&Character": [
        Command("characters", "new_character", "&New character…", _Key.New),
        Command("characters", "duplicate_character", "D&uplicate", needs="character"),
        Command("characters", "delete_character", "&Delete", needs="character"),
        None,
        Command("exchange", "import_character", "&Import…", "Ctrl+I"),
        Command("exchange", "export_character", "&Export…", "Ctrl+E", "character"),
        None,
        Command("characters", "damage", "D&amage or heal…", "D"),
        Command("characters", "add_condition", "Add a &condition…", "C"),
        Command("characters", "treat", "&Treat"),
        Command("characters", "award_xp", "Award &XP…", "X"),
        Command("characters", "after_the_fight", "After the &fight…", "Ctrl+R"),
    ],
    "&Attack": [
        Command("attack", "loose", "&Loose, or loose again", "L F5"),
        Command("attack", "type_dice", "Type your own &dice", "Ctrl+D"),
        Command("attack", "overrule", "&Overrule a result…", "O"),
        None,
        Command("attack", "next_weapon", "Next &weapon", "W"),
        Command("attack", "next_mode", "Next &mode", "M"),
        Command("attack", "aim", "&Aim", "A"),
        Command("attack", "more_arrows", "One arrow mo&re", "+ ="),
        Command("attack", "fewer_arrows", "One arrow &fewer", "-"),
        Command("attack", "best_shot", "Take the &best shot", "B"),
        None,
        Command("attack", "next_target", "Next &target", "T"),
        Command("attack", "add_target", "Add or &choose a target…", "Ctrl+T"),
    ],
    "E&ncounter": [
        Command("encounters", "new_encounter", "&New encounter", "Ctrl+Shift+E"),
        Command("encounters", "duplicate_encounter", "D&uplicate", needs="encounter"),
        Command("encounters", "delete_encounter", "&Delete", needs="encounter"),
        None,
        Command("encounters", "add_party", "Add the &party", "P", "encounter"),
        Command("encounters", "add_foes", "Add &foes…", "F", "encounter"),
        Command("encounters", "roll_npc", "&Roll an NPC…", needs="encounter"),
        None,
        Command("encounters", "next_turn", "Start, or next &turn", "N", "encounter"),
        Command("encounters", "close_in", "&Move up to the target", "U", "encounter"),
        Command("encounters", "select_group", "Select all like t&his one", "S", "encounter"),
        Command("encounters", "group_shoots", "The selected &group shoots", "G", "encounter"),
        Command(
            "encounters", "group_shoots_at_one", "The group shoots at &one target", "Shift+G", "encounter"
        ),
        Command("encounters", "combatant_menu", "More for the &selected…", "E", "encounter"),
        Command("encounters", "end_fight", "&End the fight", needs="encounter"),
        None,
        Command("encounters", "players_window", "Players' &window", "Ctrl+Shift+W", "encounter"),
    ],
    "&View": [
        Command("view", "next_place", "&Next in the sidebar", "Ctrl+PgDown"),
        Command("view", "previous_place", "&Previous in the sidebar", "Ctrl+PgUp"),
        Command("view", "next_pane", "Next p&ane", "F6", ""),
        Command("view", "show_log", "&Log", "Ctrl+L"),
        Command("view", "show_rules", "&House rules"),
        None,
        Command("view", "larger_text", "La&rger text", _Key.ZoomIn, ""),
        Command("view", "smaller_text", "&Smaller text", _Key.ZoomOut, ""),
        Command("view", "usual_text", "&Usual text size", "Ctrl+0", ""),
        Command("view", "choose_theme", "Light or &dark…", needs=""),
    ],
    "&Help": [
        Command("help", "manual", "&Manual", "F1", ""),
        Command("help", "shortcuts", "&Keyboard shortcuts", "Ctrl+/", ""),
        Command("help", "about", "&About Archersheet", needs=""),
    ],
}
COMMANDS = {
    command.id: command for menu in MENUS.values() for command in menu if isinstance(command, Command)
}

# Keys that are in no menu.
OTHER_KEYS = {
    "F5": "Loose, even from a text field",
    "1 to 9": "Turn every arrow on that target in the list",
    "Ctrl+1 to Ctrl+9": "Give the next arrow to that target",
    "Shift+click": "On a target or token: give it the next arrow",
    "Up, Down": "In a number: add or take one",
    "Backspace, Escape": "In the dice box: take back one die, or all",
    "Arrow keys": "On the range strip or the map: move the chosen target or token",
    "+, -, 0": "On the map: zoom in, out, or to fit",
    "R": "On the map: measure with the ruler",
}
