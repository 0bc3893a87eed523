"""What happens in a fight. Fighters go by id, so that an event can be told to the GM or to the players."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from archersheet.core.base.wording import counted, number, sentence_case, spoken
from archersheet.core.combat.fighter import Out
from archersheet.core.combat.volley import Arrow, DefenceKind, Mishap, Result
from archersheet.core.model.conditions import Condition
from archersheet.core.model.magic import Spell

_MISHAPS: dict[Mishap, str] = {
    "weapon": "The weapon breaks",
    "string": "The string breaks",
    "arrow": "The arrow breaks",
    "misfire": "Misfire",
    "burst": "The weapon bursts",
    "lost": "Not loosed",
}
_BEASTS_LIMBS = {"arm": "foreleg", "forearm": "foreleg", "hand": "forefoot", "leg": "hind leg"}


def for_a_beast(text: str) -> str:
    """A wound as it is told of what goes on four legs, and holds nothing."""

    def limb(word: re.Match[str]) -> str:
        own = _BEASTS_LIMBS.get(word[0].lower(), word[0])
        return sentence_case(own) if word[0].istitle() else own

    unheld = re.sub(r"(Dex test or h|H)eld item \w+\. ?", "", text)
    return re.sub(r"\w+", limb, unheld).strip() or "No lasting harm."


class RoundBegan(Struct, frozen=True):
    round: int


class Working(Struct, frozen=True):
    """A step on the way to the next `Landed`, `Harmed` or `Tested`, for the GM's eyes."""

    text: str


class Allowed(Struct, frozen=True):
    """The GM has waived an objection."""

    objection: str


class Attacked(Struct, frozen=True):
    """One `Landed` follows for each arrow."""

    who: str
    targets: tuple[str, ...]  # each arrow's
    distances: tuple[float, ...]
    arrows: tuple[Arrow, ...]
    weapon: str
    noun: str
    mode: str
    how: Literal["shoots at", "strikes at", "charges", "takes a free blow at"]


class Blow(Struct, frozen=True, gc=False):
    """What a hit comes to."""

    damage: int = 0
    kills: bool = False
    location: str = ""
    critical: bool = False
    effect: int = 0
    remark: str = ""  # in place of damage
    floors: bool = False


class Landed(Struct, frozen=True):
    """One arrow or blow has hit or missed."""

    target: str
    roll: int | None = None
    blow: Blow | None = None
    wounds: tuple[int, int] | None = None  # left before and after, if its numbers are known
    mishap: Mishap = ""
    defence: DefenceKind = ""
    on_a_beast: bool = False

    def result(self, story: tuple[str, ...]) -> Result:
        blow = self.blow or Blow()
        return Result(
            self.blow is not None,
            self._headline(),
            story,
            blow.location,
            blow.damage,
            blow.effect,
            blow.kills,
            self.mishap,
            self.defence,
            self.roll,
        )

    @property
    def where(self) -> str:
        place = spoken(self.blow.location).lower() if self.blow else ""
        return for_a_beast(place) if place and self.on_a_beast else place

    def _headline(self) -> str:
        blow = self.blow
        if blow is None:
            return _MISHAPS.get(self.mishap) or ("Dodged" if self.defence == "dodge" else "Miss")
        where = self.where
        if self.wounds is None and not blow.remark:
            if where:
                return f"Tell the GM: {where}, {blow.damage} damage"
            return f"Tell the GM: total {number(self.roll or 0)}, {blow.damage} damage if it hits"
        despite = ", after a failed dodge" if self.defence == "dodge" else ""
        return f"Hit{where and ' in the '}{where}: {blow.remark or in_wounds(blow)}{despite}"


def in_wounds(blow: Blow) -> str:
    return (counted(blow.damage, "wound") if blow.damage else "no harm") + (
        ", killed" if blow.kills else ", critical" if blow.critical else ""
    )


class Settled(Struct, frozen=True):
    """The last attack has done all that it will."""


class Bespelled(Struct, frozen=True):
    """A spell is cast, or fails. What it does to each target follows."""

    who: str
    spell: Spell
    targets: tuple[str, ...]
    worked: bool
    story: str


class Harmed(Struct, frozen=True):
    """By anything but an attack."""

    who: str
    cause: str
    blow: Blow
    left: int


class Healed(Struct, frozen=True):
    who: str
    cause: str
    points: int


class Moved(Struct, frozen=True):
    who: str
    yards: float
    pace: str
    toward: str = ""
    is_step: bool = False
    route: tuple[complex, ...] = ()


class Arrived(Struct, frozen=True):
    who: str
    seen_by: str = ""  # if it has only come into the sight of someone who holds a shot
    place: complex = 0j  # where that was


class Tested(Struct, frozen=True):
    """Someone has taken a test. A margin below 0 is a failure."""

    who: str
    test: str
    cause: str
    margin: int
    routine: bool = False


class Gained(Struct, frozen=True):
    """Someone has gained a condition."""

    who: str
    condition: Condition
    is_renewed: bool = False  # it was there already, and now lasts longer


class Ended(Struct, frozen=True):
    """A condition has ended."""

    who: str
    condition: Condition


class Did(Struct, frozen=True):
    """A deed with nothing to work out, such as "draws a sword". The secret ones are for the GM alone."""

    who: str
    deed: str
    other: str = ""  # who it is done to
    secret: bool = False
    routine: bool = False  # such as loading, which is no news


class Fell(Struct, frozen=True):
    """Someone has died."""

    who: str


class Left(Struct, frozen=True):
    """Someone is out of the fight, alive."""

    who: str
    how: Out


Event = (
    RoundBegan
    | Working
    | Allowed
    | Attacked
    | Landed
    | Settled
    | Bespelled
    | Harmed
    | Healed
    | Moved
    | Arrived
    | Tested
    | Gained
    | Ended
    | Did
    | Fell
    | Left
)


def cause_of_death(events: Sequence[Event], who: str, name_of: Callable[[str], str]) -> str:
    """Such as "by Orc 2 (sword, 5 wounds in the head)". It is empty if the events do not say."""
    blow, where = None, ""
    for event in reversed(events):
        match event:
            case Landed(target, _, Blow(kills=True)) if target == who and not blow:
                blow, where = event.blow, event.where
            case Attacked() if blow:
                harm = counted(blow.damage, "wound") + (where and f" in the {where}")
                return f"by {name_of(event.who)} ({event.weapon.lower()}, {harm})"
            case Harmed(victim, cause, Blow(kills=True)) if victim == who and not blow:
                return f"({cause})"
            case Ended(victim, Condition(fatal=True)) if victim == who and not blow:
                return f"({event.condition.name})"
    return ""


def results_of(events: list[Event]) -> list[Result]:
    """Each arrow's result, with the working that led to it."""
    results: list[Result] = []
    story: list[str] = []
    for event in events:
        if isinstance(event, Working):
            story.append(event.text)
            continue
        if isinstance(event, Landed):
            results.append(event.result(tuple(story)))
        story = []
    return results
