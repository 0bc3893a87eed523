"""The shop: arms, goods and services, bought at their price or added for free."""

from functools import partial

from PySide6.QtWidgets import QWidget

from archersheet.campaign.play import money
from archersheet.core.base.records import new_id
from archersheet.core.game.catalogue import Ware
from archersheet.core.model.character import Character, Item
from archersheet.core.model.interview import Option
from archersheet.ui.base.subject import Subject
from archersheet.ui.cards.record import RecordCard
from archersheet.ui.play.bargain import BargainButton
from archersheet.ui.play.coin_field import CoinField
from archersheet.ui.play.purse import spend
from archersheet.ui.play.telling import Preview, on_change
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.lists import PickDialog
from archersheet.ui.widgets.text import Label


class Shop(PickDialog):
    def __init__(self, parent: QWidget, subject: Subject[Character, object]) -> None:
        self._subject, self._catalogue = subject, subject.game.catalogue
        self._wares = {ware.ref: ware for ware in self._catalogue.wares()}
        options = [
            Option(
                each.ref,
                each.name + (f" ×{each.bundle}" if each.bundle > 1 else ""),
                f"{self._catalogue.money_text(each.price)}  ·  {each.kind}" if each.price else each.kind,
            )
            for each in self._wares.values()
        ]
        means = partial(self._catalogue.find, "gear")
        self.card = RecordCard()
        super().__init__(
            parent,
            "Add or buy gear",
            options,
            free=True,
            means=means,
            moved=self._propose,
            beside=self.card.scrolled(),
        )
        self.count = NumberField("How many", least=1, most=9999, value=1)
        self.price, self.price_label = CoinField("Price of one", self._catalogue), Label("Price of one")
        self._usual_count = 1
        self.preview = Preview(self._describe, self.count, self.price)
        self.bargain = BargainButton(subject, lambda: self._ware.name, self.preview.follow)
        self._priced: str | None = None
        self._buy = self.add_button("Buy", lambda: self._take(self._cost()[0]), closes=False)
        self._free_button = self.add_button("Add for free", lambda: self._take(0), closes=False)
        on_change([self.price], self._name_the_buttons)

    @property
    def _ware(self) -> Ware:
        return self._wares.get(self.chosen.id) or Ware("", self.chosen.name, "")

    def _propose(self) -> None:
        if self.results.chosen and self._ware.ref != self._priced:
            self._priced, bundle = self._ware.ref, self._ware.bundle
            if self.count.typed == self._usual_count:  # a number that was typed stays
                self.count.show_value(bundle)
            self._usual_count = bundle
            self.price_label.setText(f"Price of {bundle if bundle > 1 else 'one'}")
            self.price.setAccessibleName(self.price_label.text())
            self.price.propose(self._ware.price)
            self.card.show_item(self._subject.game, self._ware.ref)
        self._name_the_buttons()
        self.preview.follow()

    def _name_the_buttons(self) -> None:
        is_priced = bool(self.price.text().strip())
        self._buy.relabel("Buy" if is_priced else "Add")
        self._free_button.setEnabled(is_priced)
        self.bargain.setEnabled(is_priced)

    def _cost(self) -> tuple[int, str]:
        """A part of a bundle is priced to the next smallest coin."""
        return self.bargain.price(
            -(-self.count.typed * self.price.amount // self._ware.bundle), selling=False
        )

    def _describe(self) -> str:
        (price, why), text, purse = self._cost(), self._catalogue.money_text, self._subject.character.money
        what = f"{self.count.typed} × {self._ware.name}"
        if not self.results.chosen:
            return f"The purse holds {text(purse)}."
        if not price:
            return f"Enter adds {what} for free, unless you type a price. The purse holds {text(purse)}."
        campaign, buyer = self._subject.session.campaign, self._subject.character
        if short := money.objection(campaign, buyer, price, trading=True):
            return short + why
        return f"Enter pays {text(price)} for {what}, which leaves {text(purse - price)}.{why}"

    def _take(self, price: int) -> None:
        subject, ware, count = self._subject, self._ware, self.count.typed
        items = (
            self._catalogue.new_items(ware.ref, count)
            if ware.ref
            else [Item(new_id(), ware.name, quantity=count)]
        )
        bought = money.Purchase(items[0].with_quantity, () if ware.is_service else items, price)
        label = f"{'Buy' if price else 'Add'} {ware.name}"
        spend(
            self,
            subject,
            price,
            label,
            lambda c: money.buy(c, subject.body_id, bought, subject.encounter_id),
            trading=price > 0,
        )


def add_gear(parent: QWidget, subject: Subject[Character, object], ref: str = "", count: int = 0) -> None:
    shop = Shop(parent, subject)
    fields = form(shop.count)
    fields.addRow(shop.price_label, row((shop.price, 1), shop.bargain))
    shop.present(fields, shop.preview, focus=shop.count if ref else None)
    if ref:
        shop.results.show_options(shop.results.options, ref)
        shop.count.setText(str(count or shop.count.typed))
        shop.count.selectAll()
