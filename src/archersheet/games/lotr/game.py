"""LotR, put together from its parts."""

from collections.abc import Mapping

from archersheet.core.game.whole import Game
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue
from archersheet.games.lotr.catalogue import LotrCatalogue
from archersheet.games.lotr.character.health import LotrHealth
from archersheet.games.lotr.character.making import LotrCreation
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.testing import LotrChecks
from archersheet.games.lotr.combat.combat import LotrCombat
from archersheet.games.lotr.combat.planner import LotrPlanner
from archersheet.games.lotr.combat.shot_file import LotrShotFile
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import LotrContent
from archersheet.games.lotr.play.parts import LotrPlay
from archersheet.games.lotr.presenter import LotrPresenter


class Lotr(Game[LotrCharacter]):
    id = "lotr"
    character_type = LotrCharacter
    content_type = LotrContent
    shot_file_type = LotrShotFile

    def __init__(self, house_rules: Mapping[str, RuleValue], content: Content | None = None) -> None:
        assert isinstance(content, LotrContent | None)
        self.book = book = Book(house_rules, content or LotrContent())
        self.rules = book.rules
        self.catalogue = LotrCatalogue(book)
        self.creation = LotrCreation(book, self.catalogue)
        self.checks = LotrChecks(book)
        self.health = LotrHealth(book)
        self.play = LotrPlay(book)
        self.presenter = LotrPresenter(book)
        self.planner = LotrPlanner(book)
        self.combat = LotrCombat(book)
