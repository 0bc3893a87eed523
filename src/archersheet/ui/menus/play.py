"""The Play menu."""

from archersheet.ui.menus.command import Command, Items

ITEMS: Items = [
    Command("play", "finder", "Find or do &anything…", "Ctrl+K"),
    Command("play", "roll_dice", "Roll &dice…", "D"),
    Command("play", "ask_question", "Ask a &question…", "Q"),
    Command("play", "all_tests", "Take a t&est…"),
    Command("notes", "party_test", "Test e&veryone…", "Shift+T"),
    None,
    Command("play", "damage", "I am &hit…", "H"),
    Command("play", "add_condition", "Add a &condition…", "C"),
    Command("play", "treat", "&Treat…", "Shift+H"),
    Command("play", "heal", "Heal with &no test…"),
    Command("play", "rest", "&Rest, or pass time…", "R"),
    Command("play", "travel", "Travel, or &journey…"),
    None,
    Command("play", "purse", "&Pay or receive…"),
    Command("play", "shop", "&Buy…"),
    Command("play", "sell", "&Sell or hand over…"),
    Command("play", "learn_spell", "&Learn a spell…"),
    None,
    Command("play", "award_xp", "Award &XP…", "X"),
    Command("notes", "share_spoils", "After the &fight: loot and XP…", "Ctrl+R"),
]
