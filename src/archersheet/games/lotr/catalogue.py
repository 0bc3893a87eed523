"""LotR: tables: records, goods, coins and foes."""

from archersheet.core.base.records import HasId
from archersheet.core.game.catalogue import Catalogue, Ware
from archersheet.core.model.character import Item
from archersheet.games.lotr.character import foes
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.combat import weapons
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import Foe


class LotrCatalogue(Catalogue[LotrCharacter]):
    book: Book
    coins = (("sp", 100), ("cp", 1))
    item_fields = ("damage", "attack_bonus")

    def __init__(self, book: Book) -> None:
        self.book = book

    def references(self, character: LotrCharacter) -> set[str]:
        held: tuple[HasId, ...] = (*character.orders, *character.skills, *character.traits)
        return {row.id for row in held} | {item.ref for item in character.items}

    def wares(self) -> list[Ware]:
        return weapons.wares(self.book)

    def new_items(self, ref: str, quantity: int = 1, *, supplied: bool = True) -> list[Item]:
        return weapons.new_items(self.book, ref, quantity, supplied=supplied)

    def foe(self, record: Foe) -> LotrCharacter:
        return foes.from_record(self.book, record)

    def as_foe(self, character: LotrCharacter, record_id: str) -> Foe:
        return foes.to_record(self.book, character, record_id)
