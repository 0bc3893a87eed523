"""WFRP: tables: records, goods, coins and foes."""

from collections.abc import Mapping

from archersheet.core.game.catalogue import Catalogue, Ware
from archersheet.core.model.character import Item
from archersheet.games.wfrp.character import creation, foes
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat import weapons
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import Foe


class WfrpCatalogue(Catalogue[WfrpCharacter]):
    book: Book
    coins = (("GC", creation.PENCE_PER_CROWN), ("s", 12), ("d", 1))
    item_fields = ("enc", "break_chance", "string_break_chance")

    def __init__(self, book: Book) -> None:
        self.book = book

    def ids(self, kind: str) -> Mapping[str, str]:
        return self.book.skill_ids if kind == "skills" else super().ids(kind)

    def references(self, character: WfrpCharacter) -> set[str]:
        return (
            {row.id for row in character.careers}
            | {row.id for row in character.skills}
            | {i.ref for i in character.items}
        )

    def wares(self) -> list[Ware]:
        return weapons.wares(self.book)

    def new_items(self, ref: str, quantity: int = 1, *, supplied: bool = True) -> list[Item]:
        return weapons.new_items(self.book, ref, quantity, supplied=supplied)

    def foe(self, record: Foe) -> WfrpCharacter:
        return foes.from_record(self.book, record)

    def as_foe(self, character: WfrpCharacter, record_id: str) -> Foe:
        return foes.to_record(self.book, character, record_id)
