"""What a GM needs to know of a creature, as rows of a name and a few words."""

import re
from html import escape

from PySide6.QtCore import Qt

from archersheet.core.combat.planning import attack_lines
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.widgets.layout import Row, column
from archersheet.ui.widgets.text import Label

_LONGEST_NOTE = 600
_SCORES = re.compile(r"(\w{1,3} \d+, ){3,}\w{1,3} \d+")  # such as "WS 25, BS 25, S 3, T 3"


def facts_of(game: Game[Character], body: Character) -> list[tuple[str, str]]:
    known = game.catalogue.records("creature_traits") if body.creature_traits else {}
    traits = [(known[key].name, known[key].gist) for key in body.creature_traits if key in known]
    notes = body.notes.strip()
    notes = notes if len(notes) <= _LONGEST_NOTE else notes[:_LONGEST_NOTE] + "… (the rest is on its sheet)"
    first, *card = game.presenter.card(body)
    return [
        first,
        *attack_lines(game.planner, body),
        *card,
        *traits,
        *([("Notes", notes)] if notes else []),
    ]


def _as_figures(scores: str) -> str:
    names, values = zip(*(each.split() for each in scores.split(", ")), strict=True)
    heads = "".join(f'<td align="center"><small>{each}</small></td>' for each in names)
    figures = "".join(f'<td align="center"><big><b>{each}</b></big></td>' for each in values)
    return f'<table width="100%" cellspacing="0"><tr>{heads}</tr><tr>{figures}</tr></table>'


class Fact(Row[tuple[str, str]]):
    """One paragraph, led by its name."""

    def __init__(self, size: int = 12) -> None:
        super().__init__()
        self.text = Label(size=size, wrap=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.setLayout(column(self.text))

    def fill(self) -> None:
        name, words = map(escape, self.value)
        if _SCORES.fullmatch(words):
            self.text.setText(_as_figures(words))
        else:
            together = re.sub(r" (?=[+−/]|\d)", "\u00a0", words)
            self.text.setText(f'<span style="font-weight:600">{name}:</span> {together}')
        self.text.setAccessibleName(": ".join(self.value))
