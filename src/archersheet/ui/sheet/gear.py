"""The Gear tab: money, and everything worn, carried or stored."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from archersheet.campaign.play.money import with_payment
from archersheet.core.base.records import HIGHEST_COUNT, without
from archersheet.core.base.wording import folded, has_words, sort_key
from archersheet.core.game.catalogue import Ware
from archersheet.core.model.character import Character, Item, Stowage, with_item
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.cards.record import RecordCard
from archersheet.ui.play.purse import open_purse
from archersheet.ui.play.selling import sell_or_give
from archersheet.ui.sheet import shop
from archersheet.ui.sheet.common_parts import link
from archersheet.ui.sheet.item_dialogs import edit_item
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import STRETCH, Beside, Card, row
from archersheet.ui.widgets.lists import SearchField
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.text import Label, ShortLabel, note, show_if
from archersheet.ui.widgets.theme import px

_PLACES = [(each, each.title()) for each in get_args(Stowage)]
_LONGEST_NOTE_SHOWN = 300
_AROUND_THE_LIST = 150


def _weight(item: Item) -> str:
    return f"{round(item.enc * item.quantity, 2):,g}" if item.enc and not item.uncounted else ""


class Purse[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, "Money")
        self.add_tools(link("Pay or receive…", lambda: open_purse(self, subject.plain)))
        self.coins: dict[int, NumberField] = {}
        line = row(spacing=4)
        for name, worth in subject.game.catalogue.coins:
            commit = partial(self._set, worth)
            field = NumberField(
                f"Money in {name}", commit, -HIGHEST_COUNT, HIGHEST_COUNT, width=58, size=15, bold=True
            )
            field.takes_changes, self.coins[worth] = True, field
            line.addLayout(row(field, Label(name, "muted"), spacing=3))
        self.add(row(line, STRETCH), note("Type −3 to pay three, or +10 to add ten."), STRETCH)

    def _set(self, worth: int, count: int) -> None:
        change = (count - int(self.coins[worth].value)) * worth
        note = f"the purse is changed by {'+' * (change > 0)}{self.subject.game.catalogue.money_text(change)}"
        self.subject.change("Money", lambda body: with_payment(body, change, "Set on the sheet"), note=note)

    def fill(self, character: C) -> None:
        counts = self.subject.game.catalogue.in_coins(character.money)
        for field, count in zip(self.coins.values(), counts, strict=True):
            field.show_value(count)


class ChosenItem(Card):
    """The one set of controls, for whichever row is chosen."""

    item: Item

    def __init__[C: Character](self, subject: Subject[C, object]) -> None:
        super().__init__(role="inset", margin=7)
        self._subject = subject
        self.name, self.remarks = ShortLabel(size=14, bold=True), note()
        self.quantity = NumberField("Quantity", self._count, most=HIGHEST_COUNT, width=60)
        self.place = Picker("Where it is", lambda place: self._change("Move an item", place=place), _PLACES)
        self.edit = Button("Edit…", lambda: edit_item(self, subject, self.item))
        self.sell = Button("Sell or give…", lambda: sell_or_give(self, subject.plain, self.item.id))
        self.remove = Button("Remove", self._remove)
        controls = row(
            Label("How many", "muted", 12),
            self.quantity,
            self.place,
            STRETCH,
            self.edit,
            self.sell,
            self.remove,
        )
        self.add(self.name, self.remarks, controls)

    def _change(self, label: str, **fields: object) -> None:
        self._subject.change(label, lambda body: with_item(body, replace(self.item, **fields)))

    def _count(self, count: int) -> None:
        self._change("Quantity", quantity=count, uncounted=False)

    def _remove(self) -> None:
        item, name = self.item, self.item.with_quantity
        note = f"{name} is removed from the sheet"
        self._subject.remove(name, lambda body: replace(body, items=without(body.items, item.id)), note)

    def show_item(self, item: Item) -> None:
        self.item = item
        self.name.setText(item.label)
        self.remarks.say(item.note[:_LONGEST_NOTE_SHOWN] + "…" * (len(item.note) > _LONGEST_NOTE_SHOWN))
        self.quantity.zero = "∞" if item.uncounted else ""
        self.quantity.show_value(0 if item.uncounted else item.quantity)
        self.place.show_options(_PLACES, item.place)
        self.quantity.setAccessibleName(f"Quantity of {item.name}")
        self.place.setAccessibleName(f"Where {item.name} is")
        self.edit.setAccessibleName(f"Edit {item.name}")
        self.sell.setAccessibleName(f"Sell or hand over {item.name}")
        self.remove.setAccessibleName(f"Remove {item.name}")


class AboutItem(QWidget):
    """The chosen item's card, beside what is for sale, with things of its kind first."""

    def __init__(self, subject: Subject[Character, object]) -> None:
        super().__init__()
        self._subject, self.card = subject, RecordCard(is_marked=True)
        self._shown: object = None
        money = subject.game.catalogue.money_text
        columns: list[Column[Ware]] = [
            Column("For sale", lambda ware: ware.name),
            Column("Price", lambda ware: money(ware.price), 90, right=True, muted=True),
        ]
        self.wares = LongList("For sale", columns, taken=self._buy)
        self.setLayout(row((self.card.scrolled(), 1), (self.wares, 1)))

    def _buy(self) -> None:
        if self.wares.chosen:
            shop.add_gear(self, self._subject, self.wares.chosen.ref)

    def show_item(self, item: Item | None) -> None:
        game, ref = self._subject.game, item.ref if item else ""
        if (game, ref) != self._shown:
            self._shown, wares = (game, ref), game.catalogue.wares()
            self.card.show_item(game, ref)
            kind = next((ware.kind for ware in wares if ware.ref == ref), "")
            self.wares.show_values([])
            self.wares.show_values(
                sorted((each for each in wares if each.price), key=lambda each: each.kind != kind)
            )


class Inventory[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, "Inventory")
        self._items: list[Item] = []
        self._owner = ""
        self._unsorted: tuple[Item, ...] = ()
        self.chosen = ChosenItem(subject)
        columns: list[Column[Item]] = [
            Column("Item", lambda item: item.label),
            Column("Note", lambda item: item.note, muted=True),
            Column("How many", lambda item: "∞" if item.uncounted else f"{item.quantity:,}", 76, right=True),
            Column("Where", lambda item: item.place.title(), 72, muted=True),
        ]
        if "enc" in subject.game.catalogue.item_fields:
            columns.append(Column("Encumbrance", _weight, 92, right=True, muted=True))
        self.items = LongList(
            "Items", columns, lambda item: item.id, taken=self.chosen.edit.click, moved=self._follow
        )
        self.items.setMinimumHeight(px(150))
        self.search = SearchField(self.items, self._filter, "Search the gear")
        self.add_tools(link("After the fight…", self._share_spoils))
        add = Button("+ Add or buy", lambda: shop.add_gear(self, subject.plain), "chosen")
        self.about = AboutItem(subject.plain)
        self.about.hide()
        self.add(row((self.search, 1), add), (self.items, 1), self.chosen, (self.about, 1))

    def _share_spoils(self) -> None:
        from archersheet.ui.party.spoils import SpoilsDialog

        SpoilsDialog(self, self.subject.session, self.subject.encounter_id)

    def _follow(self) -> None:
        show_if(self.chosen, self.items.chosen)
        if item := self.items.chosen:
            self.chosen.show_item(item)
        self._share_room()

    def _share_room(self) -> None:
        """Room that the list does not need goes to the chosen item's numbers."""
        has_room = self.height() > px(_AROUND_THE_LIST + 2 * 26 * max(len(self._items) + 1, 8))
        show_if(self.about, has_room)
        if has_room:
            self.about.show_item(self.items.chosen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _filter(self, chosen: str | None = None) -> None:
        text = folded(self.search.text().strip())
        found = (
            [each for each in self._items if has_words(f"{each.label} {each.note}", text)]
            if text
            else self._items
        )
        self.items.empty = (
            "Nothing matches that search." if self._items else "Nothing yet. Add or buy some gear."
        )
        self.items.show_values(found, chosen)

    def fill(self, character: C) -> None:
        if character.id == self._owner and character.items is self._unsorted:
            return  # sorting thousands of items would slow every other edit
        added, self._unsorted = None, character.items
        if character.id != self._owner:
            self._owner = character.id
            self.search.clear()
        elif len(character.items) > len(self._items):  # what was just added is shown and chosen
            known = {item.id for item in self._items}
            added = next(item.id for item in character.items if item.id not in known)
            self.search.clear()
        self._items = sorted(character.items, key=lambda item: sort_key(item.name))
        self._filter(added)


class GearTab[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, bare=True)
        own = subject.session.looks.gear
        self.parts = [Purse(subject), *([own(subject)] if own else []), Inventory(subject)]
        self.box.setSpacing(px(8))
        self.add(Beside(560, *((part, 1) for part in self.parts[:-1])), (self.parts[-1], 1))
