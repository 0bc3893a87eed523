"""A planned attack: the same arrows are drawn, weighed and rolled."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta

from archersheet.core.base.records import Balance, Count, Id, Name, Percent, Record, Refusal, Score, Text
from archersheet.core.base.wording import plus
from archersheet.core.chance.dice import formula
from archersheet.core.chance.lines import Line
from archersheet.core.chance.odds import Strike, TargetOdds, Weights, advance, fresh, mixed

Chance = Annotated[float, Meta(ge=0, le=1)]
Mishap = Literal["", "weapon", "string", "arrow", "misfire", "burst", "lost"]
DefenceKind = Literal["", "dodge", "parry"]
# Limits such as 25 / 3 are not exact in floats, and must still be inclusive.
HAIR = 1e-9


class Band(NamedTuple):
    """One band of a weapon's range."""

    id: str
    limit: float
    increment: float = 0  # the last band may go on for ever, in steps of this


def band_at(bands: Sequence[Band], distance: float) -> Band | None:
    for band in bands:
        if distance <= band.limit + HAIR:
            return band
    return None


def edges(bands: Sequence[Band], farthest: float) -> Iterator[float]:
    """Every distance at which a shot changes, up to `farthest` or the weapon's reach."""
    edge = 0.0
    for band in bands:
        while edge < min(band.limit, farthest):
            edge = min(edge + band.increment if math.isinf(band.limit) else band.limit, farthest)
            yield edge


class Arrow(Record, frozen=True):
    """One arrow, or one blow."""

    number: Score
    target: Score
    band: Id
    lines: tuple[Line, ...]
    needs: Balance
    chance: Chance | None  # once it is loosed; None if only the GM knows
    damage_dice: Name
    damage_bonus: Balance
    initiative: Balance | None = None
    lost_before: Chance = 0.0  # the weapon breaks, and ends the volley
    lost_after: Chance = 0.0  # the weapon bursts on this shot
    arrow_breaks: Percent = 0  # a poor arrow loses only its own shot

    @property
    def damage_text(self) -> str:
        return self.damage_dice + plus(self.damage_bonus) if self.damage_dice else "none"


def reach_chances(arrows: Sequence[Arrow]) -> list[float]:
    """The chance that the weapon lasts until each arrow."""
    chances, intact = [], 1.0
    for arrow in arrows:
        intact *= 1 - arrow.lost_before
        chances.append(intact)
        intact *= 1 - arrow.lost_after
    return chances


def hit_chances(arrows: Sequence[Arrow]) -> list[float | None]:
    return [
        None if arrow.chance is None else arrow.chance * reach
        for arrow, reach in zip(arrows, reach_chances(arrows), strict=True)
    ]


class Result(Record, frozen=True):
    """What one arrow did. Against unknown numbers, `damage` is what to tell the GM."""

    hit: bool
    headline: Text
    story: tuple[Text, ...] = ()
    location: Id = ""
    damage: Count = 0
    effect: Score = 0  # its number on the detailed critical chart
    kills: bool = False
    mishap: Mishap = ""
    defence: DefenceKind = ""
    roll: Balance | None = None  # the d100, or the test's total


def require_targets(arrows: Sequence[int], targets: int) -> None:
    for index in arrows:
        if not 0 <= index < targets:
            raise Refusal(f"An arrow is aimed at target {index}, but they run from 0 to {targets - 1}.")


class Volley(ABC):
    """A game fills these in. What cannot be done at all raises a Refusal instead."""

    arrows: tuple[Arrow, ...]
    wounds: list[int | None]  # each target's wounds left; None if its numbers are unknown
    objections: list[str]  # what the rules forbid, but a GM could allow
    bands: tuple[Band, ...] = ()
    time: float = 1  # in the game's unit, with loading and without aiming
    timing = ""
    actions: int | None = None
    has_criticals = False
    is_rushed = False  # it goes past the round's allowance, at a penalty

    @abstractmethod
    def strike(self, arrow: Arrow) -> Strike: ...

    def mean_damage(self, arrow: Arrow) -> float:
        """Of a hit, before any protection."""
        return formula(arrow.damage_dice or "0").mean + arrow.damage_bonus

    def stakes(self, arrow: Arrow) -> str:
        """The chance, all told, of whatever it is meant to do besides wounding."""
        return ""

    def only(self, arrows: Sequence[Arrow]) -> Self:
        part = copy.copy(self)
        part.arrows = tuple(arrows)
        return part

    def odds(self, target: int) -> TargetOdds | None:
        wounds = self.wounds[target]
        return None if wounds is None else TargetOdds(self.living(target, wounds, spared=False))

    def blow_by_blow(self, target: int) -> Iterator[Weights]:
        """The living after each arrow in turn, when they all go at this target."""
        for count in range(1, len(self.arrows) + 1):
            yield self.only(self.arrows[:count]).living(target, self.wounds[target] or 0, spared=False)

    def critical_chance(self, target: int) -> float:
        wounds = self.wounds[target]
        if wounds is None or not self.has_criticals:
            return 0.0
        return TargetOdds(self.living(target, wounds, spared=True)).kill_chance

    def living(self, target: int, wounds: int, *, spared: bool) -> Weights:
        """Weights over wounds left. With `spared`, only of those who took no critical hit."""
        living = fresh(wounds)
        nobody = out_of_danger = [0.0] * len(living)
        for arrow in self.arrows:
            if arrow.lost_before:
                out_of_danger = mixed(out_of_danger, living, arrow.lost_before)
                living = [weight * (1 - arrow.lost_before) for weight in living]
            if arrow.lost_after:
                out_of_danger = mixed(out_of_danger, living, arrow.lost_after)
            if arrow.target == target:
                strike = self.strike(arrow)
                living = advance(
                    living,
                    stopping_at_criticals(strike) if spared else strike,
                    1 - strike.hits - arrow.lost_after,
                )
            elif arrow.lost_after:
                living = [weight * (1 - arrow.lost_after) for weight in living]
        return living if out_of_danger is nobody else mixed(living, out_of_danger)


def stopping_at_criticals(strike: Strike) -> Strike:
    return strike._replace(kills=strike.at_least[1:])
