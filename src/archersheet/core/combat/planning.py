"""From the attack panel's settings to a volley, with the checks that both games share."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find
from archersheet.core.combat.attack import Arm, Attack, Mode, Readiness, Target, supplies
from archersheet.core.combat.planner import Planner
from archersheet.core.combat.volley import Result, Volley
from archersheet.core.model.character import C, Item, Setup, with_item
from archersheet.core.model.conditions import LIMITS


def chosen_arm(planner: Planner[C], attacker: C, setup: Setup) -> Arm:
    arms = planner.arms(attacker)
    if not arms:
        raise Refusal(f"{attacker.title} carries no weapon. Add one under Gear.")
    return find(arms, setup.weapon) or arms[0]


def chosen_mode(modes: Sequence[Mode], setup: Setup) -> Mode:
    return find(modes, setup.mode) or modes[0]


def settle(
    planner: Planner[C], attacker: C, setup: Setup, targets: Sequence[Target[C]], readiness: Readiness | None
) -> Attack[C]:
    """Make sense of settings that have outlived a weapon, a target or a rule."""
    arm = chosen_arm(planner, attacker, setup)
    mode = chosen_mode(planner.modes(attacker, arm, readiness), setup)
    places = {target.id: index for index, target in enumerate(targets)}
    standing = next((index for index, target in enumerate(targets) if not target.body.dead), 0)
    arrows = [places.get(target_id, standing) for target_id in setup.arrows[: mode.most]] or [standing]
    wanted = mode.least if setup.fewer or mode.least > 1 else mode.most
    arrows = arrows + arrows[-1:] * (wanted - len(arrows)) if targets else []
    batches = supplies(attacker, arm)
    supply = find(batches, setup.ammunition) or max(batches, key=lambda item: item.quantity > 0, default=None)
    offered = {switch.id for switch in planner.switches(attacker, arm)} if setup.switches else set()
    settled = replace(
        setup,
        weapon=arm.id,
        mode=mode.id,
        arrows=tuple(targets[index].id for index in arrows),
        aim=setup.aim if mode.aims and planner.aims() else 0,
        switches=tuple(switch for switch in setup.switches if switch in offered),
        courage=tuple(index for index in setup.courage if index < len(arrows)),
    )
    return Attack(attacker, arm, settled, targets, tuple(arrows), supply, readiness)


def prepare(planner: Planner[C], attack: Attack[C], already_loosed: int = 0) -> Volley:
    if not attack.targets:
        raise Refusal("There is no target yet.")
    volley = planner.plan(attack)
    if already_loosed:
        volley = volley.only(volley.arrows[already_loosed:])
    volley.objections.extend(_objections(attack, volley))
    return volley


def _objections(attack: Attack[C], volley: Volley) -> list[str]:
    attacker, arm = attack.attacker, attack.arm
    found = []
    if attacker.dead:
        found.append(f"{attacker.title} is dead.")
    hindrance = attacker.is_limited("no-attack", "parry-only", "helpless")
    if hindrance := hindrance or (attacker.is_limited("one-armed") if arm.is_bow else None):
        found.append(f"{attacker.title} {LIMITS[hindrance.limit]}: {hindrance.name}.")
    if attack.readiness and attack.readiness.surprised:
        found.append(f"{attacker.title} is surprised.")
    if arm.item.broken:
        part = "The string is broken" if arm.item.broken == "string" else "The weapon is broken"
        found.append(f"{part}. Replace or mend it under Gear.")
    wanted = len(volley.arrows)
    for ref, stock in _stocks(attack):
        if stock is None or (not stock.uncounted and stock.quantity < wanted):
            name = stock.name if stock else ref.replace("-", " ")
            found.append(
                f"Not enough ammunition ({name.lower()}): {wanted} needed, "
                f"{stock.quantity if stock else 0} left."
            )
    bodies = (attack.targets[index].body for index in dict.fromkeys(arrow.target for arrow in volley.arrows))
    found.extend(f"{body.title} is already dead." for body in bodies if body.dead)
    return found


def _stocks(attack: Attack[C]) -> list[tuple[str, Item | None]]:
    arm = attack.arm
    stocks = [(arm.ammunition, attack.supply)] if arm.ammunition else []
    if arm.propellant:
        charges = (item for item in attack.attacker.at_hand if item.ref == arm.propellant)
        stocks.append((arm.propellant, max(charges, key=lambda item: item.quantity, default=None)))
    return stocks


def with_ammunition_spent(attack: Attack[C], results: Sequence[Result]) -> C:
    attacker = attack.attacker
    loosed = sum(result.was_loosed for result in results)
    snapped = sum(result.mishap == "arrow" for result in results)
    for _, stock in _stocks(attack):
        if stock and not stock.uncounted:
            spent = min(loosed, stock.quantity)
            to_find = max(0, spent - snapped) if attack.arm.can_be_found else 0
            attacker = with_item(
                attacker, replace(stock, quantity=stock.quantity - spent, shot=stock.shot + to_find)
            )
    return attacker


def attack_lines(planner: Planner[C], character: C) -> list[tuple[str, str]]:
    """Each weapon that is really held, with its chance, damage and ammunition."""
    arms = planner.arms(character)
    lines = []
    for arm in [each for each in arms if each.item in character.items] or arms:
        batches = supplies(character, arm)
        is_counted = arm.ammunition and not any(batch.uncounted for batch in batches)
        lines.append(
            (
                arm.name,
                planner.describe_arm(character, arm)
                + (f"; {sum(batch.quantity for batch in batches)} left" if is_counted else ""),
            )
        )
    return lines
