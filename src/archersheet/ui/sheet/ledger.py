"""The Advancement tab: the game's own choices above the ledger of awards and purchases."""

from typing import Any

from archersheet.campaign import characters
from archersheet.campaign.document import Campaign
from archersheet.core.base.wording import signed
from archersheet.core.model.character import LedgerEntry
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.play.care import award_xp
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import unless_forbidden
from archersheet.ui.widgets.layout import Row, Rows, row
from archersheet.ui.widgets.text import Label, ShortLabel, show_if
from archersheet.ui.widgets.theme import px

_PAGE = 30


class LedgerRow(Row[LedgerEntry]):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.day, self.reason, self.amount = (
            Label(role="muted", size=11),
            ShortLabel(),
            Label(size=12, bold=True),
        )
        self._subject = subject
        self.refund = Button("", self._refund, "link", size=12)
        self.refund.setFixedWidth(px(72))
        self.setLayout(row(self.day, (self.reason, 1), self.amount, self.refund, spacing=8))

    def _refund(self) -> None:
        subject, entry = self._subject, self.value

        def edit(campaign: Campaign) -> Campaign:
            return characters.refund(campaign, subject.character, entry, subject.encounter_id)

        objection = characters.refund_objection(subject.character, entry)
        unless_forbidden(self, objection, lambda: subject.session.apply("Refund", edit))

    def fill(self) -> None:
        entry = self.value
        self.day.setText(entry.day.isoformat())
        self.reason.setText(entry.reason + (" (taken back)" if entry.refunded else ""))
        amounts = ([f"{signed(entry.xp)} XP"] if entry.xp else []) + (
            [f"{signed(entry.picks)} picks"] if entry.picks else []
        )
        self.amount.setText(", ".join(amounts))
        verb = "Take back" if entry.kind == "award" else "Refund"
        is_open = not entry.refunded and entry.kind != "refund"
        self.refund.relabel((verb if is_open else ""), f"{verb} {entry.reason}")
        self.refund.setEnabled(is_open)


class Ledger(Part):
    watches = ("ledger",)

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Ledger")
        self._most = _PAGE
        self.add_tools(
            Button(
                "+ Award XP",
                lambda: award_xp(self, subject.session, [subject.body_id], subject.encounter_id),
                "link",
                size=12,
            )
        )
        self.rows: Rows[LedgerEntry] = Rows(
            lambda: LedgerRow(subject), "No awards or purchases yet. Award some XP to begin."
        )
        self.more = Button("Show older entries", self._show_more, "link", size=12)
        self.add(self.rows, self.more)

    def _show_more(self) -> None:
        self._most += 3 * _PAGE
        self.fill(self.subject.character)

    def fill(self, character: Any) -> None:
        self.rows.show_values(character.ledger[: -self._most - 1 : -1])
        show_if(self.more, len(character.ledger) > self._most)


class AdvancementTab(Part):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.parts = [subject.session.looks.advancement(subject), Ledger(subject)]
        self.add(*self.parts)
