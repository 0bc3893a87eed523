"""Turn order: starting a fight, moving on, and what each turn's end brings."""

from msgspec.structs import replace

from archersheet.campaign import public
from archersheet.campaign.attack_setup import FightScene
from archersheet.campaign.document import Campaign, Combatant, Turn
from archersheet.campaign.table import Table
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Readiness
from archersheet.core.model.character import Character


def next_turn(campaign: Campaign, encounter_id: str, dice: Dice) -> Campaign:
    fight = Table(campaign, encounter_id)
    if not fight.standing_sides():
        raise Refusal("No one is left to take a turn." if fight.combatants else "Add some combatants first.")
    if now := fight.encounter.now:
        _end_turn(fight, now, dice)
    fight.set(ended=False, turn=fight.encounter.turn + 1)
    find_turn(fight, dice)
    return fight.done()


def find_turn(fight: Table, dice: Dice) -> None:
    """Begin the turn that the order points at, or the first after it that anyone can take."""
    while True:
        now = fight.encounter.now
        if now is None:
            if not fight.standing_sides():  # the last one may have bled to death
                return
            _begin_round(fight, dice)
        elif _can_take(fight, now):
            if not now.second:
                fight.change(now.combatant, came_from=None, movement="stationary")
            return
        else:
            _end_turn(fight, now, dice)
            fight.set(turn=fight.encounter.turn + 1)


def _can_take(fight: Table, turn: Turn) -> bool:
    combatant = fight[turn.combatant]
    is_free = (
        combatant.loosed if turn.second else not (combatant.readiness.acted or combatant.readiness.surprised)
    )
    return bool(is_free) and fight.is_standing(combatant)


def turn_of(fight: Table, combatant: Combatant[Character], dice: Dice) -> Turn:
    if combatant.initiative_set is not None:
        return Turn(combatant.id, combatant.initiative_set)
    initiative, kept = fight.game.combat.initiative(fight.body(combatant.id), combatant.initiative_roll, dice)
    if kept != combatant.initiative_roll:
        fight.change(combatant.id, initiative_roll=kept)
    return Turn(combatant.id, initiative)


def _begin_round(fight: Table, dice: Dice) -> None:
    number, rolled = fight.encounter.round + 1, len(dice.used)
    fight.set(round=number, turn=0)
    order = []
    for combatant in list(fight.combatants.values()):
        state = combatant.readiness
        if number > 1 and combatant.arrives < number:
            rested = replace(
                state,
                acted=False,
                actions=0,
                dodges=0,
                dodge_result=0,
                parry_result=0,
                surprised=max(0, state.surprised - 1),
            )
            if rested != state or combatant.loosed:
                fight.change(combatant.id, readiness=rested, loosed=0)
        if fight.is_present(combatant):
            order.append(turn_of(fight, combatant, dice))
    fight.set(order=tuple(sorted(order, key=lambda turn: fight.game.combat.acts_sooner(turn.initiative))))
    fight.note(f"{fight.encounter.title}, round {number}", dice=dice.used[rolled:], public=f"Round {number}")


def _end_turn(fight: Table, turn: Turn, dice: Dice) -> None:
    combatant, body = fight[turn.combatant], fight.body(turn.combatant)
    if turn.second:
        if combatant.loosed:
            fight.change(combatant.id, loosed=0)
            fight.note(f"{body.title} holds the second shot")
    elif not body.dead:
        state = combatant.readiness
        if not state.surprised:
            state = replace(state, acted=state.acted or combatant.movement == "running")
            fight.change(
                combatant.id, readiness=fight.game.combat.end_turn(body, combatant.setup.weapon, state)
            )
        if body.conditions:
            _suffer_conditions(fight, combatant, dice)


def _suffer_conditions(fight: Table, combatant: Combatant[Character], dice: Dice) -> None:
    body, notes, rolled = fight.body(combatant.id), [], len(dice.used)
    for condition in body.in_force:
        if condition.bleed and not body.dead:
            points = max(0, dice.total(condition.bleed, f"for the bleeding of {body.title}"))
            result = fight.game.combat.injure(body, points, dice)
            body = fight.game.combat.wound(body, result, dice)
            notes += [f"{condition.name}: {result.headline}", *result.story]
    remaining, dead = [], body.dead
    for condition in body.conditions:
        if condition.delay:
            remaining.append(replace(condition, delay=condition.delay - 1))
        elif condition.rounds is None:
            remaining.append(condition)
        elif condition.rounds > 1:
            remaining.append(replace(condition, rounds=condition.rounds - 1))
        else:
            dead |= condition.fatal
            notes.append(f"{condition.name}: {'dies untreated' if condition.fatal else 'over'}")
    fight.set_body(replace(body, conditions=tuple(remaining), dead=dead))
    if notes:
        seen = public.of_deaths(fight, [body.id] if dead else [])
        fight.note(f"{body.title}, end of turn", notes, dice.used[rolled:], seen)


def take_aim(campaign: Campaign, encounter_id: str, combatant_id: str) -> Campaign:
    scene = FightScene(campaign, encounter_id, combatant_id)
    fight, attack = scene.fight, scene.attack
    if attack.arm.melee or not attack.targets or not scene.game.planner.aims() or not scene.mode.aims:
        raise Refusal("This attack cannot be aimed.")
    if not scene.game.combat.counts_actions and fight[combatant_id].readiness.loading.get(attack.arm.id):
        raise Refusal("The weapon must be loaded first.")
    aim, readiness = scene.game.combat.take_aim(attack.setup.aim, fight[combatant_id].readiness)
    fight.change(combatant_id, setup=replace(attack.setup, aim=aim), readiness=readiness)
    fight.note(f"{attack.attacker.title} aims at {attack.targets[attack.arrows[0]].body.title}")
    return fight.done()


def manoeuvre(campaign: Campaign, encounter_id: str, combatant_id: str, action: str, dice: Dice) -> Campaign:
    fight = Table(campaign, encounter_id)
    body = fight.body(combatant_id)
    readiness, story = fight.game.combat.manoeuvre(action, body, fight[combatant_id].readiness, dice)
    fight.change(combatant_id, readiness=readiness)
    fight.note(f"{body.title} {story}", dice=dice.used)
    return fight.done()


def set_initiative(fight: Table, combatant_id: str, initiative: int | None, dice: Dice) -> None:
    """A turn that is still to come this round moves at once; otherwise it holds from the next."""
    fight.change(combatant_id, initiative_set=initiative)
    order, now = fight.encounter.order, fight.encounter.turn
    kept = tuple(
        turn
        for place, turn in enumerate(order)
        if place <= now or turn.second or turn.combatant != combatant_id
    )
    if len(kept) < len(order):
        fight.set(order=kept)
        fight.add_turn(turn_of(fight, fight[combatant_id], dice))
    fight.note(
        f"GM override: the initiative of {fight.body(combatant_id).title} is "
        f"{'by the rules' if initiative is None else initiative}"
    )


def set_arrival(fight: Table, combatant_id: str, arrives: int, dice: Dice) -> None:
    fight.change(combatant_id, arrives=arrives)
    is_listed = any(turn.combatant == combatant_id for turn in fight.encounter.order)
    if fight.encounter.round and fight.is_present(fight[combatant_id]) and not is_listed:
        fight.add_turn(turn_of(fight, fight[combatant_id], dice))


def end_fight(campaign: Campaign, encounter_id: str) -> Campaign:
    """Wounds and spent arrows are on the sheets already; only passing states are cleared."""
    fight = Table(campaign, encounter_id)
    for combatant in list(fight.combatants.values()):
        body = fight.body(combatant.id)
        lasting = tuple(each for each in body.conditions if each.rounds is None or each.fatal)
        if len(lasting) < len(body.conditions):
            fight.set_body(replace(body, conditions=lasting))
        fight.combatants[combatant.id] = at_rest(fight[combatant.id])
    rounds = fight.encounter.round
    fight.set(ended=True, order=(), turn=0, round=0)
    fight.note(f"{fight.encounter.title} ends in round {rounds}", public="The fight is over")
    return fight.done()


def at_rest(combatant: Combatant[Character]) -> Combatant[Character]:
    setup = replace(combatant.setup, aim=0, arrows=())
    return replace(
        combatant,
        readiness=Readiness(),
        setup=setup,
        loosed=0,
        came_from=None,
        movement="stationary",
        initiative_roll=None,
    )
