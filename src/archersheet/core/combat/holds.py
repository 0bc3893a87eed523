"""Holding someone, and taking a weapon from them. How either is won is the game's affair."""

from msgspec.structs import replace

from archersheet.core.combat import bodies, harm
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import GRAPPLED, GRAPPLING


def seize[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> None:
    harm.inflict(fight, target, GRAPPLED, cause=who.id)
    if fight.round:
        harm.inflict(fight, who, GRAPPLING, cause=target.id)


def let_go[C: Character](fight: Fight[C], holder: Fighter[C], held: Fighter[C]) -> None:
    for who, end in ((held, (GRAPPLED, holder.id)), (holder, (GRAPPLING, held.id))):
        for each in [each for each in who.conditions if (each.kind, each.cause) == end]:
            harm.lift(fight, who, each)


def struggle[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """As its turn begins. A hold needs a holder who is in reach and can act."""
    for hold in who.conditions:
        if hold.kind == GRAPPLED and (holder := fight.by_id.get(hold.cause)):
            fight.deeds += 1
            lasts = holder in who.near and holder.stats.can_act
            if not lasts or (who.stats.can_act and fight.combat.breaks_free(fight, who, holder)):
                let_go(fight, holder, who)


def disarm[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """It stays the weapon that is named as held, so any other must be drawn."""
    if (arm := who.in_hand) and arm.hands:
        lost = fight.combat.conditions["disarmed"].condition(harm.next_id(fight, who))
        bodies.hold(fight.combat, who, arm.item.id)
        harm.afflict(fight, who, replace(lost, drops=arm.item.name))
