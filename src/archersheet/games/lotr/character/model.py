"""A LotR character, and the numbers derived from it."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from archersheet.core.base.records import HIGHEST_SCORE, ROWS, Id, Modifier, Name, Record, Score, find
from archersheet.core.chance.lines import Derived, Line, derive
from archersheet.core.model.character import Character
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import (
    REACTIONS,
    SPREAD_SHOT,
    WEARINESS,
    WOUND_LEVELS,
    Attribute,
    Attributes,
    Edge,
    Reaction,
)

_LOW_MODIFIERS: tuple[RuleName, ...] = ("modifier_1", "modifier_1", "modifier_2", "modifier_3")
_PENALTIES: dict[str, RuleName] = {
    "Dazed": "dazed", "Injured": "injured", "Wounded": "wounded", "Incapacitated": "incapacitated",
    "Near Death": "near_death", "Winded": "winded", "Tired": "tired", "Weary": "weary", "Spent": "spent",
}  # fmt: skip


class RankedSkill(Record, frozen=True):
    id: Id
    name: Name
    ranks: Score = 0
    specialties: tuple[Name, ...] = ()


class Trait(Record, frozen=True):
    """An edge or a flaw."""

    id: Id
    name: Name
    picks: Score = 1
    flaw: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.picks}" if self.picks > 1 else self.name


class JoinedOrder(Record, frozen=True):
    id: Id
    name: Name


class LotrCharacter(Character, frozen=True, kw_only=True):
    attributes: Attributes = {}
    favoured: tuple[Attribute | Reaction, ...] = ()
    raised: dict[Id, Modifier] = {}  # reactions and Health, by picks
    skills: Annotated[tuple[RankedSkill, ...], ROWS] = ()
    traits: Annotated[tuple[Trait, ...], ROWS] = ()
    orders: Annotated[tuple[JoinedOrder, ...], ROWS] = ()
    abilities: Annotated[tuple[Name, ...], ROWS] = ()
    courage: Score = 0
    courage_spent: Score = 0
    renown: Score = 0
    corruption: Score = 0
    advancements: Score = 0
    weariness: Annotated[int, Meta(ge=0, lt=len(WEARINESS))] = 0

    @property
    def courage_left(self) -> int:
        return max(0, self.courage - self.courage_spent)

    @property
    def is_exhausted(self) -> bool:
        return self.weariness == len(WEARINESS) - 1

    def ranks(self, skill_id: str) -> int:
        skill = find(self.skills, skill_id)
        return skill.ranks if skill else 0

    def taken(self, edge_id: str) -> int:
        trait = find(self.traits, edge_id)
        return trait.picks if trait else 0


def modifier(book: Book, character: LotrCharacter, attribute: Attribute) -> int:
    score = character.attributes.get(attribute, 0)
    if score < 4:
        return book.rules[_LOW_MODIFIERS[score]]
    return max(0, (score - book.rules["modifier_from"]) // 2 + 1)


def _modifier_line(book: Book, character: LotrCharacter, attribute: Attribute) -> Line:
    return Line(f"{attribute.title()} modifier", modifier(book, character, attribute), "value")


def reaction(book: Book, character: LotrCharacter, key: Reaction) -> Derived:
    first, second = REACTIONS[key]
    best = max(modifier(book, character, first), modifier(book, character, second))
    lines = [
        Line(f"The higher modifier of {first.title()} and {second.title()}:", best, "value"),
        Line("Picks", character.raised.get(key, 0), "value"),
    ]
    return derive(lines, character.overrides.get(key))


def defence(book: Book, character: LotrCharacter) -> Derived:
    lines = [book.rules.line("base_defence", "value"), _modifier_line(book, character, "nimbleness")]
    return derive(lines, character.overrides.get("defence"))


def health(book: Book, character: LotrCharacter) -> Derived:
    lines = [
        Line("Vitality", character.attributes.get("vitality", 0), "value"),
        _modifier_line(book, character, "strength"),
        Line("Picks", character.raised.get("health", 0), "value"),
    ]
    return derive(lines, character.overrides.get("health"))


def wound_levels(book: Book, character: LotrCharacter) -> Derived:
    is_hobbit = (
        character.race and character.race in book.races and book.races[character.race].folk == "hobbit"
    )
    line = book.rules.line("hobbit_wound_levels" if is_hobbit else "wound_levels", "value")
    return derive([line], character.overrides.get("wound_levels"))


def edges_of(book: Book, character: LotrCharacter) -> list[tuple[Edge, int]]:
    return [(book.edges[trait.id], trait.picks) for trait in character.traits if trait.id in book.edges]


def absorbs(book: Book, character: LotrCharacter) -> Derived:
    """Only the best armour worn counts."""
    worn = [
        book.armour[item.ref] for item in character.items if item.place == "worn" and item.ref in book.armour
    ]
    lines = [Line(piece.name, piece.absorbs, "value") for piece in worn if piece.absorbs]
    lines = lines or [
        Line(edge.name, edge.absorbs_unarmoured, "value")
        for edge, _ in edges_of(book, character)
        if edge.absorbs_unarmoured
    ]
    best = max(lines, key=lambda line: line.value, default=Line("No armour", 0, "value"))
    return derive([best], character.overrides.get("absorbs"))


def shield(book: Book, character: LotrCharacter) -> int:
    worn = (
        book.armour[item.ref].shield
        for item in character.items
        if item.place == "worn" and item.ref in book.armour
    )
    return max(worn, default=0)


class Track(NamedTuple):
    """The wound track. A large creature's extra levels are Healthy."""

    health: int
    levels: int
    damage: int

    @property
    def full(self) -> int:
        return min(self.health * self.levels, HIGHEST_SCORE)

    @property
    def left(self) -> int:
        return max(0, self.full - self.damage)

    def level_at(self, row: int) -> int:
        return max(0, min(row, self.levels - 1) - max(0, self.levels - len(WOUND_LEVELS)))

    @property
    def level(self) -> int:
        return self.level_at(self.damage // self.health)


def track(book: Book, character: LotrCharacter) -> Track:
    levels = min(wound_levels(book, character).value, 20)
    return Track(max(1, health(book, character).value), max(1, levels), character.damage)


def state_line(book: Book, name: str) -> Line:
    """The penalty of a wound level or a level of weariness."""
    return book.rules.line(_PENALTIES[name], "roll") if name in _PENALTIES else Line(name, 0, "roll")


def has_spread_shot(book: Book, character: LotrCharacter) -> bool:
    return {
        "edge": bool(character.taken("spread-shot")),
        "ability": SPREAD_SHOT in character.abilities,
        "standard": True,
    }.get(book.rules.setting("spread_shot"), False)
