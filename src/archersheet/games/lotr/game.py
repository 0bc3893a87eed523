"""LotR, put together from its parts. Those that a sheet can do without are loaded when first used."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from archersheet.core.game.whole import Game
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue
from archersheet.games.lotr.catalogue import LotrCatalogue
from archersheet.games.lotr.character.checks import LotrChecks
from archersheet.games.lotr.character.health import LotrHealth
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.combat.planner import LotrPlanner
from archersheet.games.lotr.combat.shot_file import LotrShotFile
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import LotrContent

if TYPE_CHECKING:
    from archersheet.core.combat.combat import Combat
    from archersheet.core.game.creation import Creation
    from archersheet.core.game.hazards import Hazards
    from archersheet.core.game.magic import Magic
    from archersheet.core.game.particulars import Particulars
    from archersheet.core.game.presenter import Presenter
    from archersheet.core.game.recovery import Recovery
    from archersheet.core.pasting.reader import Reader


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
        self.checks = LotrChecks(book)
        self.health = LotrHealth(book)
        self.planner = LotrPlanner(book)

    @cached_property
    def creation(self) -> Creation[LotrCharacter]:
        from archersheet.games.lotr.character.creation import LotrCreation

        return LotrCreation(self.book, self.catalogue)

    @cached_property
    def magic(self) -> Magic[LotrCharacter]:
        from archersheet.games.lotr.play.magic import LotrMagic

        return LotrMagic(self.book)

    @cached_property
    def particulars(self) -> Particulars[LotrCharacter]:
        from archersheet.games.lotr.play.particulars import LotrParticulars

        return LotrParticulars(self.book, self.magic)

    @cached_property
    def recovery(self) -> Recovery[LotrCharacter]:
        from archersheet.games.lotr.play.recovery import LotrRecovery

        return LotrRecovery(self.book)

    @cached_property
    def hazards(self) -> Hazards[LotrCharacter]:
        from archersheet.games.lotr.play.hazards import LotrHazards

        return LotrHazards(self.book)

    @cached_property
    def presenter(self) -> Presenter[LotrCharacter]:
        from archersheet.games.lotr.presenter import LotrPresenter

        return LotrPresenter(self.book, self.particulars)

    @cached_property
    def combat(self) -> Combat[LotrCharacter]:
        from archersheet.games.lotr.combat.combat import LotrCombat

        return LotrCombat(self.book)

    @cached_property
    def reader(self) -> Reader:
        from archersheet.games.lotr.pasted.reader import LotrReader

        return LotrReader(self)
