"""Turn order: rounds, turns, and what each one's start and end bring."""

from operator import itemgetter

from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import GM
from archersheet.core.combat import harm, held_shots, holds
from archersheet.core.combat.events import Arrived, Did, RoundBegan
from archersheet.core.combat.fight import Fight, Slot
from archersheet.core.combat.fighter import BYSTANDERS, Fighter
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Reminder, Source, Trigger

_INITIATIVE = itemgetter(0)


def slot_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Slot[C]:
    by_hand = who.initiative_set
    return fight.combat.initiative(fight, who) if by_hand is None else by_hand, who, False


def next_turn[C: Character](fight: Fight[C]) -> Fighter[C] | None:
    """End the turn, and begin the next that anyone can take."""
    if fight.turn < len(fight.order):
        _end_turn(fight, fight.order[fight.turn])
    fight.turn += 1
    return find_turn(fight)


def find_turn[C: Character](fight: Fight[C]) -> Fighter[C] | None:
    """Those who can do nothing are passed over, but never for a whole round in which no one can."""
    rounds_begun = 0
    while True:
        if fight.turn >= len(fight.order):
            if not fight.sides_left:  # the last one may have bled to death
                return None
            _begin_round(fight)
            rounds_begun += 1
            continue
        slot = _, who, second = fight.order[fight.turn]
        has_begun, who.paused = who.paused, ""
        if who.standing:
            if second:
                if who.loosed:
                    return who
            else:
                if not has_begun:
                    _begin_turn(fight, who)
                is_spent = who.acted or (who.move_cost and not fight.combat.has_time(who))  # with its group
                if who.standing and (
                    rounds_begun > 1 or not (is_spent or who.surprised or who.stats.is_idle)
                ):
                    return who
                _end_turn(fight, slot)
        elif who.out and who.conditions and not second:
            _end_turn(fight, slot)
        fight.turn += 1


def delay[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """Its turn goes to the end of the round, so that it is never lost."""
    if fight.order[fight.turn][1:] != (who, False):
        raise Refusal(f"It is not {who.name}'s turn.")
    fight.order.append((fight.order[-1][0], who, False))
    del fight.order[fight.turn]
    who.paused = "delaying"
    fight.emit(Did(who.id, "delays"))
    find_turn(fight)


def step_in[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """Whoever was acting goes on afterwards, with what it has left."""
    initiative, other, _ = fight.order[fight.turn]
    if who.paused != "delaying":
        raise Refusal(f"{who.name} is not delaying.")
    other.paused = "interrupted"
    later = [slot for slot in fight.order[fight.turn :] if slot[1:] != (who, False)]
    fight.order[fight.turn :] = [(initiative, who, False), *later]
    fight.emit(Did(who.id, "steps in"))
    find_turn(fight)


def _begin_round[C: Character](fight: Fight[C]) -> None:
    fight.round = number = fight.round + 1
    fight.turn = 0
    combat, order, arrivals = fight.combat, [], []
    if number > 1:
        combat.begin_round(fight)
    for who in fight.fighters:
        if who.dead:
            if fight.watched and who.arrives <= number:  # the fallen keep their place on the roster
                order.append((who.initiative_set or who.initiative_roll or who.stats.initiative, who, False))
        elif who.arrives > number:
            fight.deeds += 1
        else:
            if number > 1 and who.arrives < number:
                who.acted = who.drew_free = False
                who.actions = who.dodges = who.dodge_result = who.parry_result = who.loosed = who.dealt = 0
                if who.moved:
                    who.moved, who.move_cost, who.contact, who.stumbled = 0.0, 0, "", False
                if who.surprised:
                    who.surprised -= 1
                    fight.deeds += 1
            elif not (who.standing or who.out):
                fight.enter(who)
                arrivals.append(who)
            order.append(slot_of(fight, who))
    order = _by_precedence(fight, order)
    order.sort(key=_INITIATIVE, reverse=combat.highest_first)
    fight.order = order
    if fight.watched:
        fight.emit(RoundBegan(number))
        for who in arrivals:
            fight.emit(Arrived(who.id))
    for who in arrivals:
        held_shots.appear(fight, who)


def _by_precedence[C: Character](fight: Fight[C], order: list[Slot[C]]) -> list[Slot[C]]:
    """Who goes first on equal initiative: a side drawn by lot, and from then on whoever did last round."""
    if fight.order:
        waiting = {slot[1]: slot for slot in order}
        kept = [waiting.pop(who) for _, who, second in fight.order if not second and who in waiting]
        return [*kept, *waiting.values()]
    scores = {(score, who.side) for score, who, _ in order if who.standing and who.side != BYSTANDERS}
    if len(scores) == len({score for score, _ in scores}):
        return order
    sides = list(fight.sides)
    drawn = [
        sides.pop(fight.dice.roll(GM, left, "for which side goes first on equal initiative") - 1)
        for left in range(len(sides), 1, -1)
    ]
    return sorted(order, key=lambda slot: [*drawn, *sides, BYSTANDERS].index(slot[1].side))


def _begin_turn[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    who.holds_shot = False
    if who.movement != "stationary" and not who.moved:
        who.came_from, who.movement = None, "stationary"
    if who.near and who.targets and not who.loosed:
        _face_the_melee(who)
    elif who.targets and not who.loosed:
        _face_the_seen(fight, who)
    if who.conditions:
        harm.lift_causeless(fight, who)  # the GM may have taken the cause away
        holds.struggle(fight, who)
    for condition in who.conditions:
        test = condition.shaken_off_by
        if test and not condition.delay and harm.take_test(fight, who, test, condition.name, "fear") >= 0:
            harm.lift(fight, who, condition)
        fight.deeds += bool(test)
    if fight.fearsome or who.stats.triggers:
        if who.stats.can_act:
            _look_round(fight, who)
        harm.set_off(fight, "turn", who, who, who)
        fight.settle()


def _face_the_melee[C: Character](who: Fighter[C]) -> None:
    """Whoever is in contact with an enemy gives up a target that is further off, or helpless."""
    close = [each for each in who.near if not each.hidden]
    ids = [each.id for each in close if each.stats.can_act] or [each.id for each in close]
    if ids and who.targets[0] not in ids:
        who.turn_on(ids[0])


def _face_the_seen[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """A target that has gone behind a wall, or is helpless, is given up for one in sight who is not."""
    target = fight.by_id.get(who.targets[0])
    if target and not (target.stats.can_act and fight.sees(who, target)):
        seen = [each for each in fight.enemies[who.side] if not each.hidden and fight.sees(who, each)]
        if better := [each for each in seen if each.stats.can_act] or (target not in seen and seen):
            who.turn_on(min(better, key=lambda each: fight.gap(who, each)).id)


def _look_round[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """Each kind of sight is tested once, however many of that kind there are."""
    tested: set[str] = set()

    def see(key: str, source: Source, effect: Trigger | Reminder, cause: str) -> None:
        tested.add(key)
        if not (isinstance(effect, Trigger) and effect.each_round):
            who.sights += (key,)
        harm.fire(fight, source, effect, who, cause)

    for other in fight.fearsome:
        if other in fight.enemies[who.side]:
            for source, effect in other.stats.triggers.get("seen", ()):
                key = source.id
                if (
                    key not in who.sights
                    and key not in tested
                    and fight.makes_out(who, other)
                    and harm.fires(fight, effect, who)
                ):
                    see(key, source, effect, key if key in other.stats.kinds else other.id)
    for source, effect in who.stats.triggers.get("sees", ()):
        if source.id not in who.sights:
            for other in fight.enemies[who.side]:
                if harm.fires(fight, effect, other) and fight.makes_out(who, other):
                    kinds = effect.when.against if isinstance(effect, Trigger) else ()
                    kind = next((each for each in kinds if each in other.stats.kinds), other.id)
                    see(source.id, source, effect, kind)
                    break


def _end_turn[C: Character](fight: Fight[C], slot: Slot[C]) -> None:
    _, who, second = slot
    if second:
        if who.loosed:
            who.loosed = 0
            fight.emit(Did(who.id, "holds the second shot"))
    elif not who.dead:
        if who.standing and not who.surprised:
            fight.combat.end_turn(fight, who)
        if who.conditions:
            harm.pass_round(fight, who)
