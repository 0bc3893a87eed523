"""What the Library adds to a foe's card: sending it to an encounter."""

from functools import partial

from PySide6.QtWidgets import QMenu

from archersheet.campaign.fight import encounters
from archersheet.core.base.records import new_id
from archersheet.ui.base.page import Host, Place, RecordPart
from archersheet.ui.encounter.joining import Joining
from archersheet.ui.widgets.buttons import MenuButton, menu_item
from archersheet.ui.widgets.dialogs import ask_form


class FoePart(RecordPart):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.deed = MenuButton("Add to an encounter", self._fill_add, "primary")

    def _fill_add(self, menu: QMenu) -> None:
        for each in self.workspace.session.campaign.encounters[::-1][:20]:
            menu_item(menu, each.title, partial(self._add_to, each.id))
        menu_item(menu, "A new encounter", partial(self._add_to, ""))
        menu.setActiveAction(menu.actions()[0])

    def _add_to(self, encounter_id: str) -> None:
        session, foe, key = self.workspace.session, self.record, encounter_id or new_id()
        joining = Joining(session, key)

        def add() -> None:
            if not any(each.id == key for each in session.campaign.encounters):
                session.edit("New encounter", lambda campaign: encounters.add_encounter(campaign, key))
            joining.add(lambda: session.game.catalogue.foe(foe))
            self.workspace.go(Place("encounter", key))

        ask_form(self, f"Add: {foe.name}", "Add", add, joining.fields())
