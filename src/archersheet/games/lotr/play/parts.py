"""LotR: the parts of an evening."""

from functools import cached_property

from archersheet.core.game.hazards import Hazards
from archersheet.core.game.magic import Magic
from archersheet.core.game.particulars import Particulars
from archersheet.core.game.play import Play
from archersheet.core.game.recovery import Recovery
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book


class LotrPlay(Play[LotrCharacter]):
    def __init__(self, book: Book) -> None:
        self.book = book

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
