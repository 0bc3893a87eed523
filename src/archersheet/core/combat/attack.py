"""The parties to an attack, and the choices that a game offers for it."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple

from archersheet.core.base.records import Id, Modifier, Record, Score, Yards
from archersheet.core.model.character import C, Character, Item, Setup

Movement = Literal["stationary", "moving", "running"]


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


class Target(Record, Generic[C], frozen=True):
    body: C
    distance: Yards = 10.0
    known: bool = True  # otherwise it is just a name and a distance
    movement: Movement = "stationary"
    switches: tuple[Id, ...] = ()
    modifier: Modifier = 0
    readiness: Readiness = Readiness()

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

    @property
    def noun(self) -> str:
        return "blow" if self.melee else "arrow" if self.is_bow else "shot"


class Mode(NamedTuple):
    id: str
    name: str
    least: int
    most: int
    objection: str = ""
    aims: bool = True
    hint: str = ""


class Aim(NamedTuple):
    value: int
    name: str
    time: int | None  # None for aim that was taken earlier


class Switch(NamedTuple):
    id: str
    name: str
    hint: str = ""
    excludes: str = ""


class Attack(NamedTuple, Generic[C]):
    attacker: C
    arm: Arm
    setup: Setup
    targets: Sequence[Target[C]]
    arrows: tuple[int, ...]
    supply: Item | None
    readiness: Readiness | None  # None outside a fight


def melee_arm_id(item: Item) -> str:
    return f"{item.id}/melee"


def supplies(character: Character, arm: Arm) -> list[Item]:
    """The batches that a weapon can shoot."""
    if arm.ammunition == arm.item.ref:
        return [arm.item] if arm.ammunition else []
    return [item for item in character.at_hand if item.ref == arm.ammunition] if arm.ammunition else []


def toggled(switches: tuple[str, ...], switch: Switch, on: bool) -> tuple[str, ...]:
    others = tuple(other for other in switches if other not in (switch.id, switch.excludes if on else ""))
    return (*others, switch.id) if on else others
