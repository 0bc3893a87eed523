"""What the dice said to a question or on a table, and what can be done with it."""

import re
from collections.abc import Iterator

from archersheet.campaign.play import prompts
from archersheet.campaign.play.entries import at_the_table
from archersheet.campaign.play.takings import Takings
from archersheet.core.base.records import new_id
from archersheet.ui.base.page import Host, Place
from archersheet.ui.play.telling import announce
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import Piece
from archersheet.ui.widgets.text import Label, note


def tell(host: Host, told: prompts.Told, hero_id: str = "", *, secret: bool = True) -> None:
    session = host.session
    session.edit("Roll", lambda campaign: prompts.record(campaign, told, secret=secret))
    dialog = Dialog(host.window(), "What the dice say", 520)
    dialog.present(
        Label(told.lead[:300], wrap=True),
        Label(told.text[:600], size=20, wrap=True),
        note(" ".join(told.working[:8])),
        *_offers(host, dialog, Takings(session.campaign, told.text), hero_id),
        leave="Close",
    )


def _offers(host: Host, dialog: Dialog, found: Takings, hero_id: str) -> Iterator[Piece]:
    session, key = host.session, new_id()

    def meet() -> None:
        session.edit("New encounter", lambda campaign: found.meet(campaign, key, session.dice()))
        host.go(Place("encounter", key))

    def take() -> None:
        announce(session, "Take it", lambda campaign: found.take(campaign, taker.value))
        taking.setEnabled(False)

    if found.foes:
        dialog.add_button("Make the encounter", meet)
        yield Label(f"Foes: {found.foes_text}", wrap=True)
    if found.loot_text and (heroes := [(each.id, each.title) for each in at_the_table(session.campaign)]):
        taker = Picker("Who takes it", None, heroes, hero_id or None)
        taking = dialog.add_button("Take it", take, closes=not found.foes, risky=found.has_a_catch)
        yield form(("To take", Label(found.loot_text, wrap=True)), taker)
    if re.search(r"[0-9] \w", found.text) and not (found.foes or found.loot_text):
        yield note("It names no foe, money or goods that the Library has.")
