"""A WFRP character, and the numbers derived from it."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import (
    HIGHEST_SCORE,
    ROWS,
    Id,
    Modifier,
    Name,
    Record,
    Score,
    find,
    put,
    without,
)
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Derived, Line, derive, total
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import shared_sources
from archersheet.core.model.effects import bonus_lines
from archersheet.games.wfrp.combat.damage import Victim
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import (
    CHARACTERISTICS,
    LOCATIONS,
    CareerClass,
    Characteristic,
    Location,
    Profile,
)


class KnownSkill(Record, frozen=True):
    id: Id
    name: Name
    source: Name = ""
    bonuses: Profile = {}
    tested_on: Characteristic | None = None
    test_bonus: Modifier = 0
    times: Annotated[int, Meta(ge=1, le=HIGHEST_SCORE)] = 1

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.times}" if self.times > 1 else self.name


class CareerStep(Record, frozen=True):
    """A career as it was when taken, so that a changed table does not rewrite the character."""

    id: Id
    name: Name
    career_class: CareerClass
    scheme: Profile = {}
    speciality: Id = ""


class WfrpCharacter(Character, frozen=True, kw_only=True):
    starter: Profile = {}
    advances: Profile = {}  # in points, not steps
    careers: Annotated[tuple[CareerStep, ...], ROWS] = ()
    skills: Annotated[tuple[KnownSkill, ...], ROWS] = ()
    fate: Score = 0
    insanity: Score = 0

    @property
    def scheme(self) -> Profile:
        return self.careers[-1].scheme if self.careers else {}

    @property
    def own_class(self) -> str:
        """That of the latest basic career."""
        return next((step.career_class for step in self.careers[::-1] if step.career_class != "advanced"), "")


def with_skill(
    book: Book, character: WfrpCharacter, skill_id: str, source: str, extra_wounds: int = 0
) -> WfrpCharacter:
    """A skill gained twice counts once, unless it is repeatable."""
    record = book.skill(skill_id)
    if known := find(character.skills, skill_id):
        again = replace(known, times=min(known.times + 1, HIGHEST_SCORE))
        return (
            replace(character, skills=put(character.skills, again))
            if record and record.repeatable
            else character
        )
    bonuses = dict(record.bonuses) if record else {}
    if extra_wounds:
        bonuses["w"] = bonuses.get("w", 0) + extra_wounds
    skill = KnownSkill(skill_id, book.skill_name(skill_id), source, bonuses)
    return replace(character, skills=(*character.skills, skill))


def without_skill(character: WfrpCharacter, skill_id: str) -> WfrpCharacter:
    """One that was gained several times loses one of them."""
    known = find(character.skills, skill_id)
    if known and known.times > 1:
        return replace(character, skills=put(character.skills, replace(known, times=known.times - 1)))
    return replace(character, skills=without(character.skills, skill_id))


def learn(book: Book, character: WfrpCharacter, skill_id: str, source: str, dice: Dice) -> WfrpCharacter:
    record = book.skill(skill_id)
    wounds = (
        dice.total(character, record.extra_wounds, "for extra Wounds")
        if record and record.extra_wounds
        else 0
    )
    return with_skill(book, character, skill_id, source, max(0, wounds))


def lasting(character: WfrpCharacter, key: Characteristic) -> Derived:
    """A characteristic as the sheet has it, before passing conditions."""
    lines = [
        Line("Starter", character.starter.get(key, 0), "value"),
        Line("Advances", character.advances.get(key, 0), "value"),
        *(
            Line(skill.name, skill.bonuses[key], "value")
            for skill in character.skills
            if key in skill.bonuses
        ),
    ]
    return derive(lines, character.overrides.get(key))


def current(character: WfrpCharacter, key: Characteristic) -> Derived:
    base = lasting(character, key)
    lines = list(base.lines)
    for condition in character.in_force:
        value = total(lines)
        changed = value + condition.changes.get(key, 0)
        changed = max(changed // 2 if key in condition.halves else changed, min(value, condition.minimum))
        if changed != value:
            lines.append(Line(condition.name, changed - value, "value"))
    return Derived(total(lines), tuple(lines), base.overridden)


def score(character: WfrpCharacter, key: Characteristic) -> int:
    """`current(...).value`, without the working where there is little to work."""
    if character.conditions:
        value = current(character, key).value
    elif key in character.overrides:
        value = character.overrides[key]
    else:
        value = character.starter.get(key, 0) + character.advances.get(key, 0)
        value += sum([skill.bonuses.get(key, 0) for skill in character.skills])
    return max(0, min(value, HIGHEST_SCORE))


def wounds_left(character: WfrpCharacter) -> int:
    return max(0, score(character, "w") - character.damage)


def profile(character: WfrpCharacter) -> dict[Characteristic, int]:
    return {key: score(character, key) for key in CHARACTERISTICS}


class Protection(NamedTuple):
    points: Derived
    leather: bool

    def __str__(self) -> str:
        points = self.points.value
        return f"{points}/{points + 1}" if self.leather else str(points)


def armour_key(location: str) -> str:
    return f"armour:{location}"


def leather_key(location: str) -> str:
    return f"leather:{location}"


_OVERRIDES = [(armour_key(each), leather_key(each)) for each in LOCATIONS]


@lru_cache(128)
def _layers(book: Book, worn: frozenset[str]) -> list[tuple[Location, tuple[Line, ...], bool]]:
    """Mail, plate and a shield add up; two pieces of one kind do not."""
    pieces = [
        book.armour[ref]
        for ref in sorted(worn & book.armour.keys())
        if book.armour[ref].no_gain_over not in worn
    ]
    pieces.sort(key=lambda piece: piece.points)
    found = []
    for location in LOCATIONS:
        by_kind = {piece.kind: piece for piece in pieces if location in piece.covers}
        has_leather = by_kind.pop("leather", None) is not None
        lines = tuple(Line(piece.name, piece.points, "value") for piece in by_kind.values())
        found.append((location, lines or (Line("No metal armour", 0, "value"),), has_leather))
    return found


def protection(book: Book, character: WfrpCharacter) -> dict[Location, Protection]:
    worn = frozenset([item.ref for item in character.items if item.ref and item.place == "worn"])
    get = character.overrides.get
    auras = tuple(bonus_lines(book.rules, shared_sources({}, (), character.in_force), ("armour",), "value"))
    return {
        location: _protected(lines, get(points), auras, bool(get(leathered, leather)))
        for (location, lines, leather), (points, leathered) in zip(
            _layers(book, worn), _OVERRIDES, strict=True
        )
    }


@lru_cache(256)
def _protected(
    lines: tuple[Line, ...], override: int | None, auras: tuple[Line, ...], leather: bool
) -> Protection:
    worn = derive(lines, override)
    return Protection(
        worn._replace(value=worn.value + total(auras, "value"), lines=worn.lines + auras), leather
    )


def is_shield(book: Book, ref: str) -> bool:
    return ref in book.armour and book.armour[ref].kind == "shield"


@remembered
def as_victim(book: Book, character: WfrpCharacter) -> Victim:
    layers = protection(book, character).values()
    return Victim(
        wounds=wounds_left(character),
        toughness=score(character, "t"),
        armour=tuple((max(0, layer.points.value), layer.leather) for layer in layers),
        sudden_death=any(condition.sudden_death for condition in character.conditions),
        dead=character.dead,
    )


class Load(NamedTuple):
    carried: int
    limit: int
    slowed: int
    movement: int


def load(book: Book, character: WfrpCharacter) -> Load:
    carried = round(sum(item.enc * item.quantity for item in character.at_hand if not item.uncounted))
    limit = (
        score(character, "s")
        * book.rules["dwarf_carry_per_s" if character.race == "dwarf" else "carry_per_s"]
    )
    limit = character.overrides.get("carry", limit)
    slowed = max(0, carried - limit) // book.rules["overload_step"]
    return Load(carried, limit, slowed, max(0, score(character, "m") - slowed))
