"""From the attack panel's settings to a volley, with the checks that both games share."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find
from archersheet.core.combat.attack_terms import Arm, Attack, Footing, Mode, Target, supplies
from archersheet.core.combat.fighter import barred
from archersheet.core.combat.planner import Planner
from archersheet.core.combat.rolling import Rollable
from archersheet.core.model.character import Character, Item, Setup


def chosen_arm[C: Character](planner: Planner[C], attacker: C, setup: Setup) -> Arm:
    arms = planner.arms(attacker)
    if not arms:
        raise Refusal(f"{attacker.title} carries no weapon. Add one under Gear.")
    return find(arms, setup.weapon) or arms[0]


def chosen_mode(modes: Sequence[Mode], setup: Setup) -> Mode:
    return find(modes, setup.mode) or modes[0]


def settle[C: Character](
    planner: Planner[C], attacker: C, setup: Setup, targets: Sequence[Target[C]], readiness: Footing | None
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


def planned[C: Character](planner: Planner[C], attack: Attack[C]) -> Rollable[C]:
    """With every objection but those that wounds and spent ammunition can bring."""
    attacker, arm, footing = attack.attacker, attack.arm, attack.readiness
    volley, found = planner.plan(attack), []
    if attacker.conditions or attacker.creature_traits:
        bars = barred(attacker, planner.sources(attacker))
        found += [bars[deed] for deed in ("attack", "two-hands")[: 1 + (arm.hands == 2)] if deed in bars]
    if footing and footing.surprised:
        found.append(f"{attacker.title} is surprised.")
    if footing and footing.engaged and not arm.melee:
        found.append(f"{attacker.title} is engaged in melee, and cannot shoot. Press W for a melee weapon.")
    if arm.item.broken:
        part = "The string is broken" if arm.item.broken == "string" else "The weapon is broken"
        found.append(f"{part}. Replace or mend it under Gear.")
    volley.objections[:0] = found
    return volley


def prepare[C: Character](planner: Planner[C], attack: Attack[C], already_loosed: int = 0) -> Rollable[C]:
    if not attack.targets:
        raise Refusal("There is no target yet.")
    volley = planned(planner, attack)
    if already_loosed:
        volley = volley.only(volley.arrows[already_loosed:])
    if attack.attacker.dead:
        volley.objections.insert(0, is_dead(attack.attacker))
    for ref, stock in stocks(attack):
        if not (stock and stock.uncounted) and (left := stock.quantity if stock else 0) < len(volley.arrows):
            volley.objections.append(short_of(ref, stock, len(volley.arrows), left))
    bodies = (attack.targets[index].body for index in dict.fromkeys(arrow.target for arrow in volley.arrows))
    volley.objections.extend(is_dead(body, "already ") for body in bodies if body.dead)
    return volley


def is_dead(body: Character, already: str = "") -> str:
    return f"{body.title} is {already}dead."


def short_of(ref: str, stock: Item | None, wanted: int, left: int) -> str:
    name = stock.name if stock else ref.replace("-", " ")
    return f"Not enough ammunition ({name.lower()}): {wanted} needed, {left} left."


def stocks[C: Character](attack: Attack[C]) -> list[tuple[str, Item | None]]:
    arm = attack.arm
    found = [(arm.ammunition, attack.supply)] if arm.ammunition else []
    if arm.propellant:
        charges = (item for item in attack.attacker.at_hand if item.ref == arm.propellant)
        found.append((arm.propellant, max(charges, key=lambda item: item.quantity, default=None)))
    return found


def plain_attack[C: Character](planner: Planner[C], character: C, arm: Arm) -> Rollable[C]:
    """One ordinary attack from close by, so that a sheet shows the very chance that a roll would have."""
    nobody = Target(type(character)(id="", name=""), 0.0, known=False)
    setup = Setup(arm.id, mode=planner.modes(character, arm, None)[0].id)
    return planner.plan(Attack(character, arm, setup, [nobody], (0,), None, None))


def attack_lines[C: Character](planner: Planner[C], character: C) -> list[tuple[str, str]]:
    """Each weapon that is really held, with its chance, damage and ammunition."""
    arms = planner.arms(character)
    lines = []
    for arm in [each for each in arms if each.item in character.items] or arms:
        batches = supplies(character, arm)
        is_counted = arm.ammunition and not any(batch.uncounted for batch in batches)
        lines.append(
            (
                arm.name,
                planner.describe_arm(character, arm).text
                + (f"; {sum(batch.quantity for batch in batches)} left" if is_counted else ""),
            )
        )
    return lines
