"""WFRP, put together from its parts. Those that a sheet can do without are loaded when first used."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from archersheet.core.game.whole import Game
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue
from archersheet.games.wfrp.catalogue import WfrpCatalogue
from archersheet.games.wfrp.character.checks import WfrpChecks
from archersheet.games.wfrp.character.health import WfrpHealth
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat.planner import WfrpPlanner
from archersheet.games.wfrp.combat.shot_file import WfrpShotFile
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import WfrpContent

if TYPE_CHECKING:
    from archersheet.core.combat.combat import Combat
    from archersheet.core.game.creation import Creation
    from archersheet.core.game.hazards import Hazards
    from archersheet.core.game.magic import Magic
    from archersheet.core.game.particulars import Particulars
    from archersheet.core.game.presenter import Presenter
    from archersheet.core.game.recovery import Recovery
    from archersheet.core.pasting.reader import Reader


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
        self.checks = WfrpChecks(book)
        self.health = WfrpHealth(book)
        self.planner = WfrpPlanner(book)

    @cached_property
    def creation(self) -> Creation[WfrpCharacter]:
        from archersheet.games.wfrp.character.creation import WfrpCreation

        return WfrpCreation(self.book, self.catalogue)

    @cached_property
    def magic(self) -> Magic[WfrpCharacter]:
        from archersheet.games.wfrp.play.magic import WfrpMagic

        return WfrpMagic(self.book)

    @cached_property
    def particulars(self) -> Particulars[WfrpCharacter]:
        from archersheet.games.wfrp.play.particulars import WfrpParticulars

        return WfrpParticulars(self.book, self.magic)

    @cached_property
    def recovery(self) -> Recovery[WfrpCharacter]:
        from archersheet.games.wfrp.play.recovery import WfrpRecovery

        return WfrpRecovery(self.book)

    @cached_property
    def hazards(self) -> Hazards[WfrpCharacter]:
        from archersheet.games.wfrp.play.hazards import WfrpHazards

        return WfrpHazards(self.book)

    @cached_property
    def presenter(self) -> Presenter[WfrpCharacter]:
        from archersheet.games.wfrp.presenter import WfrpPresenter

        return WfrpPresenter(self.book, self.particulars)

    @cached_property
    def combat(self) -> Combat[WfrpCharacter]:
        from archersheet.games.wfrp.combat.combat import WfrpCombat

        return WfrpCombat(self.book)

    @cached_property
    def reader(self) -> Reader:
        from archersheet.games.wfrp.pasted.reader import WfrpReader

        return WfrpReader(self)
