"""Every page of a campaign. Each is imported when it is first opened, which keeps start-up short."""

from archersheet.ui.base.looks import PageKind

# Those with a title are listed in the sidebar, in this order.
PAGES = (
    PageKind("sheet", "", "sheet.page", "SheetPage"),
    PageKind("encounter", "", "encounter.page", "EncounterPage"),
    PageKind("party", "The party", "party.page", "PartyPage"),
    PageKind("log", "Journal", "journal.page", "LogPage"),
    PageKind("library", "Library", "library.page", "LibraryPage"),
    PageKind("rules", "House rules", "rules.page", "RulesPage"),
)
