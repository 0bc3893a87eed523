"""What a GM needs to know of a creature, as rows of a name and a few words."""

from html import escape

from PySide6.QtCore import Qt

from archersheet.core.combat.planning import attack_lines
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.widgets.layout import Row, column
from archersheet.ui.widgets.text import Label

_LONGEST_NOTE = 600


def facts_of(game: Game[Character], body: Character) -> list[tuple[str, str]]:
    known = game.catalogue.records("creature_traits") if body.creature_traits else {}
    traits = [(known[key].name, known[key].gist) for key in body.creature_traits if key in known]
    notes = body.notes.strip()
    notes = notes if len(notes) <= _LONGEST_NOTE else notes[:_LONGEST_NOTE] + "… (the rest is on its sheet)"
    return [
        *attack_lines(game.planner, body),
        *game.presenter.card(body),
        *traits,
        *([("Notes", notes)] if notes else []),
    ]


class Fact(Row[tuple[str, str]]):
    """One paragraph, led by its name."""

    def __init__(self, size: int = 12) -> None:
        super().__init__()
        self.text = Label(size=size, wrap=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.setLayout(column(self.text))

    def fill(self) -> None:
        name, words = map(escape, self.value)
        self.text.setText(f'<span style="font-weight:600">{name}:</span> {words}')
        self.text.setAccessibleName(": ".join(self.value))
