"""The bestiary: every creature, searched by name, group or trait."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from archersheet.campaign.fight import encounters
from archersheet.core.base.records import new_id
from archersheet.core.model.interview import Option
from archersheet.ui.base.page import Host, Page, Place
from archersheet.ui.cards.facts import Facts, facts_of
from archersheet.ui.encounter.joining import Joining
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.dialogs import ask_form
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.text import Label, ShortLabel, note, show_if, title


class BestiaryPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self._options: list[Option] = []
        self._game: object = None
        self.name, self.doubts, self.count = ShortLabel(size=24, serif=True), note(), Label(role="muted")
        self.facts = Facts(15)
        self.add = MenuButton("Add to an encounter", self._fill_add, "primary")
        self.results = OptionList("Creatures", self.add.click, self._show)
        self.search = SearchField(
            self.results, self._filter, "Search by name, group or trait, such as “undead fear”"
        )
        self.search.returnPressed.connect(self.add.click)
        details = scrolling(holder(column(self.facts, self.doubts, STRETCH, spacing=12)))
        details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.card = Card(margin=14)
        self.card.add(self.name, (details, 1), row(self.add, STRETCH))
        own = Button("Change or add one…", lambda: workspace.go(Place("content", "foes")))
        paste = Button("Paste your own…", lambda: workspace.command.emit("paste_profiles"))
        header = row(title("Bestiary"), self.count, STRETCH, paste, own, spacing=10)
        self.setLayout(column(header, (row((column(self.search, (self.results, 1)), 1), (self.card, 1)), 1)))

    def refresh(self) -> None:
        if self.session.game is not self._game:
            self._game = self.session.game
            self._options = self.session.game.catalogue.foe_options()
            self._filter()

    def arrive(self, subject: str) -> None:
        if subject:
            self.search.clear()
            self._filter(subject)
        self.search.setFocus()

    def _filter(self, chosen: str | None = None) -> None:
        found = self.search.matching(self._options)
        self.results.show_options(found, found[0].id if found and self.search.text() else chosen)
        self.count.setText(f"{len(found)} of {len(self._options)}")

    def _show(self) -> None:
        chosen, game = self.results.chosen, self.session.game
        show_if(self.add, chosen)
        self.name.setText(chosen.name if chosen else "Nothing matches that search")
        if chosen is None:
            self.facts.show_facts([])
            self.doubts.setText("")
            return
        record = game.catalogue.records("foes")[chosen.id]
        body = game.catalogue.foe(record)
        first, *rest = facts_of(game, body)
        self.facts.show_facts([first, ("Wounds", str(game.health.full_wounds(body))), *rest])
        self.doubts.setText(f"Check against your book. {'. '.join(record.doubts)}." if record.doubts else "")

    def _fill_add(self, menu: QMenu) -> None:
        for each in self.session.campaign.encounters[::-1][:20]:
            menu_item(menu, each.title, partial(self._add_to, each.id))
        menu_item(menu, "A new encounter", partial(self._add_to, ""))
        menu.setActiveAction(menu.actions()[0])

    def _add_to(self, encounter_id: str) -> None:
        chosen, session, key = self.results.chosen, self.session, encounter_id or new_id()
        if chosen is None:
            return
        catalogue, joining = session.game.catalogue, Joining(session, key)

        def add() -> None:
            if not any(each.id == key for each in session.campaign.encounters):
                session.edit("New encounter", lambda campaign: encounters.add_encounter(campaign, key))
            joining.add(lambda: catalogue.foe(catalogue.records("foes")[chosen.id]))
            self.workspace.go(Place("encounter", key))

        ask_form(self, f"Add: {chosen.name}", "Add", add, joining.fields())
