"""The Attack menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("attack", "loose", "&Loose, or loose again", "L F5"),
    Command("attack", "type_dice", "Type your own &dice", "Ctrl+D"),
    Command("attack", "who_rolls", "W&ho rolls…"),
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
]
