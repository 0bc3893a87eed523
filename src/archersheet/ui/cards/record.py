"""The card of a record: in the Library, beside its form, in Add foes and in the shop."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from archersheet.campaign.library import words
from archersheet.campaign.library.kinds import KINDS
from archersheet.campaign.library.shelves import item_key
from archersheet.core.game.presenter import Fact
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry
from archersheet.core.model.foes import Creature
from archersheet.ui.cards.facts import Facts, facts_of
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.source_mark import SourceMark
from archersheet.ui.widgets.text import Label, ShortLabel


class RecordCard(Card):
    """Where it came from is marked only where there is time to care, and so not in the dialogs of play."""

    def __init__(self, size: int = 13, *, is_marked: bool = False) -> None:
        super().__init__(margin=12)
        self._is_marked = is_marked
        self.setAccessibleName("Card")
        self.name, self.kind = ShortLabel(size=size + 8, serif=True), Label(role="muted", size=12)
        self.mark, self.facts = SourceMark(), Facts(size)
        self.add(row(self.name, self.mark, STRETCH, self.kind), self.facts)

    def show_record(
        self, game: Game[Character], kind: str, record: Entry, facts: Sequence[Fact] = ()
    ) -> None:
        """A foe is shown as the fighter that it makes."""
        self.name.setText(record.name)
        self.kind.setText(KINDS[kind].one.capitalize())
        self.mark.show_source(record.provenance * self._is_marked, is_unchecked=record.is_unchecked)
        if isinstance(record, Creature):
            facts = facts_of(game, game.catalogue.foe(record))
        self.facts.show_facts(facts or words.facts(game, kind, record))

    def show_item(self, game: Game[Character], ref: str) -> None:
        if key := item_key(game, ref):
            self.show_record(game, key[0], game.catalogue.records(key[0])[ref])
        else:
            self.show_nothing("The Library has no numbers for it.")

    def show_nothing(self, why: str) -> None:
        self.name.setText("")
        self.kind.setText("")
        self.mark.show_source("", is_unchecked=False)
        self.facts.show_facts([("", why)])

    def scrolled(self) -> QScrollArea:
        """For a dialog, where it is as tall as what stands beside it."""
        self.add(STRETCH)
        area = scrolling(holder(column(self)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return area
