"""What shared code may ask of a game about tables: records, goods, coins and foes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import slug
from archersheet.core.model.character import C, Item
from archersheet.core.model.content import Entry, offered


class Ware(NamedTuple):
    ref: str
    name: str
    kind: str
    price: int = 0
    bundle: int = 1


class Catalogue(ABC, Generic[C]):
    coins: ClassVar[tuple[tuple[str, int], ...]]  # name and worth, largest first
    item_fields: ClassVar[tuple[str, ...]]  # those of an Item that mean something in this game
    book: object

    def records(self, kind: str) -> Mapping[str, Any]:
        """One kind of content, shipped and own, or the fixed list of races."""
        rows: Mapping[str, Any] = getattr(self.book, kind)
        return rows

    def ids(self, kind: str) -> Mapping[str, str]:
        """Everything that a field of this kind may refer to, with its name."""
        return {row.id: row.name for row in offered(self.records(kind))}

    @abstractmethod
    def references(self, character: C) -> set[str]:
        """The ids of the records that a character uses."""

    @abstractmethod
    def wares(self) -> list[Ware]: ...

    @abstractmethod
    def new_items(self, ref: str, quantity: int = 1, *, supplied: bool = True) -> list[Item]:
        """The item, and if `supplied` the ammunition that comes with it."""

    @abstractmethod
    def foe(self, record: Any) -> C: ...

    @abstractmethod
    def as_foe(self, character: C, record_id: str) -> Entry: ...

    def in_coins(self, amount: int) -> list[int]:
        """How many of each coin, largest first. A debt has them all below zero."""
        counts, rest = [], abs(amount)
        for _, worth in self.coins:
            count, rest = divmod(rest, worth)
            counts.append(-count if amount < 0 else count)
        return counts

    def money_text(self, amount: int) -> str:
        counts = zip(self.in_coins(abs(amount)), self.coins, strict=True)
        parts = [f"{count} {name}" for count, (name, _) in counts if count]
        return ("−" if amount < 0 else "") + (" ".join(parts) or f"0 {self.coins[0][0]}")

    def named(self, kind: str, text: str) -> str:
        """The id of the race or career that a person typed, in any letter case."""
        rows = self.records(kind)
        for row in rows.values():
            if slug(text) in (row.id, slug(row.name)):
                return str(row.id)
        raise Refusal(f"`{text}` is not one of this game's {kind}: {', '.join(rows)}.")
