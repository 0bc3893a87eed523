"""What a fighter can do. An action is made for the fight as it stands, and is stale once that changes."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character
from archersheet.core.model.magic import Spell

if TYPE_CHECKING:
    from archersheet.core.combat.plan_cache import Plan
    from archersheet.core.ground.walking import Route


class MakeAttack[C: Character](Struct):
    """Shoot or strike, as planned."""

    plan: Plan[C]
    targets: tuple[Fighter[C], ...]  # one for each arrow, those already loosed included


class TakeAim[C: Character](Struct):
    """Spend time on a better first shot."""

    target: Fighter[C]


class Move[C: Character](Struct):
    """A move that ends in contact soon enough is a charge."""

    to: complex
    yards: float  # what it costs, as yards of open ground
    toward: Fighter[C] | None = None
    route: Route | None = None  # with none, it is straight
    objection: str = ""  # what bars the way


class Flee(Struct):
    """Leave the fight."""


class Cast[C: Character](Struct):
    spell: Spell
    targets: tuple[Fighter[C], ...]  # as `casting.caught` gives them, or none
    missiles: int = 1
    claimed: tuple[str, ...] = ()  # the caster's toggles that are on


class Manoeuvre(Struct):
    """One of the game's own, such as standing up."""

    id: str


type NoAttack[C: Character] = TakeAim[C] | Move[C] | Flee | Cast[C] | Manoeuvre
type Action[C: Character] = MakeAttack[C] | NoAttack[C]


class Hurt(NamedTuple):
    """Harm that comes from no attack in this fight."""

    points: int
    cause: str = "Damage"
    location: str = ""  # with one, a critical uses the detailed chart
    ignores_armour: bool = False
    ignores_toughness: bool = False
    sudden_death: bool = False  # whatever the location, as for a missile
