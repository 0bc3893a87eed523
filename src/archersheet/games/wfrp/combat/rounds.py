"""A WFRP round: what each deed takes of it, and who is winning when it ends."""

from msgspec.structs import replace

from archersheet.core.combat import bodies, harm, moving
from archersheet.core.combat.attack_terms import CASTING_NOW, LYING_FLAT, count_for, with_count_for
from archersheet.core.combat.events import Did
from archersheet.games.wfrp.combat.chance import round_is_used
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter
from archersheet.games.wfrp.content.rules import WfrpRules

MANOEUVRES = {
    "draw": "Draw the chosen weapon",
    "load": "Load",
    "stand": "Stand up",
    "pick-up": "Pick up its weapon",
    "other": "Do something else",
}
_FOR_A_ROUND = ("charge", "winning")


def objection(who: WfrpFighter) -> str:
    return round_is_used(who.name, who.acted or who.actions, who.move_cost)


def manoeuvre_objection(who: WfrpFighter, manoeuvre: str) -> str:
    if manoeuvre == "draw":
        arm = who.chosen_arm
        if not arm.hands or who.held in ("", arm.item.id):
            return "The chosen weapon is already in hand."
        if who.acted or who.blows_lost + who.actions >= who.stats.allowance:
            return f"{who.name} has no attack left to draw it with."
        return who.stats.barred.get("two-hands", "") if arm.hands == 2 else ""
    if manoeuvre == "load" and not who.loading:
        return "There is nothing to load."
    return who.stats.barred.get("move") or objection(who)


def manoeuvre(fight: WfrpFight, who: WfrpFighter, deed: str) -> None:
    if deed == "draw":
        arm = who.chosen_arm
        who.blows_lost += 1
        who.acted = who.acted or not arm.melee
        bodies.hold(fight.combat, who, arm.item.id)
        fight.emit(Did(who.id, f"draws the {arm.item.name.lower()}", routine=True))
        return
    who.acted = True
    if deed == "load" and who.loading:
        weapon = who.setup.weapon if count_for(who.loading, who.setup.weapon) else who.loading[0][0]
        who.loading = with_count_for(who.loading, weapon, count_for(who.loading, weapon) - 1)
    elif deed == "stand":
        who.switches = tuple(each for each in who.switches if each != LYING_FLAT)
    story = {"load": "loads", "stand": "stands up", "pick-up": "picks up a weapon"}.get(
        deed, "does something else"
    )
    fight.emit(Did(who.id, story, routine=deed == "load"))


def end_turn(fight: WfrpFight, who: WfrpFighter) -> None:
    """A turn that is not used goes to drawing the chosen weapon, or else to loading."""
    is_ready = who.acted or (who.held and not who.loading and who.held == who.chosen_arm.item.id)
    if not (is_ready or "move" in who.stats.barred):
        if not who.held:
            arm = who.chosen_arm
            bodies.hold(fight.combat, who, arm.item.id if arm.hands else "")
        deed = "load" if manoeuvre_objection(who, "draw") else "draw"
        if not manoeuvre_objection(who, deed):
            manoeuvre(fight, who, deed)
            fight.deeds += 1
    who.blows_lost = 0


def _knot(first: WfrpFighter) -> list[WfrpFighter]:
    knot = [first]
    for each in knot:
        knot += [other for other in each.near if other not in knot]
    return knot


def settle_winning(fight: WfrpFight, rules: WfrpRules) -> None:
    """In each knot of fighters, the side that caused the most wounds last round is winning."""
    done: set[str] = set()
    for each in fight.fighters:
        each.momentum = ""
        if CASTING_NOW in each.switches:
            each.switches = tuple(key for key in each.switches if key != CASTING_NOW)
        if ticked := each.setup.switches:  # by the GM, for that round
            each.setup = replace(each.setup, switches=tuple(key for key in ticked if key not in _FOR_A_ROUND))
            each.way = None
    for first in fight.fighters:
        if first.dealt and first.near and first.id not in done:
            knot, dealt = _knot(first), dict.fromkeys(fight.left, 0)
            for each in knot:
                done.add(each.id)
                dealt[each.side] += each.dealt
            (most, best), (second, _), *_ = sorted(
                [(total, side) for side, total in dealt.items()], reverse=True
            )
            if most > second:
                _win(fight, knot, best, rules["pressed_back"])


def _win(fight: WfrpFight, knot: list[WfrpFighter], side: str, pressed_back: int) -> None:
    for each in knot:
        each.momentum = "winning" if each.side == side else "losing"
    if pressed_back and fight.uses_map:
        winner, loser = (
            next(each for each in knot if each.momentum == state) for state in ("winning", "losing")
        )
        if moving.shove(fight, knot, moving.heading(winner.place, loser.place) * pressed_back):
            fight.emit(Did(winner.id, "presses back", loser.id))
    for each in knot:
        if each.momentum == "losing" and "losing" in each.stats.triggers:
            harm.set_off(fight, "losing", each, each, each)
    fight.settle()
