"""Someone in a fight: what is slow to change and worth keeping, and what changes with every blow."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from archersheet.core.base.records import Record
from archersheet.core.combat.attack_terms import Arm, Contact, Counts, Defence, Momentum, Movement, Pause
from archersheet.core.combat.situation import kinds_of
from archersheet.core.ground.pieces import Cover
from archersheet.core.model.character import Character, Setup
from archersheet.core.model.conditions import LIMITS, Condition, Limit
from archersheet.core.model.effects import Forbid, Moment, Reminder, Source, Trigger, When, knacks

if TYPE_CHECKING:
    from archersheet.core.combat.plan_cache import Way

Out = Literal["", "fled", "surrendered", "captured", "spared"]
Style = Literal["", "keep-away", "shoot-then-close", "guard", "charge", "hold", "flee-when-hurt"]
Answer = Literal["", "hurt", "always", "dodge", "never"]
type Layers = tuple[tuple[int, bool], ...]  # by location: points, and whether there is leather
type ItemChange = tuple[str, Literal["weapon", "string", "empty", "carried", "worn"]]
BYSTANDERS = "Bystanders"  # the side that is no one's enemy
SLACK = 0.15  # places are kept to a tenth of a yard
_BARS: dict[Limit, tuple[str, ...]] = {
    "": (),
    "one-armed": ("two-hands",),
    "no-attack": ("attack",),
    "must-flee": ("attack",),
    "parry-only": ("attack", "move", "dodge"),
    "helpless": ("act", "attack", "move", "dodge", "parry"),
}


def barred(body: Character, sources: Sequence[Source]) -> dict[str, str]:
    """Why it cannot do each deed that it cannot."""
    found: dict[str, str] = {
        effect.deed: f"{body.title} cannot {effect.deed}: {source.name}."
        for source in sources
        for effect in source.effects
        if isinstance(effect, Forbid)
    }
    for each in body.in_force:
        found |= dict.fromkeys(_BARS[each.limit], f"{body.title} {LIMITS[each.limit]}: {each.name}.")
    if body.is_limited("must-flee"):  # or it could neither fight nor leave
        found.pop("flee", None)
    return found


class Tactic(Record, frozen=True):
    """How a fighter plays when no person does. What is left empty follows from its kit and side."""

    style: Style = ""
    defence: Answer = ""  # a standing answer to "dodge or parry?"
    morale: bool | None = None
    runs_itself: bool | None = None


class Pace(NamedTuple):
    """A speed of moving, with how far it goes in a round and what it costs."""

    name: str
    yards: float
    cost: int  # actions, or 1 for the round
    is_running: bool = False
    difficulty: int = 0  # of the test that it takes, if any
    is_step: bool = False  # it goes with another action


class Might(NamedTuple):
    """The wounds that a fighter can expect to deal another in a round, on open ground."""

    shots: float
    blows: float


class Stats[C: Character]:
    """A body's numbers under one set of conditions. They never depend on its wounds or ammunition.

    The first group is the same in any game. The game fills in the second.
    """

    def __init__(self, body: C, sources: Sequence[Source], arms: Sequence[Arm]) -> None:
        self.body, self.sources, self.arms = body, sources, arms
        self.arms_by_id = {arm.id: arm for arm in arms}
        self.arms_by_item = {arm.item.id: arm for arm in arms}  # of a spear's two, the one for melee
        self.knacks = knacks(sources)
        self.flies = "flies" in self.knacks
        self.kinds = kinds_of(body)
        self.barred = barred(body, sources)
        self.can_act = "act" not in self.barred
        self.is_idle = "attack" in self.barred and "move" in self.barred
        self.must_flee = bool(body.is_limited("must-flee"))
        self.triggers: dict[Moment, list[tuple[Source, Trigger | Reminder]]] = {}
        for source in sources:
            for effect in source.effects:
                if isinstance(effect, Trigger | Reminder) and effect.on:
                    self.triggers.setdefault(effect.on, []).append((source, effect))
        self.ways: dict[tuple[Setup, int], Way[C]] = {}
        self.tests: dict[tuple[str, str], int] = {}
        self.guards: dict[str, tuple[Defence, ...]] = {}  # by what is in hand
        self.choices: dict[object, Way[C] | None] = {}  # what a tactic has worked out
        self.casters: dict[tuple[int, int], C] = {}  # its body, by drain and Courage
        self.worths: dict[object, float] = {}  # what tactics have worked out
        self.supposed: dict[tuple[str, ...], Stats[C]] = {}  # and itself, with these conditions
        self.harms: dict[object, bool] = {}  # whether it could ever wound this one or that
        self.sets_off: dict[tuple[When, str], bool] = {}  # by a trigger's terms, and the light
        self.mights: dict[object, Might] = {}

        self.full = 0  # wounds
        self.level_size = 1_000_000  # wounds to each level that changes its rolls
        self.look = ""  # all that a plan to attack it depends on, as text because that is quick to hash
        self.plights: Sequence[str] = ()  # the levels of wounds and weariness that it is at, by name
        self.soak = 0  # taken off every hit
        self.armour: Layers = ()
        self.armour_behind: Layers = ()  # without the shield
        self.shield = ""  # the item, if one is worn
        self.shieldless = False  # its hands are too full to use it
        self.initiative = 0
        self.allowance = 1  # blows or actions a round
        self.most_actions = 1  # with whichever weapon gives the most
        self.paces: Sequence[Pace] = ()
        self.charge_yards = (0.0, 0.0)  # contact made after more than the first, and up to the second
        self.night_yards = -1.0


class Fighter[C: Character](Struct, eq=False, kw_only=True):
    """Its containers are replaced and never changed, so that a shallow copy is a fighter of its own."""

    id: str
    body: C  # as it was when the fight was opened
    stats: Stats[C]
    variants: dict[object, Stats[C]]  # a cache, shared by its copies
    side: str = ""
    known: bool = True  # otherwise it is just a name and a distance
    asked: bool = False  # a person makes its choices
    is_hero: bool = False
    is_steadfast: bool = False  # one of the party's own people, who test no morale
    tactic: Tactic = Tactic()

    wounds: int = 0
    lost: int = 0  # since the fight was opened
    dead: bool = False
    out: Out = ""
    points: int = 0  # of Fate or Courage
    luck: int | None = None
    drain: int = 0  # from casting: magic points spent, or the level of weariness
    insanity: int = 0  # gained since the fight was opened
    conditions: tuple[Condition, ...] = ()
    spent: dict[str, tuple[int, int]] = {}  # by item: how many are left, and how many can be found
    changes: tuple[ItemChange, ...] = ()

    place: complex = 0j
    came_from: complex | None = None
    distances: dict[str, float] = {}  # typed ones, which win over the map
    near: Sequence[Fighter[C]] = ()  # standing enemies within reach
    standing: bool = False  # present, alive and not out
    cover: Cover = ""  # of the area that it is in
    hidden: bool = False
    arrives: int = 0
    movement: Movement = "stationary"
    switches: tuple[str, ...] = ()
    modifier: int = 0

    setup: Setup = Setup()  # without its arrows and aim, which are the next two
    targets: tuple[str, ...] = ()
    aim: int = 0
    way: Way[C] | None = None  # a cache of `setup` under `stats`
    loosed: int = 0
    initiative_roll: int | None = None
    initiative_set: int | None = None
    move_cost: int = 0

    # These are a Readiness when saved.
    loading: Counts = ()
    fired: Counts = ()
    acted: bool = False
    actions: int = 0
    blows_lost: int = 0
    dodges: int = 0
    dodge_result: int = 0
    parry_result: int = 0
    surprised: int = 0
    held: str = ""
    slung: str = ""
    moved: float = 0.0
    stumbled: bool = False
    contact: Contact = ""
    dealt: int = 0
    momentum: Momentum = ""
    drew_free: bool = False
    sights: tuple[str, ...] = ()
    paused: Pause = ""
    holds_shot: bool = False

    @property
    def name(self) -> str:
        return self.body.title

    @property
    def is_hurt(self) -> bool:
        return self.wounds * 3 <= self.stats.full

    @property
    def is_down_for_good(self) -> bool:
        """Helpless until someone treats it."""
        return not self.stats.can_act and any(
            each.limit == "helpless" and each.until_treated for each in self.conditions
        )

    @property
    def is_engaged(self) -> bool:
        for each in self.near:  # noqa: SIM110 - a forecast asks at every turn, and `any` takes twice as long
            if each.stats.can_act and not each.hidden:
                return True
        return False

    @property
    def chosen_arm(self) -> Arm:
        """There is always one, if only fists."""
        return self.stats.arms_by_id.get(self.setup.weapon) or self.stats.arms[0]

    @property
    def in_hand(self) -> Arm | None:
        """What it would parry or strike with, without drawing."""
        return self.stats.arms_by_item.get(self.held) if self.held else self.chosen_arm

    @property
    def blow_arm(self) -> Arm | None:
        """What is in hand, or else fists or claws."""
        arm = self.in_hand
        if arm and arm.melee:
            return arm
        return next((each for each in self.stats.arms if each.melee and not each.hands), None)

    def turn_on(self, target_id: str) -> None:
        """Aim at another is lost."""
        if self.targets[:1] != (target_id,):
            self.aim, self.targets = 0, (target_id,) * max(1, len(self.targets))

    def pace_for(self, yards: float) -> Pace:
        paces = self.stats.paces
        for pace in paces:
            if yards <= pace.yards + SLACK:
                return pace
        return paces[-1]
