"""What a character has in either game. A foe is a character too."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from archersheet.core.base.records import (
    MOST_ARROWS,
    ROWS,
    Balance,
    Count,
    Id,
    Modifier,
    Name,
    OptionalDice,
    Percent,
    PictureName,
    Record,
    Score,
    Text,
    new_id,
    put,
    require_unique,
)
from archersheet.core.chance.dice import Dice
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.conditions import Condition, Limit

Stowage = Literal["worn", "carried", "stored"]
Broken = Literal["", "weapon", "string"]


class Item(Record, frozen=True):
    """Something owned, or a stack of like things."""

    id: Id
    name: Name
    ref: Id = ""  # the table record that it is one of
    quantity: Count = 1
    uncounted: bool = False  # a foe's ammunition
    place: Stowage = "carried"
    enc: Annotated[float, Meta(ge=0, le=99_999)] = 0.0  # for one
    quality: Name = ""
    break_chance: Percent = 0
    string_quality: Name = ""
    string_break_chance: Percent = 0
    broken: Broken = ""
    shot: Count = 0  # loosed since arrows were last recovered
    numbers: dict[Id, Modifier] = {}  # this one's departures from its record
    damage: OptionalDice = ""
    note: Text = ""
    attack_bonus: Modifier | None = None  # a LotR foe's whole bonus with it

    @property
    def with_quantity(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity}"

    @property
    def label(self) -> str:
        notes = [self.quality] if self.quality else []
        if self.break_chance:
            notes.append(f"{self.break_chance}% to break")
        if self.string_break_chance:
            notes.append(f"string {self.string_break_chance}% to break")
        elif self.string_quality:
            notes.append(f"{self.string_quality} string")
        if self.broken:
            notes.append("broken" if self.broken == "weapon" else "string broken")
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


class LedgerEntry(Record, frozen=True):
    """An award or a purchase. `kind` and `subject` say what a refund must take back."""

    id: Id
    day: date
    reason: Text
    xp: Balance = 0
    picks: Modifier = 0
    kind: Id = "award"
    subject: Text = ""
    refunded: bool = False


class Setup(Record, frozen=True):
    """How the attack panel is set for one attacker."""

    weapon: Id = ""
    ammunition: Id = ""
    mode: Id = "single"
    arrows: Annotated[tuple[Id, ...], Meta(max_length=MOST_ARROWS)] = ()  # each one's target
    fewer: bool = False  # than the mode gives, by choice
    aim: Score = 0
    modifier: Modifier = 0
    switches: tuple[Id, ...] = ()
    courage: tuple[Score, ...] = ()
    actions_spent: Score = 0
    allow_anyway: bool = False


class Character(Record, frozen=True, kw_only=True):
    """What heroes, NPCs and foes have in either game."""

    id: Id
    name: Name
    race: Id = ""
    damage: Count = 0
    dead: bool = False
    overrides: dict[Id, Modifier] = {}
    items: Annotated[tuple[Item, ...], ROWS] = ()
    money: Balance = 0
    ledger: Annotated[tuple[LedgerEntry, ...], ROWS] = ()
    conditions: Annotated[tuple[Condition, ...], ROWS] = ()
    details: dict[Id, Name] = {}
    portrait: PictureName = ""
    notes: Text = ""
    spells: Text = ""
    setup: Setup = Setup()
    kin: Annotated[tuple[Id, ...], ROWS] = ()  # a foe's creature and group, for those who hate or fear them
    creature_traits: Annotated[tuple[Id, ...], ROWS] = ()
    attendance: Literal["present", "absent", "retired"] = "present"
    affairs: Affairs = Affairs()

    def __post_init__(self) -> None:
        require_unique(self.items, "items")

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def xp(self) -> int:
        return sum(entry.xp for entry in self.ledger)

    @property
    def picks(self) -> int:
        return sum(entry.picks for entry in self.ledger)

    @property
    def in_force(self) -> list[Condition]:
        return [condition for condition in self.conditions if not condition.delay]

    @property
    def at_hand(self) -> list[Item]:
        dropped = [each.drops for each in self.conditions if each.drops]
        return [item for item in self.items if item.place != "stored" and item.name not in dropped]

    def is_limited(self, *limits: Limit) -> Condition | None:
        return next((c for c in self.conditions if c.limit in limits and not c.delay), None)


class Offer[C: Character](NamedTuple):
    """Something to buy with XP or picks. The objection is empty if the rules allow it."""

    key: str
    name: str
    price: int
    objection: str
    take: Callable[[Dice], C]


def with_item[C: Character](character: C, item: Item) -> C:
    return replace(character, items=put(character.items, item))


def with_items[C: Character](character: C, items: Iterable[Item]) -> C:
    """Add items, stacking each on one just like it that is not worn."""
    for item in items:
        for held in character.items:
            alike = replace(held, id=item.id, quantity=item.quantity, shot=item.shot) == item
            if alike and item.place != "worn":
                character = with_item(character, replace(held, quantity=held.quantity + item.quantity))
                break
        else:
            character = with_item(character, item)
    return character


def with_override[C: Character](character: C, key: str, value: int | None) -> C:
    overrides = {k: v for k, v in character.overrides.items() if k != key}
    return replace(character, overrides=overrides if value is None else {**overrides, key: value})


def with_count[K: str](counts: dict[K, int], key: K, change: int) -> dict[K, int]:
    return {k: v for k, v in {**counts, key: counts.get(key, 0) + change}.items() if v > 0}


def with_entry[C: Character](
    character: C, reason: str, *, xp: int = 0, picks: int = 0, kind: str = "award", subject: str = ""
) -> C:
    entry = LedgerEntry(new_id(), date.today(), reason, xp, picks, kind, subject)
    return replace(character, ledger=(*character.ledger, entry))


def with_refund[C: Character](character: C, entry: LedgerEntry) -> C:
    """The ledger keeps both the purchase and its refund, so that it always adds up."""
    marked = replace(character, ledger=put(character.ledger, replace(entry, refunded=True)))
    return with_entry(marked, f"Refund: {entry.reason}", xp=-entry.xp, picks=-entry.picks, kind="refund")


def recovered[C: Character](character: C, found: dict[str, int]) -> C:
    """Put back the missiles found after a fight, by item; the rest are gone."""
    items = [replace(i, quantity=i.quantity + found.get(i.id, 0), shot=0) for i in character.items]
    return replace(character, items=tuple(items))


def treated[C: Character](character: C) -> C:
    return replace(character, conditions=tuple(c for c in character.conditions if not c.until_treated))


def with_luck[C: Character](character: C, left: int | None) -> C:
    return replace(character, affairs=replace(character.affairs, luck=left))


def calmed[C: Character](character: C) -> C:
    return replace(character, conditions=tuple(c for c in character.conditions if not c.ends_with_the_fight))
