"""What shared code may ask of a game. An instance carries one campaign's rules and content."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self

from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import slug
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, Readiness, Switch, Target
from archersheet.core.combat.volley import Arrow, Result, Volley
from archersheet.core.model.character import C, Character, Item, LedgerEntry
from archersheet.core.model.content import Content, Entry, offered
from archersheet.core.model.interview import Asking, roll
from archersheet.core.model.rules import Rules, RuleValue


class Ware(NamedTuple):
    ref: str
    name: str
    kind: str
    price: int = 0
    bundle: int = 1


class Number(NamedTuple):
    """One of the few numbers that make a target."""

    key: str
    name: str
    value: int


class Section(NamedTuple):
    """A table of a printed sheet."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int] = ()  # in percent; a table with these is set flush left
    strong: Collection[str] = ()  # the rows, by first cell, whose first line stands out


class Game(ABC, Generic[C]):
    id: ClassVar[str]
    character_type: ClassVar[type[Character]]
    content_type: ClassVar[type[Content]]
    shot_file_type: ClassVar[type]
    career_word: ClassVar[str]
    time_unit: ClassVar[str]
    target_modifier_name: ClassVar[str]
    coins: ClassVar[tuple[tuple[str, int], ...]]  # name and worth, largest first
    creation_steps: ClassVar[tuple[str, ...]]
    item_fields: ClassVar[tuple[str, ...]]  # those of an Item that mean something in this game
    counts_actions: ClassVar[bool]
    rules: Rules
    book: Any  # the tables in force, for the game's own parts of the window

    @classmethod
    @lru_cache(128, typed=True)
    def shared(cls, /, **house_rules: RuleValue) -> Self:
        """With the shipped content alone. The shots of a file that play by the same rules share it."""
        return cls(house_rules)

    @abstractmethod
    def __init__(self, house_rules: Mapping[str, RuleValue], content: Any = None) -> None: ...

    # Tables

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

    # Characters

    @abstractmethod
    def blank(self, name: str) -> C: ...

    @abstractmethod
    def creation(self) -> Asking[C]: ...

    @abstractmethod
    def first_careers(self, race: str = "") -> list[Entry]: ...

    @abstractmethod
    def wishes(self, rng: Random, race: str, career: str) -> dict[str, str]:
        """The answers, by question key, that lead creation to this race and career."""

    @abstractmethod
    def with_career(self, character: C, career_id: str) -> C: ...

    @abstractmethod
    def describe(self, character: C) -> str: ...

    @abstractmethod
    def summary(self, character: C) -> dict[str, Any]:
        """The row that `archersheet roll --json` prints."""

    @abstractmethod
    def take_back(self, character: C, entry: LedgerEntry) -> C:
        """Remove what a purchase gave."""

    @abstractmethod
    def sections(self, character: C) -> list[Section]: ...

    @abstractmethod
    def card(self, character: C) -> list[tuple[str, str]]:
        """What a GM needs at hand in a fight, other than attacks and conditions."""

    @abstractmethod
    def profile_text(self, character: C) -> str:
        """The main numbers as plain text, for the clipboard."""

    @abstractmethod
    def foe(self, record: Any) -> C: ...

    @abstractmethod
    def as_foe(self, character: C, record_id: str) -> Entry: ...

    @abstractmethod
    def target_numbers(self, character: C) -> list[Number]: ...

    @abstractmethod
    def with_number(self, character: C, key: str, value: int) -> C: ...

    # Attacks

    @abstractmethod
    def shot_attack(self, shot_file: Any) -> Attack[C]:
        """A shot file as the attack panel would hold it, so that both take one path."""

    @abstractmethod
    def arms(self, character: C) -> list[Arm]: ...

    @abstractmethod
    def describe_arm(self, character: C, arm: Arm) -> str:
        """Its skill, damage and ranges, in a line."""

    @abstractmethod
    def modes(self, character: C, arm: Arm, readiness: Readiness | None) -> list[Mode]: ...

    @abstractmethod
    def aims(self) -> list[Aim]: ...

    @abstractmethod
    def switches(self, character: C, arm: Arm) -> list[Switch]: ...

    @abstractmethod
    def target_switches(self, *, in_melee: bool) -> list[Switch]: ...

    @abstractmethod
    def plan(self, attack: Attack[C]) -> Volley: ...

    @abstractmethod
    def needs_text(self, arrow: Arrow) -> str: ...

    @abstractmethod
    def after_attack(
        self, attacker: C, attack: Attack[C], results: Sequence[Result], dice: Dice
    ) -> tuple[C, list[str]]:
        """What it cost the attacker other than ammunition, and notes for the log."""

    def courage_left(self, character: C) -> int | None:
        """Points that may be spent on single arrows, in a game that has them."""
        return None

    def rested(self, character: C, courage: int) -> C:
        return character

    # Harm

    @abstractmethod
    def full_wounds(self, character: C) -> int: ...

    @abstractmethod
    def wound(self, character: C, result: Result, dice: Dice) -> C: ...

    @abstractmethod
    def injure(self, character: C, points: int, dice: Dice, location: str = "") -> Result:
        """Damage that has already got through armour, with any critical that it causes."""

    def health_text(self, character: C) -> str:
        return "dead" if character.dead else f"{self.wounds_left(character)}/{self.full_wounds(character)}"

    def locations(self) -> Sequence[str]:
        return ()

    def can_cheat_death(self, character: C) -> bool:
        return False

    def cheat_death(self, character: C) -> C:
        raise Refusal("This game has no Fate points.")

    # Fights

    @abstractmethod
    def initiative(self, character: C, kept: int | None, dice: Dice) -> tuple[int, int | None]:
        """Initiative for the coming round, and the roll to keep for the next, if there is one."""

    @abstractmethod
    def acts_sooner(self, initiative: int) -> int:
        """A sort key for the turn order."""

    @abstractmethod
    def walk(self, character: C) -> float:
        """Yards in a round, past which a combatant is running."""

    @abstractmethod
    def spend(self, attack: Attack[C], readiness: Readiness, volley: Volley) -> Readiness: ...

    @abstractmethod
    def defended(self, target: Target[C], result: Result, *, in_melee: bool) -> Readiness: ...

    @abstractmethod
    def take_aim(self, aim: int, readiness: Readiness) -> tuple[int, Readiness]: ...

    @abstractmethod
    def end_turn(self, character: C, weapon: str, readiness: Readiness) -> Readiness: ...

    def manoeuvres(self) -> Mapping[str, str]:
        """Actions other than attacking and aiming, by id."""
        return {}

    def manoeuvre(self, action: str, character: C, readiness: Readiness, dice: Dice) -> tuple[Readiness, str]:
        raise Refusal("This game has no such action.")

    # The same in every game

    def roll_character(self, rng: Random, race: str = "", career: str = "") -> C:
        """Either may be left to chance, or given by id or name."""
        race, career = (
            race and self.named("races", race),
            career and self.named(f"{self.career_word}s", career),
        )
        return roll(self.creation, rng, self.wishes(rng, race, career))

    def wounds_left(self, character: C) -> int:
        return max(0, self.full_wounds(character) - character.damage)

    def with_wounds_left(self, character: C, wounds: int) -> C:
        """Set by hand, so it also brings back the dead."""
        damage = max(0, self.full_wounds(character) - wounds)
        return replace(character, damage=damage, dead=character.dead and not wounds)

    def at_full_strength(self, character: C) -> C:
        return replace(character, damage=0, dead=False, conditions=())

    def healed(self, character: C, points: int) -> C:
        return self.with_wounds_left(character, self.wounds_left(character) + points) if points else character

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
