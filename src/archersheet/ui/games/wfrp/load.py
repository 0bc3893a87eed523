"""Encumbrance, beside the purse, and the way to the fletcher's bench."""

from archersheet.games.wfrp.character.model import WfrpCharacter, load, skills_in_play
from archersheet.games.wfrp.presenter import movement
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.games.wfrp.checks import fletch
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.text import Label, explain, note, set_role, show_if


class Load(Part):
    watches = ("items", "starter", "advances", "skills", "overrides", "conditions", "race")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Encumbrance")
        self.fletch = Button("Fletching…", lambda: fletch(self, subject), "link", size=12)
        self.add_tools(self.fletch)
        self.carried, self.pace = Label(bold=True), note()
        self.limit = subject.overridable("carry", "Carrying limit", width=44, bold=True)
        self.add(row(self.carried, self.limit, STRETCH, spacing=0), self.pace)

    def fill(self, character: WfrpCharacter) -> None:
        book = self.subject.book
        burden = load(book, character)
        self.carried.setText(f"{burden.carried} of")
        explain(self.carried, "Everything worn or carried; stored items do not count.")
        self.limit.show_value(burden.limit)
        explain(self.limit, "Strength times the carrying limit per S. Type over it to override.")
        set_role(self.limit, "set" if "carry" in character.overrides else "flat")
        self.pace.setText(
            (f"Overloaded: M −{burden.slowed}. " if burden.slowed else "")
            + f"Moves {movement(book, character)}"
        )
        explain(self.pace, "Cautious, standard and running, in a round")
        show_if(self.fletch, "fletching" in skills_in_play(book, character))
