"""Choosing what of the journal to export, and for whom."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import evenings, write_up
from archersheet.campaign.players.shown import Chapter
from archersheet.campaign.players.view import journal_of
from archersheet.core.base.records import Refusal
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.text import note

type Write = Callable[[str, str, Sequence[Chapter]], object]  # the suffix, a title, and the text
_DETAILS: dict[write_up.Detail, str] = {
    "recap": "The recap and notes only",
    "events": "Every event",
    "working": "Every event, and for the GM its working and dice",
}


def ask_export(parent: QWidget, campaign: Campaign, in_view: evenings.Span | None, write: Write) -> None:
    spans = evenings.spans(campaign)
    options = [("", "Every evening"), *((str(span.number), span.title) for span in reversed(spans))]
    which = Picker("Evenings", options=options, chosen=str(in_view.number) if in_view else "")
    kind = Picker("Format", options=[(".md", "Markdown"), (".pdf", "PDF")])
    detail = Picker("With", options=_DETAILS.items(), chosen="events")

    def export(*, public: bool) -> None:
        chosen = [span for span in spans if which.value in ("", str(span.number))]
        title, chapters = journal_of(
            campaign, chosen, list(_DETAILS)[detail.currentIndex()], for_players=public
        )
        if not chapters:
            raise Refusal(f"There is nothing there {'for the players' if public else 'to export'} yet.")
        write(kind.value, title, chapters)

    dialog = Dialog(parent, "Export the journal", 480)
    if campaign.alone:
        dialog.add_button("Export…", partial(export, public=False))
        dialog.present(form(which, detail, kind))
        return
    dialog.add_button("For the players…", partial(export, public=True))
    dialog.add_button("For the GM…", partial(export, public=False))
    dialog.present(
        form(which, detail, kind),
        note(
            "The players get titles, dates and what they were told. What is secret, your notes, hidden foes, "
            "true names and foes' numbers are left out."
        ),
    )
