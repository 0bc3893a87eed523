"""From a character to a fighter and back, and the numbers that follow its state in between."""

from collections.abc import Sequence

from msgspec.json import encode
from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import find
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack_terms import Readiness, Target, melee_arm_id
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter, Stats, Tactic
from archersheet.core.model.character import Character, Item, Setup, with_item, with_luck
from archersheet.core.model.conditions import Condition

_SAME_IN_BOTH = tuple(name for name in Readiness.__struct_fields__ if name not in ("loading", "fired"))
_FRESH = Readiness()


@remembered
def _worked_out[C: Character](combat: Combat[C], body: C) -> tuple[Stats[C], dict[object, Stats[C]]]:
    return combat.stats(body, shieldless=False), {}


def fighter_of[C: Character](
    combat: Combat[C], body: C, setup: Setup, readiness: Readiness = _FRESH
) -> Fighter[C]:
    stats, variants = _worked_out(combat, body)
    who = Fighter(
        id=body.id,
        body=body,
        stats=stats,
        variants=variants,
        wounds=max(0, stats.full - body.damage),
        dead=body.dead,
        points=combat.points(body),
        luck=body.affairs.luck,
        drain=combat.magic.drain(body),
        conditions=body.conditions,
        setup=replace(setup, arrows=(), aim=0),
        targets=setup.arrows,
        aim=setup.aim,
    )
    if readiness != _FRESH:
        who.loading, who.fired = tuple(readiness.loading.items()), tuple(readiness.fired.items())
        for name in _SAME_IN_BOTH:
            setattr(who, name, getattr(readiness, name))
        who.move_cost = who.pace_for(who.moved).cost if who.moved else 0
    return who


def readiness_of[C: Character](who: Fighter[C]) -> Readiness:
    return Readiness(dict(who.loading), dict(who.fired), *[getattr(who, name) for name in _SAME_IN_BOTH])


def setup_of[C: Character](who: Fighter[C]) -> Setup:
    return replace(who.setup, arrows=who.targets, aim=who.aim)


def _changed[C: Character](body: C, item: Item, change: str) -> C:
    if change == "carried" or change == "worn":
        return with_item(body, replace(item, place="worn" if change == "worn" else "carried"))
    if change == "empty":
        return body
    if item.quantity > 1:
        body = with_item(
            body, replace(item, id=f"{item.id[:150]}-{len(body.items)}", quantity=item.quantity - 1)
        )
    return with_item(body, replace(item, quantity=1, broken="string" if change == "string" else "weapon"))


def body_now[C: Character](combat: Combat[C], who: Fighter[C]) -> C:
    """The very same record, if nothing has happened to it."""
    body, full = who.body, who.stats.full
    for item_id, (left, to_find) in who.spent.items():
        if item := find(body.items, item_id):
            body = with_item(body, replace(item, quantity=left, shot=item.shot + to_find))
    for item_id, change in who.changes:
        if item := find(body.items, item_id):
            body = _changed(body, item, change)
    if who.points != combat.points(body) or who.insanity:
        body = combat.with_points(body, who.points, who.insanity)
    if who.luck != body.affairs.luck:
        body = with_luck(body, who.luck)
    if who.drain != combat.magic.drain(body):
        body = combat.magic.drained(body, who.drain)
    damage = body.damage if who.wounds == max(0, full - body.damage) else max(0, full - who.wounds)
    if (damage, who.dead) != (body.damage, body.dead) or who.conditions is not body.conditions:
        body = replace(body, damage=damage, dead=who.dead, conditions=who.conditions)
    return body


def restat[C: Character](combat: Combat[C], who: Fighter[C]) -> None:
    """After a change to its conditions, its level of wounds, its gear or what it holds."""
    before = who.stats
    in_force = [each for each in who.conditions if not each.delay and (each.drops or _changes_stats(each))]
    shieldless = bool(before.shield or who.changes) and _hands_are_full(who, in_force)
    key = (
        tuple(map(_likeness, in_force)),
        (before.full - who.wounds) // before.level_size,
        who.changes,
        shieldless,
        who.drain * combat.magic.drain_hinders,
    )
    stats = who.variants.get(key)
    if stats is None:
        stats = who.variants[key] = combat.stats(body_now(combat, who), shieldless=shieldless)
    if stats is not before:
        who.stats, who.way = stats, None
        if stats.full != before.full:
            who.wounds = max(0, who.wounds + stats.full - before.full)


def _changes_stats(each: Condition) -> bool:
    return bool(each.limit or each.effects or each.to_hit or each.changes or each.halves or each.sudden_death)


def _likeness(each: Condition) -> object:
    """Many criticals do no more than stun, and one set of stats does for them all."""
    if each.effects or each.to_hit or each.changes or each.halves or each.limit == "one-armed":
        return each.kind or each.id, each.location
    return each.name, each.limit, each.sudden_death, each.drops


def _hands_are_full[C: Character](who: Fighter[C], in_force: list[Condition]) -> bool:
    arm = who.in_hand
    return bool(arm and arm.hands == 2) or any(each.limit == "one-armed" for each in in_force)


def hold[C: Character](combat: Combat[C], who: Fighter[C], item_id: str) -> None:
    """A shield that was put away to shoot is taken up again with a weapon for one hand."""
    who.held = item_id
    if who.slung and (arm := who.in_hand) and arm.melee and arm.hands == 1:
        who.changes, who.slung = (*who.changes, (who.slung, "worn")), ""
    if who.stats.shield or who.changes:
        restat(combat, who)


def practice[C: Character](
    combat: Combat[C], people: Sequence[C], targets: Sequence[Target[C]], dice: Dice
) -> Fight[C]:
    """A fight that has not begun, for shots and harm outside any encounter."""
    fighters = [fighter_of(combat, body, body.setup) for body in people]
    for who in fighters:
        who.asked = who.is_hero = True
    for target in targets:
        who = fighter_of(combat, target.body, Setup(), target.readiness)
        who.side, who.known, who.tactic = "targets", target.known, Tactic(defence=combat.unset_defence)
        who.switches, who.modifier, who.movement = target.switches, target.modifier, target.movement
        fighters.append(who)
    if targets:
        fighters[0].distances = {target.id: target.distance for target in targets}
        for place, who in enumerate(fighters):
            who.place = 1000j * place  # so that no two count as close together
    return Fight(combat, fighters, dice)


def share_between_twins[C: Character](combat: Combat[C], fighters: Sequence[Fighter[C]]) -> None:
    """Twelve goblins need be worked out only once. They take the same item ids, so this is never saved."""
    shared: dict[bytes, dict[object, Stats[C]]] = {}
    for who in fighters:
        ids = {item.id: str(place) for place, item in enumerate(who.body.items)}
        ids |= {melee_arm_id(item): melee_arm_id(replace(item, id=ids[item.id])) for item in who.body.items}
        who.body = replace(who.body, items=tuple(replace(item, id=ids[item.id]) for item in who.body.items))
        setup = who.setup
        who.setup = replace(
            setup, weapon=ids.get(setup.weapon, setup.weapon), ammunition=ids.get(setup.ammunition, "")
        )
        who.held, who.slung = ids.get(who.held, who.held), ids.get(who.slung, "")
        who.loading, who.fired = (
            tuple((ids.get(key, key), n) for key, n in counts) for counts in (who.loading, who.fired)
        )
        likeness = encode(replace(who.body, id="", name="", damage=0, dead=False, conditions=()))
        who.variants = shared.setdefault(likeness, {})
        restat(combat, who)
