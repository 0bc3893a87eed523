"""The sheet's table of weapons and ammunition, and its line of trappings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt

from archersheet.core.base.records import HIGHEST_COUNT
from archersheet.core.combat.attack import Arm, supplies
from archersheet.core.model.character import Item, with_item
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, holder, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain, note, set_role, show_if
from archersheet.ui.widgets.theme import px

_COLUMN, _STOCK = 50, 92


class Missile(NamedTuple):
    arm: Arm
    numbers: dict[str, int]
    supply: Item | None
    note: str


class MissileRow(Row[Missile]):
    def __init__(self, subject: Subject, columns: Mapping[str, str]) -> None:
        super().__init__()
        self._subject, self._columns = subject, columns
        self.name = ShortLabel()
        self.fields = {
            key: NumberField(name, partial(self._set, key), flat=True, width=_COLUMN)
            for key, name in columns.items()
        }
        for key, field in self.fields.items():
            field.zero, field.cleared = "–", partial(self._set, key, None)
        self.stock = NumberField(
            "Ammunition", self._restock, most=HIGHEST_COUNT, flat=True, width=36, bold=True
        )
        self.unit = ShortLabel(role="muted", size=12)
        self.unit.setFixedWidth(px(_STOCK - 36))
        self.setLayout(row((self.name, 1), *self.fields.values(), self.stock, self.unit, spacing=0))

    def _set(self, key: str, value: int | None) -> None:
        item, name = self.value.arm.item, self._columns[key]
        numbers = {each: kept for each, kept in {**item.numbers, key: value}.items() if kept is not None}
        text = (
            f"{item.name}, {name}, follows the tables again"
            if value is None
            else f"GM override: {item.name}, {name}, is set to {value}"
        )
        self._subject.change(
            "Override a weapon", lambda body: with_item(body, replace(item, numbers=numbers)), note=text
        )

    def _restock(self, quantity: int) -> None:
        arm, supply = self.value.arm, self.value.supply
        stock = supply or self._subject.game.catalogue.new_items(arm.ammunition, supplied=False)[0]
        self._subject.change(
            "Ammunition",
            lambda body: with_item(body, replace(stock, quantity=quantity, uncounted=False)),
            "ammunition",
        )

    def fill(self) -> None:
        arm, numbers, supply, text = self.value
        explain(self.name, f"{arm.name}{text}")
        self.name.setText(arm.name + text)
        for key, field in self.fields.items():
            is_own = key in arm.item.numbers
            field.show_value(numbers[key])
            field.setAccessibleName(f"{arm.item.name}: {self._columns[key]}")
            set_role(field, "set" if is_own else "flat")
            explain(
                field,
                "Set by hand. Clear it to go back to the tables."
                if is_own
                else "From the tables. Type over it for this one weapon.",
            )
        self.stock.zero = "∞" if supply and supply.uncounted else ""
        self.stock.show_value(supply.quantity if supply and not supply.uncounted else 0)
        self.stock.setAccessibleName(f"{arm.item.name}: ammunition")
        self.stock.setEnabled(bool(arm.ammunition))
        self.unit.setText(
            "held"
            if supply is arm.item
            else f"{(supply.name if supply else arm.ammunition).split()[-1].lower()}s"
            if arm.ammunition
            else ""
        )


class Weapons(Part):
    watches: tuple[str, ...] = ("items", "skills", "overrides", "race", "conditions")

    def __init__(
        self,
        subject: Subject,
        columns: Mapping[str, str],
        numbers: Callable[[Any, Item], tuple[dict[str, int], str]],
        also: tuple[str, ...],
    ) -> None:
        super().__init__(subject, "Weapons")
        self.watches += also
        self._numbers = numbers
        self.add_tools(Button("+ Add", self._add, "link", name="Add a weapon or other gear", size=12))
        captions = []
        for name, width in (*((name, _COLUMN) for name in columns.values()), ("Ammunition", _STOCK)):
            captions.append(Label(name, "muted", 10))
            captions[-1].setFixedWidth(px(width))
            captions[-1].setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._captions = holder(row(STRETCH, *captions, spacing=0))
        self.rows: Rows[Missile] = Rows(lambda: MissileRow(subject, columns), "No missile weapon.")
        self.in_hand = Label(size=12, wrap=True)
        self.trappings = note()
        self.add(self._captions, self.rows, self.in_hand, self.trappings)

    def _add(self) -> None:
        from archersheet.ui.sheet.shop import add_gear

        add_gear(self, self.subject)

    def fill(self, character: Any) -> None:
        arms = self.subject.game.planner.arms(character)
        missiles = []
        for arm in (arm for arm in arms if not arm.melee):
            numbers, text = self._numbers(character, arm.item)
            batches = supplies(character, arm)
            more = sum(each.quantity for each in batches[1:])
            missiles.append(
                Missile(
                    arm,
                    numbers,
                    batches[0] if batches else None,
                    text + (f" · {more} more in other batches" if more else ""),
                )
            )
        show_if(self._captions, missiles)
        self.rows.show_values(missiles)
        self.in_hand.say(
            "\n".join(
                f"{arm.name}: {self.subject.game.planner.describe_arm(character, arm)}"
                for arm in arms
                if arm.melee and arm.item in character.items
            )
        )
        listed = {each.id for arm in arms for each in (arm.item, *supplies(character, arm))}
        rest = [item.with_quantity for item in character.items if item.id not in listed]
        self.trappings.say(
            f"Trappings: {', '.join(rest[:40])}{', …' if len(rest) > 40 else ''}" if rest else ""
        )
