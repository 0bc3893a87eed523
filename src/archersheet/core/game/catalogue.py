"""What shared code may ask of a game about tables: records, goods, coins and foes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple, overload

from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal
from archersheet.core.model.book import SharedBook
from archersheet.core.model.character import Character, Item
from archersheet.core.model.coins import Coinage
from archersheet.core.model.conditions import ConditionKind, CreatureTrait
from archersheet.core.model.content import Entry, Situation, offered
from archersheet.core.model.foes import Creature
from archersheet.core.model.goods import Good


class Ware(NamedTuple):
    """Something that the shop sells."""

    ref: str
    name: str
    kind: str
    price: int = 0
    bundle: int = 1
    note: str = ""
    is_service: bool = False


class Catalogue[C: Character](ABC):
    """A game's records, goods, coins and foes."""

    coins: ClassVar[tuple[tuple[str, int], ...]]  # name and worth, largest first
    coinage: ClassVar[Coinage]
    bargain_test: ClassVar[str]
    item_fields: ClassVar[tuple[str, ...]]  # those of an Item that mean something in this game
    book: SharedBook

    @overload
    def records(self, kind: Literal["foes"]) -> Mapping[str, Creature]: ...
    @overload
    def records(self, kind: Literal["situations"]) -> Mapping[str, Situation]: ...
    @overload
    def records(self, kind: Literal["conditions"]) -> Mapping[str, ConditionKind]: ...
    @overload
    def records(self, kind: Literal["creature_traits"]) -> Mapping[str, CreatureTrait]: ...
    @overload
    def records(self, kind: str) -> Mapping[str, Entry]: ...
    def records(self, kind: str) -> Mapping[str, Entry]:
        """One kind of content, shipped and own, or the fixed list of races."""
        rows: Mapping[str, Entry] = getattr(self.book, kind)
        return rows

    def ids(self, kind: str) -> Mapping[str, str]:
        """Everything that a field of this kind may refer to, with its name."""
        return {row.id: row.name for row in offered(self.records(kind))}

    def find(self, kind: str, text: str) -> str:
        """The id that a typed name means, or nothing. Each game adds what it reads in a pasted list."""
        return Names(self.ids(kind)).find(text)

    def references(self, character: C) -> set[str]:
        """The ids of the records that a character uses. Each game adds its own kinds."""
        return {
            *(item.ref for item in character.items),
            *(condition.kind for condition in character.conditions),
            *character.creature_traits,
            *character.affairs.spells,
        }

    @abstractmethod
    def arms_for_sale(self) -> list[Ware]:
        """Weapons, armour and ammunition."""

    @abstractmethod
    def new_arms(self, ref: str, quantity: int, *, supplied: bool) -> list[Item] | None:
        """None if it is no weapon, armour or ammunition."""

    def trade_percent(self, *, resale: bool) -> int:
        """What used goods fetch, or what a bargain is worth."""
        return self.book.rules["resale_percent" if resale else "bargain_percent"]

    @property
    def goods(self) -> Mapping[str, Good]:
        return self.book.goods

    def wares(self) -> list[Ware]:
        found = {ware.ref: ware for ware in self.arms_for_sale()}
        for good in offered(self.goods):
            if good.id not in found or not found[good.id].price:
                found[good.id] = Ware(
                    good.id, good.title, good.kind, good.price, good.bundle, good.note, good.use == "service"
                )
        return list(found.values())

    def new_items(self, ref: str, quantity: int = 1, *, supplied: bool = True) -> list[Item]:
        """The item, and if `supplied` the ammunition that comes with it."""
        if (arms := self.new_arms(ref, quantity, supplied=supplied)) is not None:
            return arms
        if ref not in self.goods:
            raise Refusal(f"There is no equipment called `{ref}`.")
        return [self.goods[ref].item(quantity)]

    def worth(self, item: Item, quantity: int) -> int:
        """What so many cost new; 0 if the tables do not say."""
        ware = next((each for each in self.wares() if each.ref == item.ref), None)
        return ware.price * quantity // ware.bundle if ware else 0

    @abstractmethod
    def foe(self, record: Entry) -> C: ...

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

    def read_money(self, text: str) -> int:
        return self.coinage.read(text)

    def named(self, kind: str, text: str) -> str:
        """The id of the race or career that a person typed, in any letter case."""
        if found := self.find(kind, text):
            return found
        raise Refusal(f"`{text}` is not one of this game's {kind}: {', '.join(self.ids(kind))}.")
