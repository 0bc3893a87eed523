"""Every page of a campaign. Each is imported when it is first opened, which keeps start-up short."""

from archersheet.ui.base.looks import PageKind

# Those with a title are listed in the sidebar, in this order, with the game's own after the first group.
PLAY = (
    PageKind("sheet", "", "sheet.page", "SheetPage"),
    PageKind("encounter", "", "encounter.page", "EncounterPage"),
    PageKind("party", "The party", "party.page", "PartyPage"),
    PageKind("log", "Journal", "journal.page", "LogPage"),
    PageKind("bestiary", "Bestiary", "encounter.bestiary", "BestiaryPage"),
)
RULES = (
    PageKind("rules", "House rules", "rules.page", "RulesPage"),
    PageKind("content", "Own content", "rules.content_page", "ContentPage"),
)
