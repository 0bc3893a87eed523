"""Skills: where each came from, and those that can be bought."""

from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from archersheet.core.base.records import without
from archersheet.core.model.character import Offer
from archersheet.core.model.content import typed_id
from archersheet.core.model.interview import Option
from archersheet.games.wfrp.character import advancement
from archersheet.games.wfrp.character.model import WfrpCharacter, learn
from archersheet.games.wfrp.content.tables import CHARACTERISTICS
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.pieces import Named, NamedRow
from archersheet.ui.widgets.buttons import Button, menu_item, pop_up
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, column, row
from archersheet.ui.widgets.text import ShortLabel, explain, show_if


class ForSale(NamedTuple):
    """One line of the career, which may be a choice."""

    keys: tuple[str, ...]
    name: str
    price: int
    objection: str
    gain: str | None  # None if it has nothing to do with shooting


class OfferRow(Row[ForSale]):
    def __init__(self, subject: Subject) -> None:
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

    def _buy(self) -> None:
        if len(self.value.keys) == 1:
            self._subject.buy(self, self._offers()[0])
        else:
            pop_up(self.buy, self._fill_menu)

    def _fill_menu(self, menu: QMenu) -> None:
        for offer in self._offers():
            gain = self._subject.gains.get(offer.key)
            menu_item(
                menu, offer.name + (f"  ({gain})" if gain else ""), partial(self._subject.buy, self, offer)
            )

    def fill(self) -> None:
        keys, name, price, objection, gain = self.value
        self.name.setText(name)
        self.gain.setText(gain or "")
        show_if(self.gain, gain is not None)
        self.buy.relabel(f"Buy {price} XP{' ▾' if len(keys) > 1 else ''}", f"Buy {name}")
        explain(self.buy, objection)


class Skills(Part):
    watches = ("skills", "careers", "ledger", "starter", "advances", "overrides")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Skills")
        self.add_tools(
            Button(
                "+ Add",
                self._add,
                "link",
                name="Add a skill",
                hint="Add any skill, with no XP to pay",
                size=12,
            )
        )
        self.rows: Rows[Named] = Rows(lambda: NamedRow(self._test, self._remove, "Test"), "No skills yet.", 1)
        self.for_sale: Rows[ForSale] = Rows(lambda: OfferRow(subject), spacing=4)
        self.add(self.rows, self.for_sale, STRETCH)
        subject.gains_changed.connect(self._show_offers)

    def _add(self) -> None:
        from archersheet.ui.widgets.lists import pick

        subject = self.subject

        def add(option: Option) -> None:
            skill = option.id or typed_id(option.name)
            subject.session.edit(
                f"Add {option.name}",
                subject.editing(
                    lambda body: learn(subject.book, body, skill, "typed in", subject.session.dice())
                ),
            )

        pick(self, "Add a skill", subject.unknown_skills(), add, free=True)

    def _remove(self, skill_id: str) -> None:
        self.subject.change(
            "Remove a skill", lambda body: replace(body, skills=without(body.skills, skill_id))
        )

    def _test(self, skill_id: str) -> None:
        from archersheet.ui.games.wfrp.checks import check_skill

        check_skill(self, self.subject, skill_id)

    def fill(self, character: WfrpCharacter) -> None:
        known = []
        for skill in sorted(character.skills, key=lambda skill: skill.name):
            adds = ", ".join(f"{CHARACTERISTICS[key][0]} +{points}" for key, points in skill.bonuses.items())
            source = skill.source if self.subject.book.in_play(skill.id) else "switched off"
            hint = f"{skill.name}{adds and ': '}{adds}\nFrom: {source or 'unknown'}\nClick to test it."
            known.append(Named(skill.id, skill.name, source.partition(", rolled")[0], hint))
        self.rows.show_values(known)
        self._show_offers()

    def shooting_offers(self, character: Any) -> list[Offer[WfrpCharacter]]:
        book = self.subject.book
        return [
            each
            for line in advancement.skills_on_offer(book, character)
            for each in line
            if advancement.may_affect_shooting(book, each)
        ]

    def _show_offers(self) -> None:
        book, character, lines = self.subject.book, self.subject.character, []
        for first, *others in advancement.skills_on_offer(book, character) if character else ():
            keys = (first.key, *(each.key for each in others))
            name = ", ".join([first.name, *(each.name.rpartition(": ")[2] for each in others)])
            gain = (
                min(self.subject.gains.get(key, "") for key in keys)
                if advancement.may_affect_shooting(book, first)
                else None
            )
            lines.append(ForSale(keys, name, first.price, first.objection, gain))
        self.for_sale.show_values(lines)
