"""Magic on the sheet: points, and the spells known, each one click from being cast."""

from functools import partial

from msgspec.structs import replace

from archersheet.core.base.wording import percent
from archersheet.core.game.magic import Exercise
from archersheet.core.model.character import Character
from archersheet.core.model.magic import forgetting
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.play import spells
from archersheet.ui.sheet.common_parts import Named, NamedRow
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, holder, row
from archersheet.ui.widgets.text import Label, show_if


class ExerciseRow(Row[Exercise]):
    def __init__(self, subject: Subject[Character, object]) -> None:
        super().__init__()
        self.button = Button("", lambda: spells.exercise(self, subject, self.value), "link", size=12)
        self.setLayout(row(self.button, STRETCH))

    def fill(self) -> None:
        self.button.relabel(f"{self.value.name}…")


class MagicPart(Part[Character, object]):
    def __init__(self, subject: Subject[Character, object]) -> None:
        super().__init__(subject, "Magic")
        self.add_tools(
            Button("+ Add", lambda: spells.learn(self, subject), "link", name="Learn a spell", size=12)
        )
        self.points = NumberField("Magic points", self._set_points, size=15, bold=True)
        self.power = NumberField("Power Level", self._set_power)
        self._points = holder(
            row(Label("Magic points", "muted"), self.points, Label("of", "muted"), self.power, STRETCH)
        )
        self.exercises: Rows[Exercise] = Rows(partial(ExerciseRow, subject))
        self.rows: Rows[Named] = Rows(
            lambda: NamedRow(self._cast, self._forget, "Cast"), "No spells are known."
        )
        self.add(self._points, self.exercises, self.rows)

    def _set_points(self, points: int) -> None:
        def change(body: Character) -> Character:
            power = max(body.affairs.power, points)
            return replace(body, affairs=replace(body.affairs, power=power, power_spent=power - points))

        self.subject.change("Magic points", change, note=f"magic points are set to {points}")

    def _set_power(self, power: int) -> None:
        def change(body: Character) -> Character:
            # A level typed in already counts the careers so far.
            counted = tuple(self.subject.game.magic.careers_of_power(body))
            spent = min(body.affairs.power_spent, power)
            return replace(
                body, affairs=replace(body.affairs, power=power, power_spent=spent, power_from=counted)
            )

        self.subject.change("Power Level", change, note=f"Power Level is set to {power}")

    def _cast(self, spell_id: str) -> None:
        spells.cast(self, self.subject, self.subject.game.magic.spells[spell_id])

    def _forget(self, spell_id: str) -> None:
        name = self.subject.game.magic.spells[spell_id].name
        self.subject.change(
            "Remove a spell", lambda body: forgetting(body, spell_id), note=f"{name} is removed"
        )

    def fill(self, character: Character) -> None:
        magic = self.subject.game.magic
        show_if(self._points, points := magic.points(character))
        if points:
            self.points.show_value(points[0])
            self.power.show_value(points[1])
        self.exercises.show_values(magic.exercises(character))
        rows = []
        for spell in magic.known(character):
            prospect = magic.prospect(character, spell)
            chance = "cannot be cast now" if prospect.objection else percent(prospect.chance)
            hint = f"{spell.gist}\n{spells.particulars(spell)}\n{prospect.objection or prospect.working}"
            rows.append(Named(spell.id, spell.name, f"{prospect.cost}, {chance}", hint.strip()))
        self.rows.show_values(rows)
