"""WFRP: making a character, and taking a purchase back."""

from random import Random

from msgspec.structs import replace

from archersheet.core.base.records import new_id
from archersheet.core.game.catalogue import Catalogue
from archersheet.core.game.creation import Creation
from archersheet.core.model.character import LedgerEntry
from archersheet.core.model.content import Entry
from archersheet.core.model.interview import Asking
from archersheet.games.wfrp.character import advancement, creation
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.content.book import Book


class WfrpCreation(Creation[WfrpCharacter]):
    career_word = "career"
    steps = creation.STEPS

    def __init__(self, book: Book, catalogue: Catalogue[WfrpCharacter]) -> None:
        self.book, self.catalogue = book, catalogue

    def blank(self, name: str, race: str = "") -> WfrpCharacter:
        return WfrpCharacter(
            id=new_id(), name=name, race=race or "human", starter=self.book.foes["human"].profile
        )

    def script(self) -> Asking[WfrpCharacter]:
        return creation.Creation(self.book).script()

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(creation.first_careers(self.book, race))

    def wishes(self, rng: Random, race: str, career: str) -> dict[str, str]:
        return creation.wishes(self.book, rng, race, career)

    def with_career(self, character: WfrpCharacter, career_id: str) -> WfrpCharacter:
        return replace(character, careers=(*character.careers, Post(self.book.careers[career_id]).step))

    def take_back(self, character: WfrpCharacter, entry: LedgerEntry) -> WfrpCharacter:
        return advancement.take_back(character, entry)
