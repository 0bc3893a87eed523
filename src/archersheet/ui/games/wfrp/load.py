"""Encumbrance, beside the purse, and the way to the fletcher's bench."""

from archersheet.core.base.records import find
from archersheet.games.wfrp.character.model import WfrpCharacter, load
from archersheet.games.wfrp.presenter import movement
from archersheet.ui.games.wfrp.checks import fletch
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.text import Label, explain, note, set_role, show_if


class LoadPart(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Encumbrance")
        self.fletch = Button("Fletching…", lambda: fletch(self, subject), "link", size=12)
        self.add_tools(self.fletch)
        self.carried, self.pace = Label(size=15, bold=True), note()
        self.limit = subject.overridable("carry", "Carrying limit", width=42, size=15, bold=True)
        self.add(row(self.carried, self.limit, STRETCH, spacing=0), self.pace, STRETCH)

    def fill(self, character: WfrpCharacter) -> None:
        book = self.subject.book
        burden = load(book, character)
        self.carried.setText(f"{burden.carried} of")
        explain(self.carried, "Everything worn or carried; stored items do not count.")
        self.limit.show_value(burden.limit)
        explain(self.limit, "What can be carried without slowing, from Strength. Type over it to override.")
        set_role(self.limit, "set" if "carry" in character.overrides else "flat")
        self.pace.setText(
            (f"Overloaded: Movement −{burden.slowed}. " if burden.slowed else "")
            + f"Cautious, standard, running: {movement(book, character)}"
        )
        explain(self.pace, "How far the character moves in a round")
        show_if(self.fletch, find(character.skills, "fletching") and book.in_play("fletching"))
