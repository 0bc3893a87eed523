"""Making an attack: what stands in its way, and all that comes of it."""

from collections.abc import Sequence

from archersheet.core.base.records import find
from archersheet.core.base.wording import in_yards
from archersheet.core.combat import bodies, volley_setup
from archersheet.core.combat.actions import MakeAttack
from archersheet.core.combat.events import Attacked, Settled
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.combat.plan_cache import Way, attack_on, way_of
from archersheet.core.combat.volley import Arrow
from archersheet.core.ground.ground import seen_as
from archersheet.core.model.character import Character, Setup


def stock_left[C: Character](who: Fighter[C], item_id: str) -> int:
    if item_id in who.spent:
        return who.spent[item_id][0]
    item = find(who.body.items, item_id)
    return item.quantity if item else 0


def sight_objection[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> str:
    screen = None if fight.sees(who, target) else fight.ground.screen(who.place, target.place)
    return f"{target.name} is out of sight, behind the {seen_as(screen).lower()}." if screen else ""


def target_objection[C: Character](
    fight: Fight[C], who: Fighter[C], target: Fighter[C], *, melee: bool
) -> str:
    """To any blow at it, or to any shot."""
    if not target.standing:
        return (
            volley_setup.is_dead(target.body, "already ")
            if target.dead
            else f"{target.name} is not in the fight."
        )
    if unseen := sight_objection(fight, who, target):
        return unseen
    if melee and fight.round and target not in who.near:
        gap = fight.gap(who, target)
        if gap > fight.reach and (fight.uses_map or target.id in who.distances):
            return f"{target.name} is {in_yards(gap)} away. Press U to move up."
    return ""


def objections[C: Character](fight: Fight[C], who: Fighter[C], attack: MakeAttack[C]) -> list[str]:
    plan, found = attack.plan, []
    loosed = 0 if plan.free else who.loosed  # a free blow is no part of the shots that wait
    way, targets = plan.way, attack.targets[loosed:] if loosed else attack.targets
    for ref, stock in way.stocks:
        left = stock_left(who, stock.id) if stock else 0
        if left < len(targets):
            found.append(volley_setup.short_of(ref, stock, len(targets), left))
    for target in targets if len(targets) == 1 else dict.fromkeys(targets):
        is_plain = target.standing and (target in who.near or not (way.melee or fight.ground.hides))
        if not is_plain and (reason := target_objection(fight, who, target, melee=way.melee)):
            found.append(reason)
    if loosed and not (fight.turn < len(fight.order) and fight.order[fight.turn][2]):
        found.append(f"The second shot comes at Initiative {plan.due[loosed][0].initiative}.")
    return plan.objections + found if found else plan.objections


def perform[C: Character](fight: Fight[C], who: Fighter[C], attack: MakeAttack[C]) -> None:
    combat, targets = fight.combat, attack.targets
    if who.hidden:
        fight.reveal(who)
    if fight.round and combat.declare(fight, who, attack):
        attack = attack_on(fight, who, attack.plan.way, targets, free=attack.plan.free)
    plan = attack.plan
    way, is_paid_for = plan.way, fight.round and not plan.free
    arrows = plan.due[who.loosed] if is_paid_for else plan.volley.arrows
    if fight.watched:
        fight.emit(_announced(fight, who, attack, arrows))
    loosed, snapped, is_whole = plan.volley.roll(fight, who, targets, arrows)
    if way.stocks:
        _spend_ammunition(fight, who, way, loosed, snapped)
    if not plan.free:
        who.aim = 0
    if is_paid_for:
        if way.arm.hands and who.held != way.arm.item.id:
            bodies.hold(combat, who, way.arm.item.id)
        plan.volley.pay(who, loosed if way.melee else len(arrows))
        who.loosed += len(arrows)
        if who.loosed < len(targets) and is_whole:
            fight.add_turn((plan.due[who.loosed][0].initiative or 0, who, True))
            who.setup, who.targets = way.setup, tuple([each.id for each in targets])
        else:
            who.loosed = 0
        if way.melee and not fight.uses_map:  # with no map, to strike someone is to be engaged
            for target in targets:
                if target not in who.near:
                    fight.set_gap(who, target, fight.reach)
    if fight.pending:
        fight.settle()
    if fight.watched:
        fight.emit(Settled())


def _announced[C: Character](
    fight: Fight[C], who: Fighter[C], attack: MakeAttack[C], arrows: Sequence[Arrow]
) -> Attacked:
    plan, way = attack.plan, attack.plan.way
    struck = [attack.targets[arrow.number] for arrow in arrows]
    is_charge = who.contact == "charged" or "charge" in way.setup.switches
    return Attacked(
        who.id,
        tuple(each.id for each in struck),
        tuple(fight.gap(who, each) for each in struck),
        tuple(arrows),
        way.arm.item.name,
        way.arm.noun,
        way.mode.name,
        "takes a free blow at"
        if plan.free
        else "shoots at"
        if not way.melee
        else "charges"
        if is_charge
        else "strikes at",
    )


def _spend_ammunition[C: Character](
    fight: Fight[C], who: Fighter[C], way: Way[C], loosed: int, snapped: int
) -> None:
    for _, stock in way.stocks:
        if stock and loosed:
            left = stock_left(who, stock.id)
            to_find = who.spent.get(stock.id, (0, 0))[1]
            spent = min(loosed, left)
            to_find += max(0, spent - snapped) if way.arm.can_be_found else 0
            who.spent = {**who.spent, stock.id: (left - spent, to_find)}
            if 0 < left <= loosed:  # so that another batch is taken up
                who.changes += ((stock.id, "empty"),)
                bodies.restat(fight.combat, who)


def free_blow[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> MakeAttack[C] | None:
    arm = who.blow_arm
    if arm is None:
        return None
    way = way_of(fight.combat, who.stats, Setup(arm.id), 1)
    return attack_on(fight, who, way, (target,), free=True)
