"""LotR: making a character, and taking a purchase back."""

from random import Random

from archersheet.core.base.records import new_id
from archersheet.core.game.catalogue import Catalogue
from archersheet.core.game.creation import Creation
from archersheet.core.model.character import LedgerEntry
from archersheet.core.model.content import Entry
from archersheet.core.model.interview import Asking
from archersheet.games.lotr.character import advancement, creation
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES


class LotrCreation(Creation[LotrCharacter]):
    career_word = "order"
    steps = creation.STEPS

    def __init__(self, book: Book, catalogue: Catalogue[LotrCharacter]) -> None:
        self.book, self.catalogue = book, catalogue

    def blank(self, name: str, race: str = "") -> LotrCharacter:
        record = self.book.races.get(race, self.book.races["middle-man"])
        return LotrCharacter(
            id=new_id(),
            name=name,
            race=race or record.id,
            attributes=dict.fromkeys(ATTRIBUTES, 7),
            courage=record.courage,
        )

    def script(self) -> Asking[LotrCharacter]:
        return creation.Creation(self.book).script()

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(creation.first_orders(self.book))

    def wishes(self, rng: Random, race: str, career: str) -> dict[str, str]:
        return creation.wishes(self.book, race, career)

    def with_career(self, character: LotrCharacter, career_id: str) -> LotrCharacter:
        return advancement.granted(self.book, character, "order", career_id)

    def take_back(self, character: LotrCharacter, entry: LedgerEntry) -> LotrCharacter:
        return advancement.granted(self.book, character, entry.kind, entry.subject, -1)
