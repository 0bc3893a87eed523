"""Adding gear from the tables: given, or bought at its price."""

from PySide6.QtWidgets import QWidget

from archersheet.campaign import characters
from archersheet.core.base.records import HIGHEST_COUNT, new_id
from archersheet.core.game.catalogue import Ware
from archersheet.core.model.character import Item, with_items
from archersheet.core.model.interview import Option
from archersheet.ui.base.subject import Subject
from archersheet.ui.widgets.dialogs import form, unless_forbidden
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.lists import PickDialog
from archersheet.ui.widgets.text import Label, note


def add_gear(parent: QWidget, subject: Subject) -> None:
    game, session = subject.game, subject.session
    wares = {ware.ref: ware for ware in game.catalogue.wares()}
    lots = NumberField("How many", least=1, most=9999, value=1)
    prices = {
        worth: NumberField(f"Price of one in {name}", most=HIGHEST_COUNT)
        for name, worth in game.catalogue.coins
    }

    def ware() -> Ware:
        return wares.get(dialog.chosen.id) or Ware("", dialog.chosen.name, "")

    def show_price() -> None:
        price = ware().price if dialog.results.chosen else 0
        for field, coins in zip(prices.values(), game.catalogue.in_coins(price), strict=True):
            field.setModified(False)
            field.show_value(coins)

    def items() -> list[Item]:
        count = lots.typed * ware().bundle
        return (
            game.catalogue.new_items(ware().ref, count)
            if ware().ref
            else [Item(new_id(), ware().name, quantity=count)]
        )

    def give() -> None:
        session.edit(f"Add {ware().name}", subject.editing(lambda body: with_items(body, items())))

    def buy() -> None:
        price, bought = lots.typed * sum(field.typed * worth for worth, field in prices.items()), items()
        money = subject.character.money
        purse = game.catalogue.money_text(money)
        objection = (
            f"That costs {game.catalogue.money_text(price)}, and the purse holds {purse}."
            if price > max(0, money)
            else ""
        )

        def pay() -> None:
            session.edit(
                f"Buy {bought[0].name}",
                lambda c: characters.buy(c, subject.character, bought, price, subject.encounter_id),
            )
            dialog.accept()

        unless_forbidden(dialog, objection, pay)

    options = [
        Option(
            each.ref,
            each.name + (f" ×{each.bundle}" if each.bundle > 1 else ""),
            f"{each.kind}{f', {game.catalogue.money_text(each.price)}' if each.price else ''}",
        )
        for each in wares.values()
    ]
    dialog = PickDialog(parent, "Add or buy gear", options, free=True, moved=show_price)
    dialog.add_button("Add for free", give)
    dialog.add_button("Buy", buy, closes=False)
    coins = [piece for name, worth in game.catalogue.coins for piece in (prices[worth], Label(name, "muted"))]
    purse = (
        f"The purse holds {game.catalogue.money_text(subject.character.money)}. "
        "A missile weapon comes with its ammunition."
    )
    dialog.present(form(lots, ("Price of one", row(*coins, STRETCH))), note(purse))
