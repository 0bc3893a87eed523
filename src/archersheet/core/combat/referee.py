"""The engine's three questions: what a fighter can do, what the rules say to it, and what comes of it."""

from typing import assert_never

from archersheet.core.combat import attacking, casting, harm, held_shots, holds, moving, rounds, steering
from archersheet.core.combat.actions import Action, Cast, Flee, MakeAttack, Manoeuvre, Move, NoAttack, TakeAim
from archersheet.core.combat.attack_terms import LYING_FLAT
from archersheet.core.combat.events import Did
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.combat.plan_cache import attack_on, way_of
from archersheet.core.combat.volley_setup import is_dead
from archersheet.core.model.character import Character, Setup

SURRENDER, DELAY, STEP_IN, HOLD_SHOT = map(Manoeuvre, ("surrender", "delay", "step-in", "hold-shot"))


def actions[C: Character](fight: Fight[C], who: Fighter[C]) -> list[Action[C]]:
    """One of each kind that the rules allow now, at each enemy in sight."""
    combat = fight.combat
    found: list[Action[C]] = [Flee(), SURRENDER, *map(Manoeuvre, combat.manoeuvres)]
    found += [STEP_IN] if who.paused == "delaying" else [] if who.loosed else [DELAY]
    found += [] if who.chosen_arm.melee else [HOLD_SHOT]
    setups = [
        Setup(arm.id, mode=mode.id)
        for arm in who.stats.arms
        for mode in combat.planner.modes(who.stats.body, arm, None)
        if not mode.objection
    ]
    ways = [
        way_of(combat, who.stats, *each)
        for each in ([(who.setup, len(who.targets))] if who.loosed else [(setup, 0) for setup in setups])
    ]
    for target in (each for each in fight.enemies[who.side] if not each.hidden):
        found += [TakeAim(target), steering.approach(fight, who, target, moving.reach_left(fight, who))]
        found += [attack_on(fight, who, way, (target,) * way.count) for way in ways]
    found += [
        Cast(spell, casting.caught(fight, who, spell, target))
        for spell in combat.magic.known(who.body)
        for target in ([who] if spell.is_on_self else fight.fighters)
        if target.standing and not target.hidden
    ]
    return [each for each in found if not objections(fight, who, each)]


def _state_objection[C: Character](who: Fighter[C]) -> str:
    if who.dead:
        return is_dead(who.body)
    if who.out:
        return f"{who.name} is out of this fight."
    return f"{who.name} arrives in round {who.arrives}."


def objections[C: Character](fight: Fight[C], who: Fighter[C], action: Action[C]) -> list[str]:
    if isinstance(action, MakeAttack):
        found = attacking.objections(fight, who, action)
        return found if who.standing else [_state_objection(who), *found]
    if not who.standing:
        return [_state_objection(who)]
    if action in (SURRENDER, STEP_IN):
        return []
    barred = who.stats.barred
    reason = (
        f"{who.name} is surprised." if who.surprised else barred.get("act") or _objection(fight, who, action)
    )
    return [reason] if reason else []


def _objection[C: Character](fight: Fight[C], who: Fighter[C], action: NoAttack[C]) -> str:
    combat, barred = fight.combat, who.stats.barred
    match action:
        case Move():
            if action.objection:
                return action.objection
            if not action.yards:
                return (
                    f"{who.name} has no time left to move."
                    if not moving.reach_left(fight, who)
                    else f"{who.name} is there already."
                )
            return barred.get("move") or moving.objection(fight, who, action)
        case Flee():
            lying = (
                f"{who.name} is lying flat, and must stand up first." if LYING_FLAT in who.switches else ""
            )
            return barred.get("move") or barred.get("flee") or lying or combat.round_objection(who)
        case TakeAim():
            way = way_of(combat, who.stats, who.setup)
            if not (way.mode.aims and combat.planner.aims()):
                return "This attack cannot be aimed."
            if who.is_engaged and not way.melee:
                return f"{who.name} is engaged in melee, and cannot aim."
            unseen = attacking.sight_objection(fight, who, action.target)
            return barred.get("attack") or unseen or combat.aim_objection(who, way.arm.id)
        case Cast():
            return " ".join(casting.objections(fight, who, action))
        case Manoeuvre(id=DELAY.id):
            return f"{who.name} is the last to act this round." * (fight.turn + 1 == len(fight.order))
        case Manoeuvre(id=HOLD_SHOT.id):
            return held_shots.objection(fight, who)
        case Manoeuvre(id="stand") if LYING_FLAT not in who.switches:
            return f"{who.name} is on their feet."
        case Manoeuvre(id="pick-up") if not any(each.drops for each in who.conditions):
            return f"{who.name} has not been disarmed."
        case Manoeuvre():
            return combat.manoeuvre_objection(who, action.id)
        case _:
            assert_never(action)


def perform[C: Character](fight: Fight[C], who: Fighter[C], action: Action[C]) -> None:
    """Whatever the objections: weighing them is for whoever chose the action."""
    fight.deeds += 1
    who.holds_shot, was_hidden = False, who.hidden
    if who.conditions and action not in (DELAY, STEP_IN):
        for held in who.near:
            holds.let_go(fight, who, held)
    match action:
        case MakeAttack():
            attacking.perform(fight, who, action)
        case Move():
            moving.perform(fight, who, action)
        case Flee():
            moving.flee(fight, who)
        case TakeAim():
            who.turn_on(action.target.id)
            fight.combat.take_aim(who)
            fight.emit(Did(who.id, "aims at", action.target.id))
        case Cast():
            casting.perform(fight, who, action)
        case Manoeuvre(id=SURRENDER.id):
            harm.take_out(fight, who, "surrendered")
        case Manoeuvre(id=DELAY.id):
            rounds.delay(fight, who)
        case Manoeuvre(id=STEP_IN.id):
            rounds.step_in(fight, who)
        case Manoeuvre(id=HOLD_SHOT.id):
            held_shots.hold(fight, who)
        case Manoeuvre():
            fight.combat.manoeuvre(fight, who, action.id)
            for each in [each for each in who.conditions if each.drops and action.id == "pick-up"]:
                harm.lift(fight, who, each)
        case _:
            assert_never(action)
    if fight.pending:
        fight.settle()
    if was_hidden and not who.hidden:
        held_shots.appear(fight, who)
