"""The shapes of WFRP's table records."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from archersheet.core.base.records import (
    ROWS,
    DiceText,
    Id,
    Modifier,
    Name,
    OptionalDice,
    Percent,
    Reach,
    Record,
    Score,
    Text,
)
from archersheet.core.model.book import SharedContent
from archersheet.core.model.conditions import Limit
from archersheet.core.model.content import Entry, Price, labelled, refers
from archersheet.core.model.effects import Effects, Feature, Threat
from archersheet.core.model.foes import Creature

Characteristic = Literal["m", "ws", "bs", "s", "t", "w", "i", "a", "dex", "ld", "int", "cl", "wp", "fel"]
Location = Literal["head", "right-arm", "left-arm", "body", "right-leg", "left-leg"]
CareerClass = Literal["warrior", "ranger", "rogue", "academic", "advanced"]
Family = Literal["bow", "crossbow", "sling", "thrown", "firearm", "artillery", "other"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
CHARACTERISTICS: dict[Characteristic, tuple[str, str]] = {
    "m": ("M", "Movement"),
    "ws": ("WS", "Weapon Skill"),
    "bs": ("BS", "Ballistic Skill"),
    "s": ("S", "Strength"),
    "t": ("T", "Toughness"),
    "w": ("W", "Wounds"),
    "i": ("I", "Initiative"),
    "a": ("A", "Attacks"),
    "dex": ("Dex", "Dexterity"),
    "ld": ("Ld", "Leadership"),
    "int": ("Int", "Intelligence"),
    "cl": ("Cl", "Cool"),
    "wp": ("WP", "Will Power"),
    "fel": ("Fel", "Fellowship"),
}
ABBREVIATIONS = [names[0] for names in CHARACTERISTICS.values()]
SMALL_SCORES = ("m", "s", "t", "w", "a")
TESTABLE: tuple[Characteristic, ...] = tuple(key for key in CHARACTERISTICS if key not in ("m", "w", "a"))
GEAR = ("missile_weapons", "melee_weapons", "armour", "supplies")
_BEARERS = {"bow": "archer", "crossbow": "crossbowman", "sling": "slinger", "firearm": "gunner"}

Profile = Annotated[
    dict[Characteristic, Score],
    Meta(extra={"names": {key: names[0] for key, names in CHARACTERISTICS.items()}}),
]
Specialist = Annotated[Id, labelled("Specialist skill"), refers("skills")]
Scores = Annotated[
    tuple[Characteristic, ...],
    Meta(extra={"names": {key: names[1] for key, names in CHARACTERISTICS.items()}}),
]
Sentence = Annotated[str, Meta(max_length=500)]
Rounds = Annotated[int, Meta(ge=1, le=99)]


class Skill(Feature, frozen=True, kw_only=True):
    specialisations: tuple[Id, ...] = ()
    bonuses: Annotated[Profile, labelled("Adds to the profile")] = {}
    extra_wounds: Annotated[OptionalDice, labelled("Extra Wounds", "Rolled once, such as 1d4")] = ""
    test: Annotated[Id, labelled("Rolled as", "A standard test, or empty"), refers("tests")] = ""
    tested_on: Annotated[Scores, labelled("Or its own roll is on", "The mean, if there are several")] = ()
    test_bonus: Annotated[Modifier, labelled("Bonus to its own roll")] = 0
    test_note: Annotated[Sentence, labelled("About its own roll")] = ""
    inborn: Annotated[bool, labelled("Inborn", "XP cannot buy it where a career gives it only by chance")] = (
        False
    )
    repeatable: Annotated[bool, labelled("Can be bought again")] = False
    repeat_bonus: Annotated[Modifier, labelled("Bonus to its test for each repeat")] = 0

    @property
    def works(self) -> bool:
        return super().works or bool(self.bonuses or self.extra_wounds or self.test or self.tested_on)


class TestModifier(Record, frozen=True):
    when: Annotated[Name, Meta(min_length=1)]
    value: Modifier = 0
    group: Annotated[Id, labelled("Group", "Of those in one group, only one can hold")] = ""


class Margin(Record, frozen=True):
    failed_by: Annotated[Score, labelled("If failed by at least")]
    text: Annotated[Sentence, labelled("Then")]


_TEST_KINDS = {
    "percent": "d100 at or under the chance",
    "damage": "Wounds for each yard, less a d6",
    "distance": "Yards for each point of the score, less a d6",
    "contest": "The highest d100 wins",
}


class StandardTest(Entry, frozen=True, kw_only=True):
    kind: Annotated[
        Literal["percent", "damage", "distance", "contest"],
        labelled("Rolled as"),
        Meta(extra={"names": _TEST_KINDS}),
    ] = "percent"
    scores: Annotated[Scores, labelled("Characteristics", "Added together; S and T count tenfold")] = ()
    base: Annotated[Modifier, labelled("Base", "Added to them; for a fall or leap, the multiplier")] = 0
    against: Annotated[
        Name, labelled("Set against", "The number to ask for, such as The subject's Will Power")
    ] = ""
    usual: Annotated[Score, labelled("That number, usually")] = 0
    caption: Annotated[Name, labelled("Caption", "A few words for its tile on the sheet")] = ""
    choices: Annotated[tuple[TestModifier, ...], labelled("Other bases", "Each replaces the base")] = ()
    modifiers: tuple[TestModifier, ...] = ()
    skill: Annotated[Id, labelled("Its skill"), refers("skills")] = ""
    unskilled: Annotated[Modifier, labelled("Without that skill")] = 0
    threat: Annotated[Threat, labelled("Withstands")] = ""
    secret: Annotated[bool, labelled("The GM may roll it in secret")] = False
    success: Annotated[Sentence, labelled("A pass means")] = ""
    failure: Annotated[Sentence, labelled("A failure means")] = ""
    margins: Annotated[tuple[Margin, ...], labelled("Worse failures")] = ()
    note: Sentence = ""
    rank: Annotated[Score, labelled("Place on the sheet", "1 is first; 0 is only under All tests")] = 0


class SkillGrant(Record, frozen=True):
    one_of: Annotated[tuple[Id, ...], Meta(min_length=1), labelled("Skill, or a choice"), refers("skills")]
    chance: Annotated[Percent, labelled("Chance, %")] = 100


class Trapping(Record, frozen=True):
    one_of: Annotated[
        tuple[Id, ...], Meta(min_length=1), labelled("Item, or a choice"), refers(*GEAR, free=True)
    ]
    chance: Annotated[Percent, labelled("Chance, %")] = 100
    quantity: DiceText = "1"
    unit: Name = ""
    otherwise: Annotated[Id, refers(*GEAR, free=True)] = ""


class ExitCondition(Record, frozen=True):
    exit: Annotated[Id, Meta(min_length=1), labelled("Exit", "One of this career's exits"), refers("careers")]
    races: Annotated[tuple[Id, ...], labelled("Only these races"), refers("races")] = ()
    any_skill: Annotated[tuple[Id, ...], labelled("Only with one of these skills"), refers("skills")] = ()
    specialities: Annotated[
        tuple[Id, ...], labelled("Only into these specialities"), refers("specialities")
    ] = ()


Exits = Annotated[tuple[Id, ...], refers("careers")]


class Speciality(Entry, frozen=True, kw_only=True):
    skills: tuple[SkillGrant, ...] = ()
    trappings: tuple[Trapping, ...] = ()
    exits: Exits = ()


class Career(Entry, frozen=True, kw_only=True):
    career_class: Annotated[CareerClass, labelled("Class")] = "warrior"
    scheme: Annotated[Profile, labelled("Advance scheme")] = {}
    skills: tuple[SkillGrant, ...] = ()
    trappings: tuple[Trapping, ...] = ()
    exits: Exits = ()
    entries: Annotated[Exits, labelled("Also entered from", "Careers that gain this one as an exit")] = ()
    instead_of: Annotated[Exits, labelled("Offered instead of", "When one of these is rolled")] = ()
    specialities: tuple[Speciality, ...] = ()
    exit_conditions: tuple[ExitCondition, ...] = ()
    skills_incomplete: Annotated[bool, labelled("The skill list is incomplete")] = False

    def __post_init__(self) -> None:
        if len({each.exit for each in self.exit_conditions}) < len(self.exit_conditions):
            raise ValueError("An exit can have only one set of conditions")

    def conditions_on(self, exit_id: str) -> ExitCondition | None:
        return next((each for each in self.exit_conditions if each.exit == exit_id), None)

    @property
    def is_basic(self) -> bool:
        return self.career_class != "advanced"


class Gear(Entry, frozen=True, kw_only=True):
    enc: Annotated[Score, labelled("Encumbrance")] = 0
    price: Price = 0


class MissileWeapon(Gear, frozen=True, kw_only=True):
    family: Family = "bow"
    short: Annotated[Reach, labelled("Short range")] = 16
    long: Annotated[Reach | None, labelled("Long range", "Empty if it has no such band")] = None
    extreme: Annotated[Reach, labelled("Extreme range")] = 150
    es: Annotated[Score | None, labelled("Effective Strength", "Empty for the thrower's Strength")] = None
    harmless: Annotated[bool, labelled("Rolls no damage")] = False
    rounds_per_shot: Annotated[Rounds, labelled("Rounds a shot", "Loading included")] = 1
    shots_per_round: Annotated[int, Meta(ge=1, le=5), labelled("Shots a round")] = 1
    magazine: Score = 0
    refill_rounds: Annotated[Score, labelled("Rounds to refill")] = 0
    specialist: Specialist = ""
    ammunition: Annotated[Id, labelled("Ammunition", "Empty if it is thrown"), refers("supplies")] = ""
    propellant: Annotated[Id, refers("supplies")] = ""
    consumed: Annotated[bool, labelled("Cannot be recovered")] = False
    never_rapid: Annotated[bool, labelled("No Rapid Fire")] = False
    no_crossbow_bonus: bool = False
    unless_elf: Annotated[Id, labelled("For non-elves counts as"), refers("missile_weapons")] = ""
    effects: Effects = ()

    def __post_init__(self) -> None:
        if not self.short <= (self.long or self.short) <= self.extreme:
            raise ValueError("Short, long and extreme range must rise in that order")

    @property
    def bearer(self) -> str:
        return _BEARERS.get(self.family, "")


class MeleeWeapon(Gear, frozen=True, kw_only=True):
    to_hit: Modifier = 0
    damage: Modifier = 0
    parry: Modifier = 0
    situational: Annotated[bool, labelled("To hit holds only at times", "Offered as a switch")] = False
    specialist: Specialist = ""
    two_handed: Annotated[bool, labelled("Takes both hands")] = False
    initiative: Annotated[Modifier, labelled("Initiative", "Only if the house rules use it")] = 0
    parries: Annotated[bool, labelled("Can parry")] = True
    effects: Effects = ()


class Armour(Gear, frozen=True, kw_only=True):
    kind: Literal["mail", "plate", "leather", "shield"] = "mail"
    points: Score = 1
    covers: tuple[Location, ...] = ()
    no_gain_over: Annotated[Id, refers("armour")] = ""


class Supply(Gear, frozen=True, kw_only=True):
    bundle: Annotated[Reach, labelled("Sold in bundles of", "Price and encumbrance are for a bundle")] = 1


class Foe(Creature, frozen=True, kw_only=True):
    profile: Profile = {}
    race: Annotated[Id, labelled("Race", "Only if it is one that players take"), refers("races")] = ""
    skills: Annotated[tuple[Id, ...], refers("skills", free=True)] = ()
    kit: Annotated[tuple[Id, ...], refers(*GEAR, free=True)] = ()
    natural_armour: Annotated[
        dict[Location, Score], labelled("Armour points", "In place of what the kit gives there")
    ] = {}
    notes: Text = ""
    hide: Annotated[Score, labelled("Natural armour", "Everywhere, on top of the kit")] = 0
    attacks: Annotated[tuple[Name, ...], labelled("Natural attacks", "Such as Bite or 2 claws")] = ()
    careers: Annotated[tuple[Id, ...], labelled("Careers", "The present one last"), refers("careers")] = ()
    fate: Annotated[Score, labelled("Fate points")] = 0
    magic_points: Score = 0


class WfrpContent(SharedContent, frozen=True):
    careers: Annotated[tuple[Career, ...], ROWS] = ()
    skills: Annotated[tuple[Skill, ...], ROWS] = ()
    missile_weapons: Annotated[tuple[MissileWeapon, ...], ROWS] = ()
    melee_weapons: Annotated[tuple[MeleeWeapon, ...], ROWS] = ()
    armour: Annotated[tuple[Armour, ...], ROWS] = ()
    supplies: Annotated[tuple[Supply, ...], ROWS] = ()
    foes: Annotated[tuple[Foe, ...], ROWS] = ()
    tests: Annotated[tuple[StandardTest, ...], ROWS] = ()


class Race(Entry, frozen=True, kw_only=True):
    characteristics: dict[Characteristic, str]
    fate: str
    age: dict[str, str]
    alignment: str
    age_skills: tuple[tuple[int, int, int], ...]
    skills: tuple[SkillGrant, ...]
    creature_traits: tuple[str, ...] = ()


class PowerGain(Entry, frozen=True, kw_only=True):
    """What a new level in one of these casting careers gives."""

    levels: dict[str, int]  # by career
    dice: dict[str, str]  # of magic points, by race
    petty_spells: int = 0  # known from the start

    def dice_for(self, race: str) -> str:
        return self.dice.get(race) or self.dice["human"]


class Class(Entry, frozen=True, kw_only=True):
    entry: Profile
    entry_by_race: dict[str, Profile] = {}
    kit: tuple[Trapping, ...]


class Chart(Record, frozen=True):
    race: str
    career_class: str
    rows: tuple[tuple[int, int, str], ...]
    basis: str
    repaired: tuple[str, ...] = ()


class CreationTables(Record, frozen=True):
    races: tuple[Race, ...]
    classes: tuple[Class, ...]
    career_charts: tuple[Chart, ...]
    skill_charts: tuple[Chart, ...]
    weapon_kinds: dict[str, tuple[str, ...]]  # what a trapping such as a hand weapon may be


class Affliction(Record, frozen=True):
    """A condition as the critical chart gives it, before its length is rolled."""

    name: str
    rounds: str = ""
    follows: bool = False  # starts when the one before it ends
    until_treated: bool = False
    limit: Limit = ""
    to_hit: int = 0
    changes: dict[str, int] = {}
    minimum: int = 0
    halves: tuple[str, ...] = ()
    bleed: str = ""
    sudden_death: bool = False
    fatal: bool = False


class CriticalEffect(Record, frozen=True):
    part: str
    number: int
    text: str
    fatal: bool = False
    conditions: tuple[Affliction, ...] = ()
    disarms: bool = False


class ChartRow(Record, frozen=True):
    up_to: int
    effects: tuple[int, ...]
    flees: tuple[bool, ...]


class Criticals(Record, frozen=True):
    basis: str
    chart: tuple[ChartRow, ...]
    effects: tuple[CriticalEffect, ...]
