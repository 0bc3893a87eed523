"""The parties to an attack, and the choices that a game offers for it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from archersheet.core.base.records import Balance, Count, Id, Modifier, Name, Record, Score, Yards
from archersheet.core.model.character import Character, Item, Setup

Movement = Literal["stationary", "moving", "running"]
Contact = Literal["", "charged", "walked"]  # how it came into melee this turn
Momentum = Literal["", "winning", "losing"]
Pause = Literal["", "delaying", "interrupted"]  # why a turn that has begun is still to come
Counts = tuple[tuple[str, int], ...]  # by weapon; a tuple, so that it can be part of a key
EMPTY_HANDED = "nothing"
CASTING_NOW = "casting"  # a switch on a caster who cannot ward off blows this round
LYING_FLAT, IN_MELEE, SHIELDLESS, OBSTACLE = "prone", "in-melee", "shieldless", "obstacle"


class Readiness(Record, frozen=True):
    """What a fight remembers about a combatant from one action to the next."""

    loading: dict[Id, Score] = {}  # by weapon: rounds, or in LotR actions, still needed
    fired: dict[Id, Score] = {}  # by weapon: shots gone from its magazine
    acted: bool = False
    actions: Score = 0
    blows_lost: Score = 0
    dodges: Score = 0
    dodge_result: Modifier = 0
    parry_result: Modifier = 0
    surprised: Score = 0  # rounds
    held: Id = ""  # the item in hand; until one is named, whichever is wanted first
    slung: Id = ""  # a shield that was put away to shoot
    moved: Yards = 0.0  # this turn
    stumbled: bool = False  # it failed to keep up its pace, and goes no further this turn
    contact: Contact = ""
    dealt: Count = 0  # wounds caused in melee this round
    momentum: Momentum = ""
    drew_free: bool = False
    sights: tuple[Id, ...] = ()  # the fears and hatreds that have been tested
    paused: Pause = ""
    holds_shot: bool = False


class Footing(NamedTuple):
    """All that a planned attack can see of the attacker's place in the fight."""

    acted: bool = False
    actions: int = 0
    blows_lost: int = 0
    held: str = ""
    loading: Counts = ()
    fired: Counts = ()
    surprised: int = 0
    move_cost: int = 0
    contact: Contact = ""
    momentum: Momentum = ""
    drew_free: bool = False
    engaged: bool = False
    free: bool = False  # a free blow, which is extra and cannot be met

    def must_draw(self, arm: Arm) -> bool:
        return bool(arm.hands) and self.held not in ("", arm.item.id)


class Defence(Record, frozen=True):
    """A way to meet a blow. `score` is the chance, or the bonus to the test."""

    kind: Literal["dodge", "parry"]
    score: Balance
    using: Name = ""
    costs_all: bool = False  # every attack that is left, not one
    spare_dice: Score = 0  # rolled as well, and the worst dropped


class Target[C: Character](Record, frozen=True):
    """Someone attacked, with all about them that bears on the attack."""

    body: C
    distance: Yards = 10.0
    known: bool = True  # otherwise it is just a name and a distance
    movement: Movement = "stationary"
    switches: tuple[Id, ...] = ()
    modifier: Modifier = 0
    readiness: Readiness = Readiness()
    circumstances: tuple[Id, ...] = ()  # situations that follow from the fight, not from a switch
    causes: dict[Id, Name] = {}  # by circumstance: what on the map gives it
    crowd: Score = 0  # fighters packed with it, where a house rule asks
    defences: tuple[Defence, ...] = ()  # what it would meet each hit with, in turn

    @property
    def situations(self) -> tuple[str, ...]:
        return (
            tuple(dict.fromkeys(self.switches + self.circumstances)) if self.circumstances else self.switches
        )

    @property
    def id(self) -> str:
        return self.body.id


class Arm(NamedTuple):
    """A weapon as it can be used; a spear is two of them."""

    id: str
    item: Item
    name: str
    melee: bool
    ammunition: str = ""  # the record that it shoots; a thrown weapon names its own
    propellant: str = ""
    is_bow: bool = False
    can_be_found: bool = True  # what it shoots, after the fight
    hands: int = 0  # none for fists, claws and what is thrown, which need no drawing

    @property
    def noun(self) -> str:
        return "blow" if self.melee else "arrow" if self.is_bow else "shot"


class Mode(NamedTuple):
    """A way to use a weapon, such as a snap shot or a spread."""

    id: str
    name: str
    least: int
    most: int
    objection: str = ""
    aims: bool = True
    hint: str = ""


class Aim(NamedTuple):
    """One length of aiming that a game offers."""

    value: int
    name: str
    time: int | None  # None for aim that was taken earlier
    takes_turns: bool = False  # in a fight it is built up in turns of its own, not as part of the attack


class Switch(NamedTuple):
    """A circumstance that a player can tick."""

    id: str
    name: str
    hint: str = ""
    excludes: str = ""  # ids, with spaces between


class Attack[C: Character](NamedTuple):
    """All that a planner needs to make a volley."""

    attacker: C
    arm: Arm
    setup: Setup
    targets: Sequence[Target[C]]
    arrows: tuple[int, ...]
    supply: Item | None
    readiness: Footing | None  # None outside a fight


def melee_arm_id(item: Item) -> str:
    return f"{item.id}/melee"


def supplies(character: Character, arm: Arm) -> list[Item]:
    """The batches that a weapon can shoot."""
    if arm.ammunition == arm.item.ref:
        return [arm.item] if arm.ammunition else []
    return [item for item in character.at_hand if item.ref == arm.ammunition] if arm.ammunition else []


def toggled(switches: tuple[str, ...], switch: Switch, on: bool) -> tuple[str, ...]:
    others = tuple(other for other in switches if other not in (switch.id, *switch.excludes.split() * on))
    return (*others, switch.id) if on else others


def count_for(counts: Counts, arm_id: str) -> int:
    return dict(counts).get(arm_id, 0) if counts else 0


def with_count_for(counts: Counts, arm_id: str, count: int) -> Counts:
    others = tuple(each for each in counts if each[0] != arm_id) if counts else ()
    return (*others, (arm_id, count)) if count > 0 else others
