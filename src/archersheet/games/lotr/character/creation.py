"""New LotR characters, as shared code asks for them."""

from random import Random

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, new_id
from archersheet.core.game.catalogue import Catalogue
from archersheet.core.game.creation import Creation
from archersheet.core.model.character import LedgerEntry
from archersheet.core.model.content import Entry
from archersheet.games.lotr.character import advancement
from archersheet.games.lotr.character.creation_options import first_orders
from archersheet.games.lotr.character.making import Choices, Making
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES


class LotrCreation(Creation[LotrCharacter]):
    career_word = "order"

    def __init__(self, book: Book, catalogue: Catalogue[LotrCharacter]) -> None:
        self.book, self.catalogue = book, catalogue

    def blank(self, name: str, race: str = "") -> LotrCharacter:
        record = self.book.race(race)
        return LotrCharacter(
            id=new_id(),
            name=name,
            race=race or record.id,
            attributes=dict.fromkeys(ATTRIBUTES, 7),
            courage=record.courage,
        )

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(first_orders(self.book))

    def rolled(self, rng: Random, race: str, career: str) -> LotrCharacter:
        if career and self.book.orders[career] not in first_orders(self.book):
            raise Refusal(f"{self.book.orders[career].name} is not a first order.")
        return Making(self.book, Choices({"Race": race, "Order": career}), rng).made

    def with_career(self, character: LotrCharacter, career_id: str) -> LotrCharacter:
        return advancement.granted(self.book, character, "order", career_id)

    def as_npc(self, character: LotrCharacter) -> LotrCharacter:
        return replace(character, courage=0)

    def take_back(self, character: LotrCharacter, entry: LedgerEntry) -> LotrCharacter:
        return advancement.granted(self.book, character, entry.kind, entry.subject, -1)
