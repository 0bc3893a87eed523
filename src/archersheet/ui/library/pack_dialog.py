"""Choosing what goes into a pack, which is often made for the players."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from archersheet.campaign import own_content
from archersheet.campaign.document import Campaign, game_of
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import spoken
from archersheet.core.model.content import Content
from archersheet.core.model.interview import Option
from archersheet.storage.exchange import Pack
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.lists import OptionList
from archersheet.ui.widgets.text import note

_RULES = "house_rules"
_THE_GMS = ("foes", "creature_traits", "foe_groups", "random_tables")


class PackDialog(Dialog):
    def __init__(self, parent: QWidget, campaign: Campaign, write: Callable[[Pack[Content]], object]) -> None:
        rules = game_of(campaign).rules.catalogue
        names = {
            (_RULES, key): f"{rules[key].name}: {rules[key].shown(value)}"
            for key, value in campaign.house_rules.items()
        } | {(kind, each.id): each.name for kind, rows in campaign.content.kinds().items() for each in rows}
        if not names:
            raise Refusal("This campaign has no house rules or content of its own to put in a pack.")
        super().__init__(parent, "Export a pack", 560, 460)
        self._campaign = campaign
        self.listing = OptionList("What goes in")
        self.listing.show_options([Option(key, name, spoken(kind)) for (kind, key), name in names.items()])
        self._rows: dict[tuple[str, str], QTreeWidgetItem] = {
            key: item for place, key in enumerate(names) if (item := self.listing.topLevelItem(place))
        }
        self._tick(lambda kind: kind not in _THE_GMS)
        self.listing.itemChanged.connect(self._add_needed)
        self.listing.itemClicked.connect(lambda item: self.listing.setCurrentItem(item, 0))  # for Space
        self.add_button("Export…", lambda: write(self._chosen()))
        self.present(
            note("What is ticked goes in whole, with its notes, and with whatever it needs. Space ticks."),
            (self.listing, 1),
            row(
                (note("Foes and tables start unticked, since players may read the file."), 1),
                Button("Tick all", self._all),
            ),
        )

    def _all(self) -> None:
        self._tick(lambda _: True)

    def _tick(self, is_wanted: Callable[[str], bool]) -> None:
        with QSignalBlocker(self.listing):
            for (kind, _), item in self._rows.items():
                item.setCheckState(0, Qt.CheckState.Checked if is_wanted(kind) else Qt.CheckState.Unchecked)
        self._add_needed()

    def _add_needed(self) -> None:
        """So that the list shows all that the file will hold."""
        content = self._pack().content
        with QSignalBlocker(self.listing):
            for kind, rows in content.kinds().items() if content else ():
                for each in rows:
                    self._rows[kind, each.id].setCheckState(0, Qt.CheckState.Checked)

    def _chosen(self) -> Pack[Content]:
        if not any(item.checkState(0) == Qt.CheckState.Checked for item in self._rows.values()):
            raise Refusal("Tick at least one.")
        return self._pack()

    def _pack(self) -> Pack[Content]:
        campaign = self._campaign
        ticked = {key for key, item in self._rows.items() if item.checkState(0) == Qt.CheckState.Checked}
        rules = {key: value for key, value in campaign.house_rules.items() if (_RULES, key) in ticked}
        return Pack(campaign.game, own_content.with_needed(campaign.content, ticked), rules)
