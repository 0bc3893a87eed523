"""The Gear tab: money, and everything worn, carried or stored."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from archersheet.core.base.records import HIGHEST_COUNT, Refusal, without
from archersheet.core.model.character import Item, Place, with_item
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.play.care import after_the_fight
from archersheet.ui.sheet import shop
from archersheet.ui.widgets.buttons import Button, ShortButton, Tick, remove_button
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField, Picker, TextField, typed_number
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, row
from archersheet.ui.widgets.text import Label
from archersheet.ui.widgets.theme import px

_PLACES = [(each, each.title()) for each in get_args(Place)]


class ItemRow(Row[Item]):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self.quantity = NumberField(
            "Quantity",
            lambda count: self._change("Quantity", quantity=count, uncounted=False),
            most=HIGHEST_COUNT,
            flat=True,
            width=48,
        )
        self.name = ShortButton("", self._edit, "text")
        self.enc = Label(role="muted", size=11)
        self.place = Picker(
            "Where it is",
            lambda place: self._change("Move an item", place=place),
            _PLACES,
        )
        self.place.setFixedWidth(px(92))
        self.remove = remove_button(
            lambda: subject.change(
                "Remove an item", lambda body: replace(body, items=without(body.items, self.value.id))
            )
        )
        self.setLayout(row(self.quantity, (self.name, 1), self.enc, self.place, self.remove))

    def _change(self, label: str, **fields: Any) -> None:
        self._subject.change(label, lambda body: with_item(body, replace(self.value, **fields)))

    def _edit(self) -> None:
        item, subject = self.value, self._subject
        name, quality = TextField("Name", text=item.name), TextField("Quality", text=item.quality)
        damage = TextField("Damage", text=item.damage, hint="as the tables have it, or such as 2d6+1")
        enc = NumberField("Encumbrance of one", most=99_999, value=round(item.enc))
        breaks = NumberField("Chance to break, %", most=100, value=item.break_chance)
        string = NumberField("Its string's chance to break, %", most=100, value=item.string_break_chance)
        bonus = TextField(
            "Whole attack bonus",
            text="" if item.attack_bonus is None else str(item.attack_bonus),
            hint="from the skill",
        )
        broken = Picker(
            "State",
            options=[("", "Sound"), ("string", "String broken"), ("weapon", "Broken")],
            chosen=item.broken,
        )
        uncounted = Tick("Never runs out", on=item.uncounted)

        def changed(body: Any) -> Any:
            typed = typed_number(bonus.text()) if bonus.text().strip() else None
            if bonus.text().strip() and typed is None:
                raise Refusal("The attack bonus is a number, or empty.")
            return with_item(
                body,
                replace(
                    item,
                    name=name.text(),
                    quality=quality.text(),
                    enc=item.enc if enc.typed == round(item.enc) else float(enc.typed),
                    break_chance=breaks.typed,
                    string_break_chance=string.typed,
                    broken=broken.value,
                    uncounted=uncounted.isChecked(),
                    damage=damage.text().replace(" ", "").lower(),
                    attack_bonus=None if typed is None else int(typed),
                ),
            )

        by_game = {
            "enc": enc,
            "break_chance": breaks,
            "string_break_chance": string,
            "damage": damage,
            "attack_bonus": bonus,
        }
        fields = form(name, quality, *(by_game[key] for key in subject.game.catalogue.item_fields), broken)
        ask_form(
            self,
            "Item",
            "Change",
            lambda: subject.session.edit("Change an item", subject.editing(changed)),
            fields,
            uncounted,
        )

    def fill(self) -> None:
        item = self.value
        self.quantity.zero = "∞" if item.uncounted else ""
        self.quantity.show_value(0 if item.uncounted else item.quantity)
        self.name.relabel(item.label, f"Edit {item.name}")
        self.enc.setText(f"enc {item.enc * item.quantity:g}" if item.enc and not item.uncounted else "")
        self.place.show_options(_PLACES, item.place)
        self.quantity.setAccessibleName(f"Quantity of {item.name}")
        self.place.setAccessibleName(f"Where {item.name} is")
        self.remove.setAccessibleName(f"Remove {item.name}")


class Purse(Part):
    watches = ("money",)

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Money")
        self.coins = {
            worth: NumberField(
                f"Money in {name}", partial(self._set, worth), -HIGHEST_COUNT, HIGHEST_COUNT, width=56
            )
            for name, worth in subject.game.catalogue.coins
        }
        for field in self.coins.values():
            field.takes_changes = True
        pairs = [
            piece
            for name, worth in subject.game.catalogue.coins
            for piece in (self.coins[worth], Label(name, "muted"))
        ]
        self.add(row(*pairs, STRETCH), STRETCH)

    def _set(self, worth: int, count: int) -> None:
        self.subject.set(
            "Money", money=self.subject.character.money + (count - int(self.coins[worth].value)) * worth
        )

    def fill(self, character: Any) -> None:
        for field, count in zip(
            self.coins.values(), self.subject.game.catalogue.in_coins(character.money), strict=True
        ):
            field.show_value(count)


class Inventory(Part):
    watches = ("items",)

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Inventory")
        self.add_tools(
            Button(
                "After the fight…",
                lambda: after_the_fight(self, subject.session, [subject.body_id], subject.encounter_id),
                "link",
                size=12,
            ),
            Button("+ Add or buy", lambda: shop.add_gear(self, subject), "link", size=12),
        )
        self.rows: Rows[Item] = Rows(lambda: ItemRow(subject), "Nothing yet. Add or buy some gear.", 2)
        self.add(self.rows)

    def fill(self, character: Any) -> None:
        self.rows.show_values(character.items)


class GearTab(Part):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        own = subject.session.looks.gear
        self.parts = [Purse(subject), *([own(subject)] if own else []), Inventory(subject)]
        self.add(row(*((part, 1) for part in self.parts[:-1])), self.parts[-1])
