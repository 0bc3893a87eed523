"""The tests that a character rolls most, each one click from its dice."""

from archersheet.core.chance.lines import recite
from archersheet.core.game.checks import Attempt, Topic
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.common_parts import open_test
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.cells import Cell, Tiles
from archersheet.ui.widgets.layout import STRETCH


class Tests[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, "Tests")
        self.add_tools(Button("All tests", self._choose, "link", size=12))
        self.tiles = Tiles("Most used tests", lambda key: open_test(self, subject, key))
        self.add(self.tiles, STRETCH)

    def _choose(self) -> None:
        from archersheet.ui.dialogs.rolling import choose_test

        choose_test(self, self.subject)

    def _tile(self, character: C, topic: Topic) -> Cell:
        check = self.subject.game.checks.check(character, Attempt(topic.id))
        working = recite((line for line in check.lines if line.to != "tn"), "\n")
        hint = f"{topic.name}\n{working}\n{check.objection or 'Click to roll it.'}"
        return Cell(topic.id, topic.name, check.caption, check.figure, check.chance, hint)

    def fill(self, character: C) -> None:
        topics = self.subject.game.checks.most_used(character)
        self.tiles.show_cells([self._tile(character, topic) for topic in topics])
