"""What carries from round to round in a WFRP fight: loading, a magazine, blows and aim."""

from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.combat.attack import Attack, Readiness
from archersheet.core.combat.volley import Volley
from archersheet.core.model.character import with_count
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat.modes import pace
from archersheet.games.wfrp.combat.shooting import LONGEST_AIM
from archersheet.games.wfrp.combat.weapons import missile
from archersheet.games.wfrp.content.book import Book


def spend(book: Book, attack: Attack[WfrpCharacter], state: Readiness, volley: Volley) -> Readiness:
    shots, arm = len(volley.arrows), attack.arm
    if arm.melee:
        return replace(state, actions=1, blows_lost=state.blows_lost + shots)
    weapon = missile(book, attack.attacker, arm.item)
    rounds = pace(book, weapon, attack.setup.mode).rounds - 1
    fired = with_count(state.fired, arm.id, shots if weapon.magazine else 0)
    if weapon.magazine and fired[arm.id] >= weapon.magazine:
        rounds, fired = weapon.refill_rounds, with_count(fired, arm.id, -fired[arm.id])
    loading = with_count(state.loading, arm.id, rounds - state.loading.get(arm.id, 0))
    return replace(state, acted=True, loading=loading, fired=fired)


def take_aim(aim: int, state: Readiness) -> tuple[int, Readiness]:
    if state.acted or state.actions:
        raise Refusal("Aiming takes the whole round, and this one is already used.")
    return min(aim + 1, LONGEST_AIM), replace(state, acted=True)


def end_turn(character: WfrpCharacter, weapon: str, state: Readiness) -> Readiness:
    """A turn in which nothing else was done goes to loading."""
    loading = state.loading
    if loading and not (state.acted or state.actions or character.is_limited("helpless", "parry-only")):
        loading = with_count(loading, weapon if weapon in loading else next(iter(loading)), -1)
    return replace(state, loading=loading, blows_lost=0)
