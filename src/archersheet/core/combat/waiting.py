"""Changing the order in mid-round: a turn that is added, put off, or taken up again."""

from archersheet.core.base.records import Refusal
from archersheet.core.combat.events import Did
from archersheet.core.combat.fight import Fight, Slot
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character


def add_turn[C: Character](fight: Fight[C], slot: Slot[C]) -> None:
    """Among the turns still to come this round, after any of equal initiative."""
    order, sign = fight.order, -1 if fight.combat.highest_first else 1
    place = min(fight.turn + 1, len(order))
    while place < len(order) and sign * order[place][0] <= sign * slot[0]:
        place += 1
    order.insert(place, slot)


def _place_of[C: Character](fight: Fight[C], who: Fighter[C]) -> int | None:
    """Of its turn, unless that is over."""
    to_come = enumerate(fight.order[fight.turn :], fight.turn)
    return next((place for place, (_, each, second) in to_come if each is who and not second), None)


def is_acting[C: Character](fight: Fight[C], who: Fighter[C]) -> bool:
    return _place_of(fight, who) == fight.turn


def delay_objection[C: Character](fight: Fight[C], who: Fighter[C]) -> str:
    if not any(each.standing and each is not who for _, each, _ in fight.order[fight.turn :]):
        return f"{who.name} is the last to act this round."
    return "" if fight.combat.has_time(who) else f"{who.name} has nothing left to do this round."


def delay[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """Its turn goes to the end of the round, so that it is never lost."""
    if not is_acting(fight, who):
        raise Refusal(f"It is not {who.name}'s turn.")
    fight.order.append((fight.order[-1][0], who, False))
    del fight.order[fight.turn]
    who.paused = "delaying"
    fight.emit(Did(who.id, "delays"))


def step_in[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """Whoever was acting goes on afterwards, with what it has left."""
    place = _place_of(fight, who)
    if place is None or who.paused != "delaying":
        raise Refusal(f"{who.name} is not delaying.")
    initiative, other, second = fight.order[fight.turn]
    if not second:
        other.paused = "interrupted"
    del fight.order[place]
    fight.order.insert(fight.turn, (initiative, who, False))
    fight.emit(Did(who.id, "steps in"))
