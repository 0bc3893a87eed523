"""Selling something, or handing it to another character."""

from PySide6.QtWidgets import QWidget

from archersheet.campaign.play import money
from archersheet.core.base.records import HIGHEST_COUNT
from archersheet.core.model.character import Character, Item
from archersheet.core.model.interview import Option
from archersheet.ui.base.subject import Subject
from archersheet.ui.play.bargain import BargainButton
from archersheet.ui.play.coin_field import CoinField
from archersheet.ui.play.purse import spend, takers
from archersheet.ui.play.telling import Preview, announce, on_change
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.lists import PickDialog


class SaleDialog(PickDialog):
    def __init__(self, parent: QWidget, subject: Subject[Character, object]) -> None:
        self._subject, self._catalogue = subject, subject.game.catalogue
        self._items = {item.id: item for item in subject.character.items if item.quantity}
        options = [
            Option(item.id, item.label, f"{item.quantity}, {item.place}") for item in self._items.values()
        ]
        super().__init__(parent, "Sell or hand over", options, moved=self._propose)
        self.count = NumberField("How many", least=1, most=HIGHEST_COUNT, value=1)
        self.taker = Picker("To", options=[("", "A buyer"), *takers(subject)])
        self.price = CoinField("Price of them all", self._catalogue)
        self.preview = Preview(self._describe, self.price)
        self.bargain = BargainButton(subject, lambda: self._item.id, self.preview.follow)
        self._verb = self.add_button("Sell", self._part_with, closes=False)
        self._proposed_for: tuple[str, int] | None = None
        on_change((self.count, self.taker), self._propose)

    @property
    def _item(self) -> Item:
        return self._items[self.chosen.id]

    def _propose(self) -> None:
        wanted = (self._item.id, self.count.typed) if self.results.chosen else None
        # A price that was typed stays when only the number changes.
        is_typed = self.price.isModified() and wanted and wanted[0] == (self._proposed_for or [""])[0]
        if wanted and wanted != self._proposed_for and not is_typed:
            worth = self._catalogue.worth(self._item, self.count.typed)
            self.price.propose(worth * self._catalogue.trade_percent(resale=True) // 100)
        self._proposed_for = wanted
        self.price.setEnabled(not self.taker.value)
        self.bargain.setEnabled(bool(wanted) and not self.taker.value)
        self._verb.relabel("Hand over" if self.taker.value else "Sell")
        self.preview.follow()

    def _describe(self) -> str:
        what = f"{self.count.typed} × {self._item.name}"
        if self.taker.value:
            return f"Enter hands {what} to {self.taker.currentText()}."
        price, why = self.bargain.price(self.price.amount, selling=True)
        if not price:
            return "The tables have no price for this. Type what the buyer offers."
        return f"Enter sells {what} for {self._catalogue.money_text(price)}.{why}"

    def _part_with(self) -> None:
        subject, item, count = self._subject, self._item, self.count.typed
        who, to, where = subject.body_id, self.taker.value, subject.encounter_id
        if to:
            announce(
                subject.session, "Hand over", lambda c: money.hand_item(c, who, to, item.id, count, where)
            )
            self.accept()
        else:
            price, _ = self.bargain.price(self.price.amount, selling=True)
            spend(
                self,
                subject,
                0,
                "Sell",
                lambda c: money.sell(c, who, item.id, count, price, where),
                trading=price > 0,
            )


def sell_or_give(
    parent: QWidget, subject: Subject[Character, object], item_id: str = "", count: int = 1
) -> None:
    if not any(item.quantity for item in subject.character.items):
        subject.session.notice.emit(f"{subject.character.title} has nothing to sell.")
        return
    dialog = SaleDialog(parent, subject)
    price = row((dialog.price, 1), dialog.bargain)
    dialog.present(form(dialog.count, dialog.taker, ("Price of them all", price)), dialog.preview)
    if item_id:
        dialog.results.show_options(dialog.results.options, item_id)
        dialog.count.setText(str(count))
