"""Spells."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from archersheet.core.base.records import Id, Name, OptionalDice, Reach, Score
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import Condition
from archersheet.core.model.content import labelled, refers
from archersheet.core.model.effects import (
    KIN,
    Bonus,
    Consequence,
    Effect,
    Feature,
    Forbid,
    Harm,
    Inflict,
    Kinds,
    Reminder,
    Threat,
    Trigger,
    is_unknown,
)

SPELL = "spell"  # the kind of a purchase in the XP ledger
_TARGETS = {"one": "One", "group": "One, and its group", "area": "Everyone in an area"}


class Gap(NamedTuple):
    """A field of a spell, or of the effect at a place in its list."""

    field: str
    place: int | None = None


class Spell(Feature, frozen=True, kw_only=True):
    """Its harm, healing and conditions fall on each target that does not resist. Its other effects stay on
    that target, as a condition with the spell's name.
    """

    school: Annotated[Name, labelled("Kind of magic", "Such as petty or battle")] = ""
    level: Score = 0
    cost: Score = 0  # each game names it, in its forms.json
    picks: Annotated[Score, labelled("Cost in picks")] = 0
    casting_time: Annotated[Name, labelled("Casting time", "Such as 1 action or 1 minute")] = ""
    actions: Annotated[Score, labelled("Actions in a fight", "With 0, the whole round")] = 0
    requisite: Annotated[Id, labelled("Needs this spell first"), refers("spells")] = ""
    yards: Annotated[Reach | None, labelled("Range in yards")] = None
    reach: Annotated[Name, labelled("Range in words", "The rules know self and touch")] = ""
    duration: Name = ""
    ingredient: Name = ""
    targets: Annotated[Literal["one", "group", "area"], Meta(extra={"names": _TARGETS})] = "one"
    radius: Annotated[Reach | None, labelled("Radius of its area, in yards")] = None
    strikes: Annotated[OptionalDice, labelled("Struck in a group, each level", "Empty for all")] = ""
    missiles: Annotated[bool, labelled("One missile for each level", "Each is paid for")] = False
    needs_sight: bool = True
    only: Annotated[Kinds, labelled("Works only on", "Races, creatures, groups or traits"), KIN] = ()
    never: Annotated[Kinds, labelled("Does not work on"), KIN] = ()
    least_wounds: Annotated[Score, labelled("Its target needs this many wounds left")] = 0
    rounds: Annotated[OptionalDice, labelled("Rounds that it stays", "Empty for until it is removed")] = ""
    ends: Annotated[tuple[Id, ...], labelled("It ends these"), refers("conditions", "spells")] = ()
    resisted_by: Annotated[Id, labelled("A target resists with"), refers("rolls")] = ""
    difficulty: Annotated[OptionalDice, labelled("Target number to resist")] = ""
    threat: Annotated[Threat, labelled("Counts as", "For those who are immune")] = ""

    @property
    def is_on_self(self) -> bool:
        return self.reach.casefold() == "self"

    @property
    def is_by_touch(self) -> bool:
        return self.reach.casefold() == "touch"

    @property
    def known_effects(self) -> list[Effect]:
        """Those that the engine can apply."""
        return [each for each in self.effects if not (isinstance(each, Reminder) or is_unknown(each))]

    @property
    def is_applied(self) -> bool:
        return bool(self.ends or self.known_effects)

    @property
    def gaps(self) -> list[Gap]:
        """The numbers that our sources lack."""
        is_bare = self._bases.get("numbers") == "missing" and self.works
        lacks = {
            "cost": is_bare and not self.cost,
            "yards": is_bare and not self.range_text,
            "radius": self.targets == "area" and not self.radius,
        }
        return [Gap(field) for field in lacks if lacks[field]] + [
            Gap("value" if isinstance(each, Bonus) else "dice", place)
            for place, each in enumerate(self.effects)
            if is_unknown(each)
        ]

    @property
    def is_playable(self) -> bool:
        """By a tactic."""
        return self.is_applied and not self.gaps

    @property
    def is_kindly(self) -> bool:
        """Whether it is meant for a friend."""
        return not self.resisted_by and not any(
            isinstance(each, Harm | Inflict | Forbid)
            or (isinstance(each, Bonus) and each.value < 0)
            or (isinstance(each, Trigger) and each.on == "turn")
            for each in self.effects
        )

    @property
    def lingers(self) -> bool:
        """One that is the GM's to apply does too, as a note."""
        if self.is_applied:
            return not all(isinstance(each, Consequence) for each in self.known_effects)
        return self.duration != "instant"

    def times(self, missiles: int) -> Spell:
        """As it is paid for."""
        return self if missiles == 1 else replace(self, cost=self.cost * missiles)

    def condition(self, condition_id: str, rounds: int | None = None, *, secret: bool = False) -> Condition:
        held = tuple(each for each in self.known_effects if not isinstance(each, Consequence))
        return Condition(
            condition_id,
            self.name,
            rounds,
            note=self.gist,
            kind=self.id,
            effects=held,
            passing=bool(self.rounds and held),
            secret=secret,
        )

    @property
    def range_text(self) -> str:
        return f"{self.yards} yard{'s' * (self.yards > 1)}" if self.yards else self.reach


def forgetting[C: Character](character: C, spell_id: str) -> C:
    known = tuple(each for each in character.affairs.spells if each != spell_id)
    return replace(character, affairs=replace(character.affairs, spells=known))
