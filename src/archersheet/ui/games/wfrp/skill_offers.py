"""The skills that XP can buy now."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from archersheet.core.model.character import Offer
from archersheet.games.wfrp.character import advancement
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.widgets.buttons import Button, menu_item, pop_up
from archersheet.ui.widgets.layout import STRETCH, Places, Row, Rows, column, row
from archersheet.ui.widgets.text import ShortLabel, explain, show_if


class ForSale(NamedTuple):
    """One line of the career, which may be a choice."""

    keys: tuple[str, ...]  # none once it is learnt
    name: str
    price: int
    objection: str
    gain: str | None  # None if it has nothing to do with shooting


class OfferRow(Row[ForSale]):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__()
        self._subject = subject
        self.name, self.gain = ShortLabel(role="muted", size=12), ShortLabel(role="accent", size=11)
        self.buy = Button("", self._buy, "small", size=11)
        self.setLayout(row((column(self.name, self.gain, spacing=0), 1), self.buy, spacing=4))
        self.setContentsMargins(4, 0, 0, 0)

    def _offers(self) -> list[Offer[WfrpCharacter]]:
        """Made afresh, since an offer holds the character as it was when offered."""
        subject = self._subject
        return [
            advancement.skill(subject.book, subject.character, key.removeprefix("skill:"))
            for key in self.value.keys
        ]

    def _learn(self, offer: Offer[WfrpCharacter]) -> None:
        from archersheet.ui.play.dice_dialog import edit_with_dice

        self._subject.buy(self, offer, partial(edit_with_dice, self.window(), self._subject.session))

    def _buy(self) -> None:
        if len(self.value.keys) == 1:
            self._learn(self._offers()[0])
        else:
            pop_up(self.buy, self._fill_menu)

    def _fill_menu(self, menu: QMenu) -> None:
        for offer in self._offers():
            gain = self._subject.gains.get(offer.key)
            menu_item(menu, offer.name + (f"  ({gain})" if gain else ""), partial(self._learn, offer))

    def fill(self) -> None:
        keys, name, price, objection, gain = self.value
        self.name.setText(name)
        self.gain.setText(gain or "")
        show_if(self.gain, gain is not None)
        self.buy.relabel(
            f"Buy {price} XP{' ▾' if len(keys) > 1 else ''}" if keys else "Learnt", f"Buy {name}"
        )
        if not keys:
            self.buy.clearFocus()  # or it would pass to the next offer, for the next key to buy
        self.buy.setEnabled(bool(keys))
        explain(self.buy, objection)


class SkillOffers(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Skills to learn")
        self.for_sale: Rows[ForSale] = Rows(lambda: OfferRow(subject), "This career has no more to teach.", 4)
        self._places: Places[tuple[str, ...], ForSale] = Places(
            lambda old: old._replace(keys=(), objection="")
        )
        self.add(self.for_sale, STRETCH)
        subject.gains_changed.connect(self._show_offers)

    def fill(self, character: WfrpCharacter) -> None:
        self._show_offers()

    def shooting_offers(self, character: WfrpCharacter) -> list[Offer[WfrpCharacter]]:
        book = self.subject.book
        return [
            each
            for line in advancement.skills_on_offer(book, character).values()
            for each in line
            if advancement.may_affect_shooting(book, each)
        ]

    def _show_offers(self) -> None:
        if not self.subject.exists:
            return
        book, character, lines = self.subject.book, self.subject.character, {}
        for line, (first, *others) in advancement.skills_on_offer(book, character).items():
            keys = (first.key, *(each.key for each in others))
            name = ", ".join([first.name, *(each.name.rpartition(": ")[2] for each in others)])
            gain = (
                min(self.subject.gains.get(key, "") for key in keys)
                if advancement.may_affect_shooting(book, first)
                else None
            )
            lines[line] = ForSale(keys, name, first.price, first.objection, gain)
        self.for_sale.show_values(self._places.kept(lines, (book, character.id, character.careers)))
