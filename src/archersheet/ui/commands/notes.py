"""Before and after the fight: pasting, the party, the spoils and the journal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from archersheet.campaign.document import someone
from archersheet.campaign.play.entries import at_the_table
from archersheet.core.base.records import Refusal
from archersheet.ui.base.page import Place
from archersheet.ui.commands.exchange import export, paste
from archersheet.ui.commands.play import in_view
from archersheet.ui.shell.window import MainWindow

if TYPE_CHECKING:
    from archersheet.campaign.players.shown import Chapter


def paste_profiles(window: MainWindow) -> None:
    paste(window, None)


def type_profile(window: MainWindow) -> None:
    paste(window, "")


def show_party(window: MainWindow) -> None:
    window.go(Place("party"))


def party_test(window: MainWindow) -> None:
    """In an encounter, the selected fighters take it; anywhere else, everyone at the table."""
    from archersheet.ui.party.testing import choose_test

    campaign, encounter_id = window.session.campaign, ""
    bodies = at_the_table(campaign)
    if window.workspace.place.kind == "encounter":
        ids, encounter_id = in_view(window, party=not window.workspace.encounter_page.selected)
        bodies = [body for each in ids if not (body := someone(campaign, each, encounter_id)).dead]
    if not bodies:
        raise Refusal("There is no one here who can take a test.")
    choose_test(window, window.session, bodies, encounter_id)


def share_spoils(window: MainWindow) -> None:
    from archersheet.ui.party.spoils import SpoilsDialog

    kind, subject = window.workspace.place
    SpoilsDialog(window, window.session, subject if kind == "encounter" else "")


def export_journal(window: MainWindow) -> None:
    from archersheet.campaign.players import written
    from archersheet.ui.journal.export import ask_export
    from archersheet.ui.journal.page import LogPage

    def write(suffix: str, title: str, chapters: Sequence[Chapter]) -> None:
        if suffix == ".pdf":
            from archersheet.ui.commands.printing import export_paper
            from archersheet.ui.paper.pages import prose

            export_paper(window, prose(title, "Journal", written.as_plain(chapters)))
        else:
            text = written.as_markdown(title, chapters)
            export(window, "Export the journal", title, suffix, [text.encode()])

    page = window.workspace.page
    ask_export(
        window, window.session.campaign, page.evenings.chosen if isinstance(page, LogPage) else None, write
    )
