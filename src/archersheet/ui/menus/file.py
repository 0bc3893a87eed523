"""The File menu."""

from archersheet.ui.menus.command import Command, Items, Key, Submenu

ITEMS: Items = [
    Command("campaigns", "new_campaign", "&New campaign…", "Ctrl+Shift+N", ""),
    Command("campaigns", "open_campaign", "&Open campaign…", Key.Open, ""),
    Submenu("campaigns", "fill_recent", "Open &recent"),
    Command("campaigns", "all_campaigns", "&Find a campaign…", "Ctrl+Shift+O", ""),
    None,
    Command("campaigns", "rename_campaign", "Rena&me campaign…"),
    Command("campaigns", "play_alone", "Playing a&lone…"),
    Command("campaigns", "save_elsewhere", "&Save elsewhere…", "Ctrl+Shift+S"),
    Command("campaigns", "delete_campaign", "&Delete campaign…"),
    None,
    Command("recovery", "restore", "Res&tore from a backup…"),
    Command("recovery", "recover_deleted", "Re&cover a deleted campaign…", needs=""),
    None,
    Command("grounds", "import_map", "Import &a map…"),
    Command("exchange", "import_pack", "&Import a pack…"),
    Command("exchange", "export_pack", "&Export a pack…"),
    Command("notes", "export_journal", "Export the &journal…"),
    None,
    Command("printing", "export_pdf", "E&xport as PDF…", "Ctrl+Shift+P"),
    Command("printing", "print_page", "&Print…", Key.Print),
    None,
    Command("view", "quit_app", "&Quit", Key.Quit, ""),
]
