"""The Advancement tab: the game's own choices above the ledger of awards and purchases."""

from archersheet.campaign import characters
from archersheet.core.base.wording import counted, signed
from archersheet.core.model.character import Character, LedgerEntry
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.play.awards import award_xp
from archersheet.ui.sheet.common_parts import link
from archersheet.ui.widgets.dialogs import ask, unless_forbidden
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px


def _amount(entry: LedgerEntry) -> str:
    picks = signed(entry.picks)[0] + counted(abs(entry.picks), "pick")
    return ", ".join([f"{signed(entry.xp)} XP"] * bool(entry.xp) + [picks] * bool(entry.picks))


def _verb(entry: LedgerEntry) -> str:
    if entry.refunded or entry.kind == "refund":
        return ""
    return "Take back" if entry.kind == "award" else "Refund"


_COLUMNS: list[Column[LedgerEntry]] = [
    Column("For", lambda entry: entry.reason + (" (taken back)" if entry.refunded else "")),
    Column("Change", _amount, 140, right=True),
    Column("Day", lambda entry: entry.day.isoformat(), 92, right=True, muted=True),
]


class Ledger[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, "Ledger")
        self.refund = link("", self._refund)
        self.add_tools(
            self.refund,
            link(
                "+ Award XP", lambda: award_xp(self, subject.session, [subject.body_id], subject.encounter_id)
            ),
        )
        self.entries = LongList(
            "Awards and purchases",
            _COLUMNS,
            lambda entry: entry.id,
            taken=self._refund,
            moved=self._follow,
            empty="No awards or purchases yet. Award some XP to begin.",
        )
        self.entries.setMinimumHeight(px(112))
        self.add((self.entries, 1))

    def _follow(self) -> None:
        entry = self.entries.chosen
        show_if(self.refund, entry and _verb(entry))
        if entry:
            self.refund.relabel(f"{_verb(entry)} the chosen line…", f"{_verb(entry)} {entry.reason}")

    def _refund(self) -> None:
        subject, entry = self.subject, self.entries.chosen
        if entry is None or not _verb(entry):
            return

        def refund() -> None:
            subject.session.edit(
                _verb(entry), lambda c: characters.refund(c, subject.character, entry, subject.encounter_id)
            )

        if objection := characters.refund_objection(subject.character, entry):
            unless_forbidden(self, objection, refund)
        else:
            loses = "" if entry.kind == "award" else f" {subject.character.title} loses what was bought."
            text = f"{_verb(entry)} “{entry.reason[:200]}” ({_amount(entry)})?{loses}"
            ask(self, _verb(entry), text, [(_verb(entry), refund)], risky=True)

    def fill(self, character: C) -> None:
        self.entries.show_values(
            character.ledger[::-1], character.ledger[-1].id if character.ledger else None
        )


class AdvancementTab[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, bare=True)
        own, ledger = subject.session.looks.advancement(subject), Ledger(subject)
        self.parts = [own, ledger]
        self.box.setSpacing(px(8))
        self.add((own, 2), (ledger, 1))
