"""A campaign: everything that is saved together and undone together."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Unpack

from msgspec import Meta
from msgspec.structs import replace

from archersheet.campaign.journal.evening import Evening
from archersheet.campaign.journal.log import Log, Marks, appended, entry
from archersheet.core.base.memo import remembered
from archersheet.core.base.records import (
    HIGHEST_COUNT,
    MOST_ARROWS,
    MOST_TARGETS,
    ROWS,
    Balance,
    Count,
    Id,
    Modifier,
    Name,
    PictureName,
    Reach,
    Record,
    Refusal,
    Score,
    Text,
    Yards,
    find,
    put,
)
from archersheet.core.chance.table_dice import WhoRolls
from archersheet.core.combat.attack_terms import Movement, Readiness, Target
from archersheet.core.combat.fighter import Out, Tactic
from archersheet.core.combat.volley import Arrow, Result
from archersheet.core.game.whole import Game
from archersheet.core.ground.pieces import Pieces
from archersheet.core.ground.pieces import Point as Point
from archersheet.core.ground.vistas import Vista
from archersheet.core.model.character import Character, Item, Setup
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue
from archersheet.core.model.spans import DAY
from archersheet.games import game_type

PARTY = "Party"
FOES = "Foes"
MOST_COMBATANTS = 1_000
KEPT_ATTACKS = 200


class LastSeen(Record, frozen=True):
    """An NPC as a fight left them. What has become of them since is not the players' to know."""

    name: Name
    dead: bool = False
    damage: Count = 0


class Combatant[C: Character](Record, frozen=True):
    """With no body of its own, it is the campaign's hero or NPC with this id, not a copy."""

    id: Id
    body: C | None = None
    side: Name = FOES
    place: Point = (0.0, 0.0)
    came_from: Point | None = None  # where it stood when its turn began, if it has moved
    movement: Movement = "stationary"
    hidden: bool = False
    arrives: Score = 0  # the round in which a reinforcement joins
    switches: tuple[Id, ...] = ()
    modifier: Modifier = 0
    setup: Setup = Setup()
    loosed: Score = 0  # shots of a Rapid Fire already gone, while the rest wait for half I
    readiness: Readiness = Readiness()
    initiative_roll: Balance | None = None
    initiative_set: Modifier | None = None
    alias: Name = ""  # what the players call it until it is revealed
    out: Out = ""
    tactic: Tactic = Tactic()
    distances: dict[Id, Yards] = {}  # typed ones, which win over the map until either moves
    last_seen: LastSeen | None = None


class Turn(Record, frozen=True):
    """One place in an encounter's order. A Rapid Fire's second shot has one of its own."""

    combatant: Id
    initiative: Balance
    second: bool = False


class Seen(Record, frozen=True):
    """What the party remembers of an encounter."""

    vistas: Annotated[tuple[Vista, ...], ROWS] = ()
    ids: tuple[Id, ...] = ()  # the foes it has met, the unseen areas it has entered, and doors last seen open
    pieces: tuple[Id, ...] = ()  # so that one which is added out of sight stays unknown


class Encounter[C: Character](Record, frozen=True):
    """A fight as it is saved: being prepared, running or over."""

    id: Id
    name: Name
    combatants: Annotated[tuple[Combatant[C], ...], Meta(max_length=MOST_COMBATANTS)] = ()
    round: Count = 0  # 0 while it is being prepared
    order: Annotated[tuple[Turn, ...], ROWS] = ()
    turn: Count = 0
    ended: bool = False
    uses_map: bool = True
    background: PictureName = ""
    background_yards: Reach = 60
    light: Id = ""
    pieces: Pieces = ()
    fog: bool = True  # walls hide things from the players
    seen: Seen = Seen()
    morale: dict[Name, tuple[Count, Count]] = {}  # by side: the round of its last test, and its losses then
    notes: Text = ""
    read_aloud: Text = ""
    loot: Annotated[tuple[Item, ...], ROWS] = ()  # besides what the foes carry
    money: Count = 0
    xp: Count = 0
    shared: bool = False  # its spoils have been shared out
    left: Annotated[tuple[Item, ...], ROWS] = ()  # what no one took then
    money_left: Count = 0
    lifted: tuple[Text, ...] = ()  # the conditions that ended with it, and whose they were
    chance: Annotated[float, Meta(ge=0, le=1)] | None = None  # the party's, if it was rolled for them

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def now(self) -> Turn | None:
        return self.order[self.turn] if self.turn < len(self.order) else None


class Report[C: Character](Record, frozen=True):
    """The last volley, kept until the next edit so that it can be shown."""

    encounter: Id
    attacker: Id
    noun: Name
    arrows: Annotated[tuple[Arrow, ...], Meta(max_length=MOST_ARROWS)]
    results: Annotated[tuple[Result, ...], Meta(max_length=MOST_ARROWS)]
    before: Annotated[tuple[Target[C], ...], Meta(max_length=MOST_ARROWS)]  # `Arrow.target` counts in these
    notes: tuple[Text, ...] = ()  # what it did to the attacker
    is_free_blow: bool = False

    def __post_init__(self) -> None:
        if len(self.arrows) != len(self.results) or any(
            arrow.target >= len(self.before) for arrow in self.arrows
        ):
            raise ValueError("The arrows, results and targets of the last volley do not match")


class Landing(Record, frozen=True):
    """What one arrow or blow did to its target."""

    target: Id
    result: Result
    wounds: tuple[Count, Count] | None = None  # left before and after, if the target's numbers are known
    conditions: Annotated[tuple[Id, ...], ROWS] = ()  # those that its critical caused
    overruled: bool = False
    critical: bool = False


class PastAttack(Record, frozen=True):
    """As much of an attack as it takes to overrule it later."""

    id: Id
    title: Text
    attacker: Id
    landings: Annotated[tuple[Landing, ...], Meta(max_length=MOST_ARROWS)]
    encounter: Id = ""
    round: Count = 0


class CampaignOf[C: Character, K: Content](Record, frozen=True):
    """All that one file holds, in one game's types."""

    game: Id
    name: Name
    content: K
    house_rules: dict[Id, RuleValue] = {}
    characters: Annotated[tuple[C, ...], ROWS] = ()  # the players' heroes, and no one else
    npcs: Annotated[tuple[C, ...], ROWS] = ()  # the GM's people, who last from one encounter to the next
    targets: Annotated[tuple[Target[C], ...], Meta(max_length=MOST_TARGETS)] = ()
    encounters: Annotated[tuple[Encounter[C], ...], ROWS] = ()
    last_volley: Report[C] | None = None
    attacks: Annotated[tuple[PastAttack, ...], Meta(max_length=KEPT_ATTACKS)] = ()
    evenings: Annotated[tuple[Evening, ...], ROWS] = ()
    log: Log = ()
    who_rolls: WhoRolls = "app"
    checked_rules: Annotated[tuple[Id, ...], ROWS] = ()  # against the table's book
    clock: Annotated[int, Meta(ge=0, lt=HIGHEST_COUNT * DAY)] = 0  # minutes since the first morning
    alone: bool = False  # one person plays, with no GM

    @property
    def day(self) -> int:
        return self.clock // DAY + 1

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def people(self) -> tuple[C, ...]:
        """Everyone with a sheet of their own."""
        return self.characters + self.npcs

    def is_hero(self, body_id: str) -> bool:
        return find(self.characters, body_id) is not None

    @property
    def bodies(self) -> list[C]:
        """Heroes, NPCs, practice targets, and the foes of every encounter."""
        foes = (each.body for encounter in self.encounters for each in encounter.combatants if each.body)
        return [*self.people, *(target.body for target in self.targets), *foes]


Campaign = CampaignOf[Character, Content]
type Edit = Callable[[Campaign], Campaign]


def shape_of(game_id: str) -> type[Campaign]:
    """The type that a campaign of this game is decoded as."""
    game = game_type(game_id)
    return CampaignOf[game.character_type, game.content_type]  # type: ignore[name-defined]


def new_campaign(game_id: str, name: str) -> Campaign:
    return CampaignOf(game_id, name, game_type(game_id).content_type())


def game_of(campaign: Campaign) -> Game[Character]:
    return _builder(campaign.game)(campaign.house_rules, campaign.content)


@cache
def _builder(game_id: str) -> Callable[[Mapping[str, RuleValue], Content], Game[Character]]:
    """A game is built again only when the rules or the content are no longer the same objects."""
    return remembered(lambda house_rules, content: game_type(game_id)(house_rules, content))


def logged(
    campaign: Campaign,
    title: str,
    lines: Sequence[str] = (),
    dice: Sequence[int] = (),
    encounter: str = "",
    public: str = "",
    **marks: Unpack[Marks],
) -> Campaign:
    new = replace(entry(title, lines, dice, encounter, public, **marks), day=campaign.day)
    return replace(campaign, log=appended(campaign.log, new))


def encounter_of(campaign: Campaign, encounter_id: str) -> Encounter[Character]:
    encounter = find(campaign.encounters, encounter_id)
    if encounter is None:
        raise Refusal("That encounter is no longer in the campaign.")
    return encounter


def with_encounter(campaign: Campaign, encounter: Encounter[Character]) -> Campaign:
    return replace(campaign, encounters=put(campaign.encounters, encounter))


def body_of(campaign: Campaign, body_id: str, encounter_id: str = "") -> Character | None:
    """A hero, an NPC, a foe in an encounter, or a target of the attack panel; None if it is gone."""
    if character := find(campaign.people, body_id):
        return character
    encounter = find(campaign.encounters, encounter_id)
    holder = find(encounter.combatants, body_id) if encounter else find(campaign.targets, body_id)
    return holder.body if holder else None


def someone(campaign: Campaign, body_id: str, encounter_id: str = "") -> Character:
    """The same, for one who must be there."""
    body = body_of(campaign, body_id, encounter_id)
    if body is None:
        raise Refusal("That character is no longer in the campaign.")
    return body


def with_body(campaign: Campaign, body: Character, encounter_id: str = "") -> Campaign:
    if campaign.is_hero(body.id):
        return replace(campaign, characters=put(campaign.characters, body))
    if find(campaign.npcs, body.id):
        return replace(campaign, npcs=put(campaign.npcs, body))
    if encounter := find(campaign.encounters, encounter_id):
        if combatant := find(encounter.combatants, body.id):
            return with_encounter(
                campaign,
                replace(encounter, combatants=put(encounter.combatants, replace(combatant, body=body))),
            )
    elif target := find(campaign.targets, body.id):
        return replace(campaign, targets=put(campaign.targets, replace(target, body=body)))
    raise Refusal(f"{body.title} is no longer in the campaign.")
