"""A LotR character, and the numbers derived from it."""

from collections import Counter
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.names import is_among
from archersheet.core.base.records import HIGHEST_SCORE, ROWS, Id, Modifier, Name, Record, Score, find
from archersheet.core.chance.lines import Derived, Line, derive, total
from archersheet.core.model.character import Character
from archersheet.core.model.content import base_of
from archersheet.core.model.effects import Bonus, Source, bonus_lines
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import (
    CHOSEN,
    REACTIONS,
    SPREAD_SHOT,
    WEARINESS,
    WOUND_LEVELS,
    Ability,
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


def _gifts(book: Book, character: LotrCharacter, key: Reaction) -> list[Line]:
    return bonus_lines(book.rules, own_sources(book, character), [key], "value")


def reaction(book: Book, character: LotrCharacter, key: Reaction) -> Derived:
    first, second = REACTIONS[key]
    best = max(modifier(book, character, first), modifier(book, character, second))
    lines = [
        Line(f"The higher modifier of {first.title()} and {second.title()}:", best, "value"),
        Line("Picks", character.raised.get(key, 0), "value"),
        *_gifts(book, character, key),
    ]
    return derive(lines, character.overrides.get(key))


def unaided(book: Book, character: LotrCharacter, key: Reaction) -> int:
    """A reaction less its edges and abilities, for a roll that lists those itself."""
    return reaction(book, character, key).value - total(_gifts(book, character, key))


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


class HeldAbility(NamedTuple):
    name: str  # as on the sheet, with any choice in brackets
    record: Ability | None  # with the choice put into its effects


@lru_cache(512)
def _held(book: Book, name: str) -> HeldAbility:
    if record := book.ability(name):
        return HeldAbility(name, record)
    bare, _, choice = name.replace(":", "(").partition("(")
    record = book.ability(bare)
    chosen = (key for key in (record.choices if record else ()) if is_among(choice, (key, book.name(key))))
    if record and (to := next(chosen, "")):
        effects = (
            replace(each, to=to) if isinstance(each, Bonus) and each.to == CHOSEN else each
            for each in record.effects
        )
        record = replace(record, effects=tuple(effects))
    return HeldAbility(name, record)


def abilities_of(book: Book, character: LotrCharacter) -> list[HeldAbility]:
    return [_held(book, name) for name in character.abilities]


def edges_of(book: Book, character: LotrCharacter) -> list[tuple[Edge, int]]:
    """With the times each is taken. One that an ability gives counts once, and not on top."""
    picks = {key: 1 for each in abilities_of(book, character) if each.record for key in each.record.edges}
    picks |= {trait.id: trait.picks for trait in character.traits}
    return [(book.edges[key], times) for key, times in picks.items() if key in book.edges]


@remembered
def own_sources(book: Book, character: LotrCharacter) -> list[Source]:
    """Edges, abilities, skills and orders."""
    if not (character.traits or character.abilities or character.skills or character.orders):
        return []  # as most foes
    found = [Source(edge.id, edge.name, edge.effects, picks) for edge, picks in edges_of(book, character)]
    held = Counter(character.abilities)
    for name, record in dict(abilities_of(book, character)).items():
        if record and record.effects:
            times = held[name] if record.repeatable or record.times > 1 else 1
            found.append(Source(record.id, record.name, record.effects, times))
    skills = (book.skills.get(key) for key in dict.fromkeys(base_of(skill.id) for skill in character.skills))
    orders = (book.orders.get(order.id) for order in character.orders)
    return found + [
        Source(row.id, row.name, row.effects) for row in (*skills, *orders) if row and row.effects
    ]


def absorbs(book: Book, character: LotrCharacter) -> Derived:
    """Only the best armour worn counts."""
    worn = [
        book.armour[item.ref] for item in character.items if item.place == "worn" and item.ref in book.armour
    ]
    lines = [Line(piece.name, piece.absorbs, "value") for piece in worn if piece.absorbs]
    lines = lines or bonus_lines(book.rules, own_sources(book, character), ["unarmoured"], "value")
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
