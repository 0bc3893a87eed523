"""WFRP: the parts of an evening."""

from functools import cached_property

from archersheet.core.game.hazards import Hazards
from archersheet.core.game.magic import Magic
from archersheet.core.game.particulars import Particulars
from archersheet.core.game.play import Play
from archersheet.core.game.recovery import Recovery
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.content.book import Book


class WfrpPlay(Play[WfrpCharacter]):
    def __init__(self, book: Book) -> None:
        self.book = book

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
