"""WFRP, put together from its parts."""

from collections.abc import Mapping

from archersheet.core.game.whole import Game
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue
from archersheet.games.wfrp.catalogue import WfrpCatalogue
from archersheet.games.wfrp.character.health import WfrpHealth
from archersheet.games.wfrp.character.making import WfrpCreation
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.character.testing import WfrpChecks
from archersheet.games.wfrp.combat.combat import WfrpCombat
from archersheet.games.wfrp.combat.planner import WfrpPlanner
from archersheet.games.wfrp.combat.shot_file import WfrpShotFile
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import WfrpContent
from archersheet.games.wfrp.play.parts import WfrpPlay
from archersheet.games.wfrp.presenter import WfrpPresenter


class Wfrp(Game[WfrpCharacter]):
    id = "wfrp"
    character_type = WfrpCharacter
    content_type = WfrpContent
    shot_file_type = WfrpShotFile

    def __init__(self, house_rules: Mapping[str, RuleValue], content: Content | None = None) -> None:
        assert isinstance(content, WfrpContent | None)
        self.book = book = Book(house_rules, content or WfrpContent())
        self.rules = book.rules
        self.catalogue = WfrpCatalogue(book)
        self.creation = WfrpCreation(book, self.catalogue)
        self.checks = WfrpChecks(book)
        self.health = WfrpHealth(book)
        self.play = WfrpPlay(book)
        self.presenter = WfrpPresenter(book)
        self.planner = WfrpPlanner(book)
        self.combat = WfrpCombat(book)
