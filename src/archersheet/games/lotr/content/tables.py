"""The shapes of LotR's table records."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from archersheet.core.base.records import (
    ROWS,
    DiceText,
    Id,
    Modifier,
    Name,
    OptionalDice,
    Reach,
    Record,
    Score,
)
from archersheet.core.model.book import SharedContent
from archersheet.core.model.content import Entry, Price, labelled, refers
from archersheet.core.model.effects import Effects, Feature
from archersheet.core.model.foes import Creature

Attribute = Literal["bearing", "nimbleness", "perception", "strength", "vitality", "wits"]
Reaction = Literal["stamina", "swiftness", "willpower", "wisdom"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
REACTIONS: dict[Reaction, tuple[Attribute, Attribute]] = {
    "stamina": ("strength", "vitality"),
    "swiftness": ("nimbleness", "perception"),
    "willpower": ("bearing", "wits"),
    "wisdom": ("bearing", "perception"),
}
WOUND_LEVELS = ("Healthy", "Dazed", "Injured", "Wounded", "Incapacitated", "Near Death")
WEARINESS = ("Hale", "Winded", "Tired", "Weary", "Spent", "Exhausted")
GEAR = ("missile_weapons", "melee_weapons", "armour")
BOWS = "ranged-combat:bows"
CHOSEN = "chosen"
CASTING = "casting"
SPREAD_SHOT = "Spread Shot"

Attributes = dict[Attribute, Score]
Skills = Annotated[tuple[Id, ...], refers("skills")]
Ranks = Annotated[dict[Id, Annotated[int, Meta(ge=0, le=99)]], refers("skills")]
Edges = Annotated[tuple[Id, ...], refers("edges")]


class Skill(Feature, frozen=True, kw_only=True):
    attribute: Attribute = "wits"
    trained_only: bool = False
    groups: Annotated[tuple[Id, ...], labelled("Groups", "Each is ranked on its own, as languages are")] = ()
    specialties: tuple[Name, ...] = ()

    @property
    def works(self) -> bool:
        return True


class Earned(Feature, frozen=True, kw_only=True):
    """Something bought with picks, which may have requisites."""

    needs_attributes: Annotated[Attributes, labelled("Needs at least")] = {}
    needs_any_skill: Annotated[Skills, labelled("Needs ranks in one of")] = ()
    needs_ranks: Annotated[int, Meta(ge=1, le=99), labelled("That many ranks")] = 1
    needs_any_edge: Annotated[Edges, labelled("Needs one of these edges")] = ()
    needs_abilities: Annotated[tuple[Id, ...], labelled("Needs these abilities"), refers("abilities")] = ()
    needs_any_race: Annotated[tuple[Id, ...], labelled("Only for these races"), refers("races")] = ()


class Edge(Earned, frozen=True, kw_only=True):
    flaw: Annotated[bool, labelled("It is a flaw")] = False
    max_picks: Annotated[int, Meta(ge=1, le=99), labelled("Times it can be taken")] = 1


class Ability(Earned, frozen=True, kw_only=True):
    """Of an order, which lists it by name, or of a race."""

    repeatable: Annotated[bool, labelled("Can be taken again")] = False
    races: Annotated[tuple[Id, ...], labelled("These races are born with it"), refers("races")] = ()
    times: Annotated[int, Meta(ge=1, le=9), labelled("Born with it this many times")] = 1
    choices: Annotated[
        tuple[Id, ...],
        labelled("One of these is chosen", "For a bonus to “The chosen test”"),
        refers("tests"),
    ] = ()
    edges: Annotated[Edges, labelled("Gives these edges")] = ()
    in_place_of: Annotated[Skills, labelled("Replaces the race's bonus to")] = ()

    @property
    def works(self) -> bool:
        return super().works or bool(self.edges)


class Package(Entry, frozen=True, kw_only=True):
    skills: Annotated[dict[Id, Annotated[int, Meta(ge=0, le=20)]], labelled("Ranks"), refers("skills")] = {}
    edges: Annotated[Edges, labelled("One of these edges")] = ()
    picks_unknown: Annotated[int, Meta(ge=0, le=20), labelled("Picks left to the player")] = 0


class Order(Earned, frozen=True, kw_only=True):
    elite: bool = False
    skills: Annotated[Skills, labelled("Order skills")] = ()
    abilities: tuple[Name, ...] = ()
    packages: tuple[Package, ...] = ()


class Gear(Entry, frozen=True, kw_only=True):
    price: Price = 0


class MissileWeapon(Gear, frozen=True, kw_only=True):
    group: Literal["bows", "thrown"] = "bows"
    damage: DiceText = "2d6"
    point_blank: Annotated[Reach, labelled("Point-blank range")] = 5
    short: Annotated[Reach, labelled("Short range")] = 25
    medium: Annotated[Reach, labelled("Medium range")] = 50
    long: Annotated[Reach, labelled("Long range")] = 100
    increment: Annotated[Reach, labelled("Increment past long range")] = 25
    effects: Effects = ()

    def __post_init__(self) -> None:
        if not self.point_blank <= self.short <= self.medium <= self.long:
            raise ValueError("Point-blank, short, medium and long range must rise in that order")

    @property
    def bearer(self) -> str:
        return "archer" if self.group == "bows" else ""


class MeleeWeapon(Gear, frozen=True, kw_only=True):
    damage: DiceText = "2d6"
    two_handed: Annotated[bool, labelled("Takes both hands")] = False
    effects: Effects = ()


class Armour(Gear, frozen=True, kw_only=True):
    absorbs: Score = 0
    shield: Annotated[
        Score, labelled("As a shield", "Added to parries, and to the target number of missiles")
    ] = 0


class FoeAttack(Record, frozen=True):
    name: Name = ""
    weapon: Annotated[Id, labelled("Weapon", "Empty for claws and teeth"), refers(*GEAR[:2])] = ""
    bonus: Annotated[Modifier | None, labelled("To hit", "Empty for what its skill gives")] = None
    damage: Annotated[OptionalDice, labelled("Damage", "Empty for the weapon's own")] = ""


_DERIVED = Meta(description="Empty for what its attributes give")


class Foe(Creature, frozen=True, kw_only=True):
    creature_traits: Annotated[
        tuple[Id, ...], labelled("Traits and edges"), refers("creature_traits", "edges", "abilities")
    ] = ()
    attributes: Attributes = {}
    skills: Ranks = {}
    kit: Annotated[tuple[Id, ...], labelled("Armour and shield"), refers("armour")] = ()
    attacks: tuple[FoeAttack, ...] = ()
    defence: Annotated[Score | None, _DERIVED] = None
    health: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, _DERIVED] = None
    stamina: Annotated[Modifier | None, _DERIVED] = None
    swiftness: Annotated[Modifier | None, _DERIVED] = None
    willpower: Annotated[Modifier | None, _DERIVED] = None
    wisdom: Annotated[Modifier | None, _DERIVED] = None
    absorbs: Annotated[Score | None, labelled("Armour absorbs", "Empty for what it wears")] = None
    wound_levels: Annotated[int, Meta(ge=1, le=20)] = 6


class LotrContent(SharedContent, frozen=True):
    orders: Annotated[tuple[Order, ...], ROWS] = ()
    skills: Annotated[tuple[Skill, ...], ROWS] = ()
    edges: Annotated[tuple[Edge, ...], ROWS] = ()
    abilities: Annotated[tuple[Ability, ...], ROWS] = ()
    missile_weapons: Annotated[tuple[MissileWeapon, ...], ROWS] = ()
    melee_weapons: Annotated[tuple[MeleeWeapon, ...], ROWS] = ()
    armour: Annotated[tuple[Armour, ...], ROWS] = ()
    foes: Annotated[tuple[Foe, ...], ROWS] = ()


class Race(Entry, frozen=True, kw_only=True):
    folk: str
    adjustments: dict[Attribute, int]
    courage: int
    skill_bonuses: dict[str, int]  # for those who lack the racial abilities that say them better
    native: tuple[str, ...]  # languages and lore
    native_to: dict[str, tuple[str, ...]] = {}  # more of them, by background
    skills: tuple[str, ...]
    edges: tuple[str, ...]
    flaws: tuple[str, ...]
    packages: tuple[Package, ...]
