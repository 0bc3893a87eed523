"""The small headings of a paper sheet: languages, psychology, disorders and companions."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.strain import take_strain
from archersheet.campaign.play import particulars
from archersheet.core.base.records import LONGEST_TEXT, Refusal, find, new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.model.affairs import Heading, Particular
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.play.dice_dialog import DiceDialog
from archersheet.ui.sheet.common_parts import Named, NamedRow
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.layout import STRETCH, Rows
from archersheet.ui.widgets.text import Label, note, show_if

_HINTS: dict[Heading, tuple[str, str]] = {
    "language": ("language", "How well, and whether written too"),
    "psychology": ("trait of mind", "What it does; the GM applies it"),
    "disorder": ("disorder", "What it does; the GM applies it"),
    "companion": ("companion or animal", "What it is, its numbers, what it carries"),
}


def test_strain(parent: QWidget, subject: Subject[Character, object]) -> None:
    strain = subject.game.particulars.strain(subject.character)
    if strain is None:
        raise Refusal("This game has no such test.")

    def plan(campaign: Campaign, dice: Dice) -> Campaign:
        return take_strain(campaign, subject.body_id, dice, subject.encounter_id)

    dialog = DiceDialog(
        parent, subject.session, strain.name, "Roll", plan, lambda: strain.working, lambda: strain.objection
    )
    dialog.ask(focus=dialog.dice_box)


class ParticularsPart(Part[Character, object]):
    def __init__(self, subject: Subject[Character, object], heading: Heading, title: str) -> None:
        super().__init__(subject, title)
        self._heading, self._title = heading, title
        if heading == "disorder" and (strain := subject.game.particulars.strain(subject.character)):
            self.add_tools(Button(f"{strain.name}…", lambda: test_strain(self, subject), "link", size=12))
        self.add_tools(Button("+ Add", self._edit, "link", name=f"Add a {_HINTS[heading][0]}", size=12))
        self.implied, self.empty = Label(wrap=True), note("None.")
        self.rows: Rows[Named] = Rows(lambda: NamedRow(self._edit, self._remove, "Edit"))
        self.add(self.implied, self.rows, self.empty, STRETCH)

    def _edit(self, line_id: str = "") -> None:
        subject = self.subject
        line = find(subject.character.affairs.particulars, line_id) or Particular(new_id(), self._heading, "")
        name = TextField("Name", text=line.name)
        notes = TextField("Notes", text=line.note, hint=_HINTS[self._heading][1], most=LONGEST_TEXT)

        def keep() -> None:
            if not name.text().strip():
                raise Refusal("Give it a name.")
            typed = replace(line, name=name.text().strip(), note=notes.text())
            subject.session.edit(
                self._title, subject.editing(lambda body: particulars.with_particular(body, typed))
            )

        ask_form(self, self._title, "Change" if line_id else "Add", keep, form(name, notes))

    def _remove(self, line_id: str) -> None:
        if line := find(self.subject.character.affairs.particulars, line_id):
            self.subject.change(
                f"Remove {line.name}",
                lambda body: particulars.without_particular(body, line_id),
                note=f"{line.name} is removed",
            )

    def fill(self, character: Character) -> None:
        implied = self.subject.game.particulars.implied(character, self._heading)
        self.implied.say("\n".join(f"{each.name} ({each.source})" for each in implied))
        own = [each for each in character.affairs.particulars if each.heading == self._heading]
        self.rows.show_values([Named(each.id, each.name, each.note, each.note) for each in own])
        show_if(self.empty, not (implied or own))
