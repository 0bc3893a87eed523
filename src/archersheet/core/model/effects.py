"""What a skill, edge, ability, trait, condition or spell does, as data.

The set is closed. A rule asks for the bonuses to one aspect, or for a knack, and never for a skill by name.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from archersheet.core.base.records import DiceText, Id, Modifier, Name, OptionalDice, Percent, Record, Score
from archersheet.core.chance.lines import Applies, Line
from archersheet.core.model.content import Entry, base_of, labelled, refers
from archersheet.core.model.rules import SharedRules

Knack = Literal[
    "dodge", "off-hand", "marksmanship", "accurate-fire", "rapid-fire", "spread-shot",
    "quick-draw", "bold", "hardy", "magical-attacks", "hit-only-by-magic", "spells",
    "immune-to-fear", "immune-to-temper", "immune-to-poison", "flies",
    "unliving", "does-no-wounds", "drains-strength", "missile-proof",
    "stuns", "disarms", "wrestles", "open-to-blows", "luck",
]  # fmt: skip
KNACKS: dict[Knack, str] = {
    "dodge": "Can dodge a blow",
    "flies": "Flies over water, pits, low walls and rough ground",
    "stuns": "Strikes to stun with no penalty, and stuns more often",
    "disarms": "Can strike to disarm",
    "wrestles": "Has the better of a grapple",
    "open-to-blows": "Blows hit it as if it were helpless",
    "luck": "May move a d100 by 10 or a d6 by 1 after seeing it, a secret d6 times a day",
    "off-hand": "No penalty with the wrong hand",
    "marksmanship": "Has Marksmanship's bonus to hit",
    "accurate-fire": "Can move where a shot lands",
    "rapid-fire": "Can use Rapid Fire, with the weapon group that is its specialisation",
    "spread-shot": "Can loose a spread of arrows",
    "quick-draw": "Draws and reloads faster",
    "bold": "Courage counts for more on physical tests",
    "hardy": "Wounds hinder as if one level lighter",
    "magical-attacks": "Its attacks count as magical",
    "hit-only-by-magic": "Only magic can harm it",
    "spells": "Can learn spells",
    "immune-to-fear": "Immune to fear",
    "immune-to-temper": "Immune to hatred, animosity and frenzy",
    "immune-to-poison": "Immune to poison",
    "missile-proof": "Ordinary missiles cannot harm it",
    "unliving": "Does not bleed, and has no life to drain",
    "does-no-wounds": "Its blows take no Wounds from the living",
    "drains-strength": "Its blows take 1 Strength from the living in place of Wounds, and kill at none",
}
Deed = Literal["attack", "move", "dodge", "parry", "flee"]
Threat = Literal["", "fear", "temper", "poison", "weariness"]
Moment = Literal["seen", "sees", "turn", "hits", "wounds", "wounded", "losing"]
MOMENTS: dict[Moment, str] = {
    "seen": "To an enemy who sees it",
    "sees": "To itself, on seeing an enemy",
    "turn": "To itself, as its turn begins",
    "hits": "To whoever it hits",
    "wounds": "To whoever it wounds",
    "wounded": "To itself, when wounded",
    "losing": "To itself, on losing a round of melee",
}
Kinds = tuple[Id, ...]
KIN = refers("races", "foes", "creature_traits", "foe_groups", free=True)


class Facts(NamedTuple):
    """All that a `When` can see."""

    attack: Literal["", "melee", "missile"] = ""
    weapon: Collection[str] = ()  # its record and its family
    other: Collection[str] = ()  # the other party's race, kin and traits
    light: str = ""
    claimed: Collection[str] = ()  # the switches that are on


class When(Record, frozen=True):
    attack: Annotated[Literal["", "melee", "missile"], labelled("Only in this kind of attack")] = ""
    weapons: Annotated[
        Kinds, labelled("Only with these weapons", "Names, or a kind such as Any bow"), refers("weapon_kinds")
    ] = ()
    against: Annotated[Kinds, labelled("Only against", "Races, creatures, groups or traits"), KIN] = ()
    not_against: Annotated[Kinds, labelled("Not against"), KIN] = ()
    light: Annotated[Id, labelled("Only in this light"), refers("lights")] = ""
    claimed: Annotated[Name, labelled("Only when", "In words; the player is then offered a switch")] = ""

    def fits(self, facts: Facts) -> bool:
        """Leaving aside what must be claimed."""
        return (
            self.attack in ("", facts.attack)
            and self.light in ("", facts.light)
            and (not self.weapons or any(each in facts.weapon for each in self.weapons))
            and (not self.against or any(each in facts.other for each in self.against))
            and not any(each in facts.other for each in self.not_against)
        )


class Bonus(Record, frozen=True, tag="bonus"):
    to: Annotated[Id, Meta(min_length=1), labelled("Applies to"), refers("aspects")]
    value: Annotated[Modifier, labelled("How much")] = 0
    rule: Annotated[Id, labelled("Or as much as this house rule"), refers("numbered_rules")] = ""
    cancels: Annotated[bool, labelled("It undoes that house rule")] = False
    once: Annotated[bool, labelled("It counts once", "However many times it is taken")] = False
    when: When = When()

    def worth(self, rules: SharedRules) -> int:
        ruled = rules.values.get(self.rule)
        return (-ruled if self.cancels else ruled) if isinstance(ruled, int) else self.value


class Grant(Record, frozen=True, tag="grant"):
    knack: Annotated[Knack, labelled("What"), refers("knacks")]


class Forbid(Record, frozen=True, tag="forbid"):
    deed: Annotated[Deed, labelled("It cannot")]


class Inflict(Record, frozen=True, tag="inflict"):
    condition: Annotated[Id, Meta(min_length=1), refers("conditions")]
    rounds: Annotated[OptionalDice, labelled("Rounds", "Empty for as long as the condition lasts")] = ""
    failed_by: Annotated[Score, labelled("If failed by at least", "Only the worst one reached applies")] = 0
    times: Annotated[int, Meta(ge=1, le=999), labelled("Rounds are multiplied by")] = 1


class Harm(Record, frozen=True, tag="harm"):
    dice: DiceText = "1d6"
    ignores_armour: bool = False
    ignores_toughness: bool = False
    insanity: Annotated[bool, labelled("Insanity points, not wounds")] = False
    hits: Annotated[DiceText, labelled("How many hits")] = "1"
    halved_by: Annotated[Id, labelled("Halved by passing"), refers("rolls")] = ""
    difficulty: Annotated[OptionalDice, labelled("Target number to halve it")] = ""
    extra: Annotated[OptionalDice, labelled("More damage")] = ""
    extra_against: Annotated[
        Kinds, labelled("More damage to", "Races, creatures, groups or traits"), KIN
    ] = ()

    def dice_against(self, kinds: Collection[str]) -> tuple[str, ...]:
        is_worse = self.extra and any(each in kinds for each in self.extra_against)
        return (self.dice, self.extra) if is_worse else (self.dice,)


class Heal(Record, frozen=True, tag="heal"):
    dice: DiceText = "1"


Consequence = Inflict | Harm | Heal


class Trigger(Record, frozen=True, tag="trigger"):
    """At a moment of a fight, the consequences follow unless a test is passed."""

    on: Annotated[Moment, labelled("To whom, and when"), Meta(extra={"names": MOMENTS})]
    then: Annotated[tuple[Consequence, ...], Meta(max_length=20)]
    test: Annotated[Id, labelled("Unless this is passed"), refers("rolls")] = ""
    difficulty: Annotated[OptionalDice, labelled("Target number", "Such as 10 or 2d6+4")] = ""
    modifier: Annotated[Modifier, labelled("Added to the test")] = 0
    chance: Annotated[Percent, labelled("Chance, %")] = 100
    threat: Annotated[
        Threat, labelled("Counts as", "For those who are immune, or have a bonus against it")
    ] = ""
    each_round: Annotated[bool, labelled("Each round", "Otherwise a sight is tested once a fight")] = False
    every: Annotated[int, Meta(ge=1, le=999), labelled("Every so many rounds")] = 1
    when: When = When()


class Reminder(Record, frozen=True, tag="reminder"):
    """What the GM applies. With a moment, a fight says so when it comes."""

    text: Annotated[str, Meta(min_length=1, max_length=500)]
    on: Annotated[Moment | None, labelled("Say it in a fight"), Meta(extra={"names": MOMENTS})] = None


Effect = Bonus | Grant | Forbid | Inflict | Harm | Heal | Trigger | Reminder
Effects = Annotated[tuple[Effect, ...], Meta(max_length=500)]


def is_unknown(effect: Effect) -> bool:
    """A number of 0 stands for one that our sources lack."""
    if isinstance(effect, Harm | Heal):
        return effect.dice == "0"
    return isinstance(effect, Bonus) and not (effect.value or effect.rule)


class Feature(Entry, frozen=True, kw_only=True):
    """A record that does something. With no effects, the GM applies its gist."""

    gist: Annotated[str, Meta(max_length=500), labelled("What it does", "In a line")] = ""
    effects: Effects = ()
    built_in: bool = False  # a rule of the game knows it by its id

    @property
    def works(self) -> bool:
        """Whether the sheet does anything with it."""
        return self.built_in or any(not isinstance(each, Reminder) for each in self.effects)


class Source(NamedTuple):
    """A feature as one character has it."""

    id: str
    name: str
    effects: tuple[Effect, ...]
    times: int = 1


class Claim(NamedTuple):
    """A bonus that holds only when the player says so."""

    id: str
    name: str
    value: int
    when: str
    source: str = ""


def _bonuses(
    rules: SharedRules, sources: Iterable[Source], aspects: Collection[str], facts: Facts
) -> Iterator[tuple[Source, Bonus, int]]:
    for source in sources:
        for effect in source.effects:
            if isinstance(effect, Bonus) and effect.to in aspects and effect.when.fits(facts):
                yield source, effect, effect.worth(rules) * (1 if effect.once else source.times)


def _claim_id(source: Source, bonus: Bonus) -> str:
    return f"{source.id}: {bonus.when.claimed}"[:200]


def bonus_lines(
    rules: SharedRules,
    sources: Collection[Source],
    aspects: Collection[str],
    to: Applies,
    facts: Facts = Facts(),
) -> list[Line]:
    """The one way in which attacks and tests collect their bonuses."""
    if not sources:
        return []
    return [
        Line(source.name, value, to, bonus.rule)
        for source, bonus, value in _bonuses(rules, sources, aspects, facts)
        if value and (not bonus.when.claimed or _claim_id(source, bonus) in facts.claimed)
    ]


def claims(
    rules: SharedRules, sources: Iterable[Source], aspects: Collection[str], facts: Facts = Facts()
) -> list[Claim]:
    found = {
        _claim_id(source, bonus): Claim(
            _claim_id(source, bonus), source.name, value, bonus.when.claimed, source.id
        )
        for source, bonus, value in _bonuses(rules, sources, aspects, facts)
        if bonus.when.claimed
    }
    return list(found.values())


def test_aspects(threat: str, *own: str) -> set[str]:
    """What a test collects: bonuses to itself, to every test, and against what it withstands."""
    return {*own, "tests", f"resist:{threat}"}


def knacks(sources: Iterable[Source]) -> frozenset[str]:
    """A specialised skill's knack keeps its suffix, as in "rapid-fire:bow"."""
    return frozenset(
        effect.knack + "".join(source.id.partition(":")[1:])
        for source in sources
        for effect in source.effects
        if isinstance(effect, Grant)
    )


def can_cast(sources: Iterable[Source]) -> bool:
    return "spells" in map(base_of, knacks(sources))
