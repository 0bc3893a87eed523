"""LotR: tables: records, goods, coins and foes."""

from archersheet.core.base.records import HasId
from archersheet.core.game.catalogue import Catalogue, Ware
from archersheet.core.model.character import Item
from archersheet.core.model.coins import Coinage
from archersheet.core.model.content import Entry
from archersheet.games.lotr.character.model import LotrCharacter, abilities_of
from archersheet.games.lotr.combat import weapons
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import Foe


class LotrCatalogue(Catalogue[LotrCharacter]):
    book: Book
    coins = (("sp", 100), ("cp", 1))
    coinage = Coinage(
        {
            **dict.fromkeys(("cp", "c", "copper", "coppers", "copper penny", "copper pennies"), 1),
            **dict.fromkeys(("sp", "s", "silver", "silver penny", "silver pennies"), 100),
            **dict.fromkeys(("SP", "silver piece", "silver pieces"), 400),
            **dict.fromkeys(("gp", "gold penny", "gold pennies"), 1600),
            **dict.fromkeys(("GP", "gold piece", "gold pieces"), 6400),
        },
        (),
        "2 sp 50 cp, or 1 gold piece",
    )
    bargain_test = "debate"
    item_fields = ("damage", "attack_bonus")

    def __init__(self, book: Book) -> None:
        self.book = book

    def find(self, kind: str, text: str) -> str:
        from archersheet.games.lotr.pasted import entries

        if kind == "gear":
            return entries.item(self.book, text).ref
        if kind == "skills" and (skill := entries.skill(self.book, text)).id in self.book.skill_ids:
            return skill.id
        if kind == "edges" and (edge := entries.trait(self.book, text)).id in self.book.edges:
            return edge.id
        return super().find(kind, text)

    def references(self, character: LotrCharacter) -> set[str]:
        abilities = (each.record for each in abilities_of(self.book, character) if each.record)
        held: tuple[HasId, ...] = (*character.orders, *character.skills, *character.traits, *abilities)
        return super().references(character) | {row.id for row in held}

    def arms_for_sale(self) -> list[Ware]:
        return weapons.wares(self.book)

    def new_arms(self, ref: str, quantity: int, *, supplied: bool) -> list[Item] | None:
        is_arms = ref in self.book.gear or ref == weapons.ARROW
        return weapons.new_items(self.book, ref, quantity, supplied=supplied) if is_arms else None

    def foe(self, record: Entry) -> LotrCharacter:
        from archersheet.games.lotr.character import foes

        assert isinstance(record, Foe), "a foe of another game"
        return foes.from_record(self.book, record)

    def as_foe(self, character: LotrCharacter, record_id: str) -> Foe:
        from archersheet.games.lotr.character import foes

        return foes.to_record(self.book, character, record_id)
