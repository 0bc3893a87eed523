"""WFRP: tables: records, goods, coins and foes."""

from collections.abc import Mapping

from archersheet.core.game.catalogue import Catalogue, Ware
from archersheet.core.model.character import Item
from archersheet.core.model.coins import Coinage
from archersheet.core.model.content import Entry
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat import weapons
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import Foe


class WfrpCatalogue(Catalogue[WfrpCharacter]):
    book: Book
    coins = (("GC", 240), ("s", 12), ("d", 1))
    coinage = Coinage(
        {
            **dict.fromkeys(("GC", "GCs", "g", "gold", "crown", "crowns", "gold crown", "gold crowns"), 240),
            **dict.fromkeys(("s", "ss", "silver", "shilling", "shillings", "silver shillings"), 12),
            **dict.fromkeys(("d", "p", "bp", "brass", "penny", "pennies", "pence", "brass pennies"), 1),
        },
        (240, 12, 1),
        "3/6, 2 GC 5s or 11d",
    )
    bargain_test = "bargain"
    item_fields = ("enc", "break_chance", "string_break_chance")

    def __init__(self, book: Book) -> None:
        self.book = book

    def money_text(self, amount: int) -> str:
        crowns, shillings, pence = self.in_coins(abs(amount))
        change = (
            f"{shillings}/{pence}" if shillings and pence else f"{shillings}s" if shillings else f"{pence}d"
        )
        parts = [f"{crowns} GC"] * (crowns > 0 or not amount) + [change] * (shillings + pence > 0)
        return "−" * (amount < 0) + " ".join(parts)

    def ids(self, kind: str) -> Mapping[str, str]:
        return self.book.skill_ids if kind == "skills" else super().ids(kind)

    def find(self, kind: str, text: str) -> str:
        from archersheet.games.wfrp.character import written

        if kind == "gear":
            return next((each.id for each in written.trappings(self.book, text)), "")
        if kind == "skills" and (match := written.skill(self.book, text)).is_certain:
            return match.id
        return super().find(kind, text)

    def references(self, character: WfrpCharacter) -> set[str]:
        return (
            super().references(character)
            | {row.id for row in character.careers}
            | {row.id for row in character.skills}
        )

    def arms_for_sale(self) -> list[Ware]:
        return weapons.wares(self.book)

    def new_arms(self, ref: str, quantity: int, *, supplied: bool) -> list[Item] | None:
        is_arms = ref in self.book.gear
        return weapons.new_items(self.book, ref, quantity, supplied=supplied) if is_arms else None

    def foe(self, record: Entry) -> WfrpCharacter:
        from archersheet.games.wfrp.character import foes

        assert isinstance(record, Foe), "a foe of another game"
        return foes.from_record(self.book, record)

    def as_foe(self, character: WfrpCharacter, record_id: str) -> Foe:
        from archersheet.games.wfrp.character import foes

        return foes.to_record(self.book, character, record_id)
