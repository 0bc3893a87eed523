"""What can be on a fighter: a condition, the kinds that the tables name, and a creature's traits."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from archersheet.core.base.records import Id, Modifier, Name, OptionalDice, Record, Score, Text
from archersheet.core.base.wording import counted, folded, listed, signed
from archersheet.core.model.content import labelled, refers
from archersheet.core.model.effects import Effects, Feature, Source

GRAPPLED, GRAPPLING = "grappled", "grappling"  # each is the other's cause
Limit = Literal["", "one-armed", "no-attack", "parry-only", "must-flee", "helpless"]
LIMITS: dict[Limit, str] = {
    "": "",
    "one-armed": "has the use of one arm",
    "no-attack": "cannot attack",
    "parry-only": "may only parry",
    "must-flee": "must flee",
    "helpless": "cannot act",
}


class Condition(Record, frozen=True):
    """A state that one character is in, with its own numbers and time left."""

    id: Id
    name: Name
    rounds: Score | None = None  # None lasts until it is treated or removed
    delay: Score = 0
    until_treated: bool = False
    limit: Limit = ""
    to_hit: Modifier = 0
    changes: dict[Id, Modifier] = {}
    minimum: Score = 0
    halves: tuple[Id, ...] = ()
    bleed: OptionalDice = ""
    sudden_death: bool = False
    fatal: bool = False  # when its rounds run out
    note: Text = ""
    kind: Id = ""  # the record that it came from
    effects: Effects = ()
    location: Id = ""  # of the wound that caused it
    cause: Id = ""  # it ends when this fighter falls
    passing: bool = False  # it ends with the fight
    shaken_off_by: Id = ""  # a test, taken as each turn begins
    secret: bool = False  # from the players, even from the one whose hero has it
    drops: Name = ""  # the weapon that is out of reach meanwhile

    @property
    def ends_with_the_fight(self) -> bool:
        """As its record says. So do the few rounds for which a critical hit leaves someone reeling."""
        is_reeling = self.location and self.rounds is not None and not (self.until_treated or self.bleed)
        return bool(self.passing or is_reeling) and not self.fatal

    def is_same_as(self, other: Condition) -> bool:
        """Each wound or lost weapon is one of its own, and so is what the players have not been told of."""
        if self.location or other.location or (self.secret, self.drops) != (other.secret, other.drops):
            return False
        return (
            self.kind == other.kind if self.kind and other.kind else folded(self.name) == folded(other.name)
        )

    def renewed_by(self, new: Condition) -> Condition:
        """The longer length holds, but a death is neither put off nor hastened. New numbers replace old."""
        is_longer = self.rounds is not None and (new.rounds is None or new.rounds > self.rounds)
        return replace(
            self,
            rounds=new.rounds if is_longer and not self.fatal else self.rounds,
            cause=self.cause if new.cause else "",
            until_treated=self.until_treated or new.until_treated,
            limit=new.limit or self.limit,
            to_hit=new.to_hit or self.to_hit,
            bleed=new.bleed or self.bleed,
        )

    @property
    def summary(self) -> str:
        parts = [LIMITS[self.limit]] if self.limit and LIMITS[self.limit] != self.name.lower() else []
        if self.to_hit:
            parts.append(f"{signed(self.to_hit)} to hit")
        if self.bleed:
            parts.append(f"loses {self.bleed} a round")
        if self.halves or self.changes:
            keys = {*self.halves, *self.changes}
            parts.append(f"{listed(sorted(map(str.upper, keys))) if len(keys) < 3 else 'profile'} lowered")
        if self.delay:
            parts.append(f"in {counted(self.delay, 'round')}")
        if self.rounds is not None:
            parts.append(f"{'dies in ' if self.fatal else ''}{counted(self.rounds, 'round')}")
        if self.until_treated:
            parts.append("unless treated" if self.fatal else "until treated")
        if self.secret:
            parts.append("secret")
        return f"{self.name} ({', '.join(parts)})" if parts else self.name


def joined(held: tuple[Condition, ...], new: Condition) -> tuple[tuple[Condition, ...], Condition]:
    """The one way in, so that nothing stacks with itself. Also gives the condition as it now stands."""
    for place, old in enumerate(held):
        if old.is_same_as(new):
            renewed = old.renewed_by(new)
            return (*held[:place], renewed, *held[place + 1 :]), renewed
    return (*held, new), new


class ConditionKind(Feature, frozen=True, kw_only=True):
    """The record that a condition is made from."""

    limit: Annotated[Limit, Meta(extra={"names": LIMITS})] = ""
    passing: Annotated[bool, labelled("Ends with the fight")] = True
    needs_cause: Annotated[bool, labelled("Ends when its cause falls")] = False
    until_treated: Annotated[bool, labelled("Treatment ends it")] = False
    fatal: Annotated[bool, labelled("Kills when its rounds run out")] = False
    bleed: Annotated[OptionalDice, labelled("Wounds lost each round")] = ""
    shaken_off_by: Annotated[Id, labelled("Shaken off by", "Tested each turn"), refers("rolls")] = ""

    def condition(self, condition_id: str, rounds: int | None = None, cause: str = "") -> Condition:
        return Condition(
            condition_id,
            self.name,
            rounds,
            until_treated=self.until_treated,
            limit=self.limit,
            bleed=self.bleed,
            fatal=self.fatal,
            note=self.gist,
            kind=self.id,
            effects=self.effects,
            cause=cause if self.needs_cause else "",
            passing=self.passing,
            shaken_off_by=self.shaken_off_by,
        )


class CreatureTrait(Feature, frozen=True, kw_only=True):
    pass


def shared_sources(
    traits: Mapping[str, CreatureTrait], held: Iterable[str], in_force: Iterable[Condition]
) -> list[Source]:
    """The sources that a character has in either game: creature traits, and conditions."""
    return [Source(key, traits[key].name, traits[key].effects) for key in held if key in traits] + [
        Source(each.kind or each.name, each.name, each.effects) for each in in_force if each.effects
    ]
