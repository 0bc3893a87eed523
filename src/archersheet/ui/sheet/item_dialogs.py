"""Dialogs that change one item."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.typed_numbers import typed_number
from archersheet.core.model.character import Broken, Character, Item, with_item
from archersheet.ui.base.subject import Subject
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import DecimalField, NotesField, NumberField, Picker, TextField
from archersheet.ui.widgets.text import note
from archersheet.ui.widgets.theme import px

_STATES: list[tuple[Broken, str]] = [("", "Sound"), ("string", "String broken"), ("weapon", "Broken")]


def _bonus(text: str) -> int | None:
    if not text.strip():
        return None
    value = typed_number(text, whole=True)
    if value is None or value != int(value) or abs(value) > HIGHEST_SCORE:
        raise Refusal("The attack bonus is a whole number, or empty.")
    return int(value)


def edit_item[C: Character](parent: QWidget, subject: Subject[C, object], item: Item) -> None:
    name, quality = TextField("Name", text=item.name), TextField("Quality", text=item.quality)
    damage = TextField("Damage", text=item.damage, hint="as the tables have it, or such as 2d6+1")
    enc = DecimalField("Encumbrance of one", None, 0, 99_999, width=70)
    enc.show_value(item.enc)
    breaks = NumberField("Chance to break, %", most=100, value=item.break_chance)
    string = NumberField("Its string's chance to break, %", most=100, value=item.string_break_chance)
    typed_bonus = "" if item.attack_bonus is None else str(item.attack_bonus)
    bonus = TextField("Whole attack bonus", text=typed_bonus, hint="from the skill")
    broken = Picker("State", options=_STATES, chosen=item.broken)
    uncounted = Tick("Never runs out", on=item.uncounted)
    remarks = NotesField("Note", hint="Where it came from, or what is odd about it")
    remarks.setPlainText(item.note)
    remarks.setFixedHeight(px(70))

    def change() -> None:
        if not name.text().strip():
            raise Refusal("An item needs a name.")
        changed = replace(
            item,
            name=name.text(),
            quality=quality.text(),
            enc=enc.typed_decimal,
            break_chance=breaks.typed,
            string_break_chance=string.typed,
            broken=_STATES[broken.currentIndex()][0],
            uncounted=uncounted.isChecked(),
            damage=damage.text().replace(" ", "").lower(),
            attack_bonus=_bonus(bonus.text()),
            note=remarks.toPlainText(),
        )
        subject.session.edit("Change an item", subject.editing(lambda body: with_item(body, changed)))

    by_game = {
        "enc": enc,
        "break_chance": breaks,
        "string_break_chance": string,
        "damage": damage,
        "attack_bonus": bonus,
    }
    own = (by_game[key] for key in subject.game.catalogue.item_fields)
    ask_form(parent, "Item", "Change", change, form(name, quality, *own, broken, remarks), uncounted)


def edit_numbers[C: Character](
    parent: QWidget,
    subject: Subject[C, object],
    item: Item,
    names: Mapping[str, str],
    tables: Mapping[str, int],
) -> None:
    fields = {
        key: NumberField(name, value=item.numbers.get(key, tables[key]), width=64)
        for key, name in names.items()
    }

    def keep(numbers: dict[str, int]) -> None:
        if numbers != item.numbers:
            changes = ", ".join(f"{names[key]} {value}" for key, value in numbers.items())
            text = (
                f"GM override: {item.name} has {changes}"
                if numbers
                else f"{item.name} follows the tables again"
            )
            edit = subject.editing(lambda body: with_item(body, replace(item, numbers=numbers)), text)
            subject.session.edit("Override a weapon", edit)

    def change() -> None:
        keep({key: field.typed for key, field in fields.items() if field.typed != tables[key]})

    advice = note("For this one weapon. The Library changes every weapon of a kind.")
    dialog = ask_form(parent, item.name, "Change", change, form(*fields.values()), advice)
    if item.numbers:
        dialog.add_button("Follow the tables", lambda: keep({}))
