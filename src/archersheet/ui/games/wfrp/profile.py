"""The profile: starter, scheme, advances bought and current."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout

from archersheet.core.base.wording import signed
from archersheet.core.model.character import Offer
from archersheet.games.wfrp.character import advancement
from archersheet.games.wfrp.character.model import WfrpCharacter, current
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, TESTABLE, Characteristic
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.painting import Painter
from archersheet.ui.widgets.text import Label, ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px

_MOST_DOTS = 4
_BOUGHT_ROW = 3


class Advances(Button):
    """A filled dot for each advance bought and a hollow one for each left. Drawn, as fonts differ."""

    def __init__(self, name: str, buy: Callable[[], object]) -> None:
        super().__init__("", buy, "cell", name=name, size=11)
        self._dots: list[bool] = []

    def show_count(self, taken: int, left: int) -> None:
        fits = taken + left <= _MOST_DOTS
        self._dots = [True] * taken + [False] * left if fits else []
        self.setText("" if fits else f"{taken}/{taken + left}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        pitch = min(px(9), self.width() / _MOST_DOTS)
        with Painter(self) as painter:
            for place, is_bought in enumerate(self._dots):
                painter.stroke(theme.colours.accent)
                if is_bought:
                    painter.setBrush(painter.pen().color())
                x = self.width() / 2 + (place - (len(self._dots) - 1) / 2) * pitch
                painter.drawEllipse(QPointF(x, self.height() / 2), pitch / 3.2, pitch / 3.2)


class ProfileTable(Part):
    watches = ("starter", "advances", "careers", "skills", "overrides", "conditions", "ledger")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Profile")
        self.gain = ShortLabel(role="accent", size=11)
        self.typing = Button(
            "Type advances",
            self._toggle_typing,
            "link",
            hint="Type a veteran's advances straight in, with no XP to pay",
            size=12,
        )
        self.typing.setCheckable(True)
        self.add_tools(self.gain, self.typing)
        self._grid = grid = QGridLayout()
        grid.setHorizontalSpacing(0)
        grid.setVerticalSpacing(px(4))
        for place, caption in enumerate(("Starter", "Scheme", "Bought", "Current"), 1):
            grid.addWidget(Label(caption, "muted", 11), place, 0)
        grid.setColumnMinimumWidth(0, px(50))
        self.tests: dict[Characteristic, Button] = {}
        self.starter: dict[Characteristic, NumberField] = {}
        self.scheme: dict[Characteristic, NumberField] = {}
        self.bought: dict[Characteristic, Advances] = {}
        self.typed: dict[Characteristic, NumberField] = {}
        self.current: dict[Characteristic, NumberField] = {}
        for place, (key, (short, name)) in enumerate(CHARACTERISTICS.items(), 1):
            can_test = key in TESTABLE
            self.tests[key] = Button(
                short,
                partial(self._test, key),
                "cell",
                name=f"Test {name}",
                hint=name + (". Click to test it." if can_test else ""),
                size=12,
            )
            self.tests[key].setEnabled(can_test)
            self.starter[key] = NumberField(
                f"Starter {name}", partial(self._set, "starter", key), flat=True, width=0
            )
            self.scheme[key] = self._signed(f"Scheme {name}", partial(self._set_scheme, key))
            self.bought[key] = Advances(f"Buy {name}", partial(self._buy, key))
            self.current[key] = subject.overridable(key, f"Current {name}", width=0, size=16, bold=True)
            cells = self.tests[key], self.starter[key], self.scheme[key], self.bought[key], self.current[key]
            for line, cell in enumerate(cells):
                cell.setMinimumWidth(px(26))
                grid.addWidget(cell, line, place)
            grid.setColumnStretch(place, 4 if key in ("m", "s", "t", "a") else 5)
        self.add(grid)
        subject.gains_changed.connect(self._show_gains)

    @staticmethod
    def _signed(name: str, commit: Callable[[int], object]) -> NumberField:
        field = NumberField(name, commit, flat=True, width=0, size=11)
        field.with_sign, field.zero = True, "–"
        return field

    def _test(self, key: Characteristic) -> None:
        from archersheet.ui.games.wfrp.checks import check_characteristic

        check_characteristic(self, self.subject, key)

    def _set(self, field: str, key: Characteristic, value: int) -> None:
        self.subject.set(
            f"{CHARACTERISTICS[key][1]}, {field}",
            **{field: {**getattr(self.subject.character, field), key: value}},
        )

    def _set_scheme(self, key: Characteristic, value: int) -> None:
        *past, now = self.subject.character.careers
        self.subject.set("Advance scheme", careers=(*past, replace(now, scheme={**now.scheme, key: value})))

    def _buy(self, key: Characteristic) -> None:
        self.subject.buy(self, advancement.advance(self.subject.book, self.subject.character, key))

    def _toggle_typing(self) -> None:
        for place, (key, (_, name)) in enumerate(CHARACTERISTICS.items(), 1):
            if key not in self.typed:
                self.typed[key] = self._signed(f"Advances in {name}", partial(self._set, "advances", key))
                self._grid.addWidget(self.typed[key], _BOUGHT_ROW, place)
            show_if(self.bought[key], not self.typing.isChecked())
            show_if(self.typed[key], self.typing.isChecked())
        self.fill(self.subject.character)

    def fill(self, character: WfrpCharacter) -> None:
        for key in CHARACTERISTICS:
            step, points = advancement.step_of(self.subject.book, key), character.advances.get(key, 0)
            taken, left = -(-points // step), max(0, character.scheme.get(key, 0) - points) // step
            self.starter[key].show_value(character.starter.get(key, 0))
            self.scheme[key].show_value(character.scheme.get(key, 0))
            self.scheme[key].setReadOnly(not character.careers)
            self.bought[key].show_count(taken, left)
            self.current[key].show_derived(current(character, key))
            if key in self.typed:
                self.typed[key].show_value(points)
        self._show_gains()

    def shooting_offers(self, character: Any) -> list[Offer[WfrpCharacter]]:
        book = self.subject.book
        offers = (
            advancement.advance(book, character, key)
            for key in CHARACTERISTICS
            if character.scheme.get(key, 0) > character.advances.get(key, 0)
        )
        return [offer for offer in offers if advancement.may_affect_shooting(book, offer)]

    def _show_gains(self) -> None:
        character, worthwhile = self.subject.character, []
        for key, (short, _) in CHARACTERISTICS.items() if character else ():
            offer = advancement.advance(self.subject.book, character, key)
            gain = self.subject.gains.get(offer.key, "")
            lines = [
                f"Bought so far: {signed(character.advances.get(key, 0))}.",
                offer.objection or f"Click to buy {offer.name} for {offer.price} XP.",
            ]
            explain(
                self.bought[key],
                "\n".join(lines + ([f"Best shot at the present target: {gain}."] if gain else [])),
            )
            worthwhile += [f"next {short}: {gain}"] if gain.startswith("+") else []
        self.gain.setText(", ".join(worthwhile))
