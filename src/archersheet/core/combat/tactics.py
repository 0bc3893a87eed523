"""How a fighter plays when no person does: never against an objection, and blind to the hidden."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from math import inf

from archersheet.core.combat import attacking, footwork, morale, referee, steering
from archersheet.core.combat.actions import Action, Cast, Flee, MakeAttack, Manoeuvre, TakeAim
from archersheet.core.combat.attack_terms import LYING_FLAT, count_for
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import BYSTANDERS, Answer, Fighter, Might, Stats, Style
from archersheet.core.combat.plan_cache import Way, attack_on, footing_of, way_of
from archersheet.core.combat.spell_tactics import best_cast, has_battle_magic
from archersheet.core.combat.weapon_choice import (
    NO_WOUNDS,
    best_mode,
    best_wounds,
    melee_way,
    might,
    missile_way,
)
from archersheet.core.model.character import Character

STYLES: dict[Style, str] = {
    "keep-away": "Shoot and keep away",
    "shoot-then-close": "Shoot, then close",
    "guard": "Wait by the archers, or charge",
    "charge": "Charge",
    "hold": "Hold ground",
    "flee-when-hurt": "Fight, and flee when hurt",
}
ANSWERS: dict[Answer, str] = {
    "hurt": "Dodge, and parry when badly hurt",
    "always": "Dodge or parry whenever it can",
    "dodge": "Only dodge",
    "never": "Take every blow",
}
type Chooser[C: Character] = Callable[[Fight[C], Fighter[C]], Action[C] | None]
_MOST_ACTIONS = 12
_OPENING_ROUNDS = 2  # of shooting, before closing
_PATIENCE = 20  # rounds, after which no one waits for a better chance
_FUTILE = 4  # how many times as much its blows must do, for an archer to give up shooting
_POOR_CHANCE = 0.15
_CLEAR_LEAD = 1.1  # so that two sides that are alike do not both wait
_SOON = 4  # rounds
_EARSHOT = 20  # yards
_FLEE, _STAND = Flee(), Manoeuvre("stand")


def play_turn[C: Character](fight: Fight[C], who: Fighter[C], choose: Chooser[C]) -> None:
    has_time = fight.combat.has_time
    for _ in range(_MOST_ACTIONS):
        action = choose(fight, who)
        if action is None:
            return
        referee.perform(fight, who, action)
        if not (has_time(who) and who.standing):
            return


def _attack[C: Character](
    fight: Fight[C], who: Fighter[C], way: Way[C], target: Fighter[C]
) -> MakeAttack[C] | None:
    count = way.most(footing_of(who)) if way.melee and way.count > 1 else way.count
    attack = attack_on(fight, who, way, (target,) * count)
    return None if attack.plan.volley.is_rushed or attacking.objections(fight, who, attack) else attack


def _second_shot[C: Character](fight: Fight[C], who: Fighter[C]) -> MakeAttack[C] | None:
    """As it was declared, or else turned on the nearest enemy."""
    declared = [fight.by_id.get(each) for each in who.targets]
    nearest = fight.nearest(who)
    if nearest is None or not fight.order[fight.turn][2]:
        return None
    targets = tuple(
        [each if each and (each.standing or n < who.loosed) else nearest for n, each in enumerate(declared)]
    )
    attack = attack_on(fight, who, way_of(fight.combat, who.stats, who.setup, len(targets)), targets)
    return None if attacking.objections(fight, who, attack) else attack


def way_as_set[C: Character](fight: Fight[C], who: Fighter[C]) -> Way[C]:
    is_counted = who.setup.fewer or who.setup.mode == "spread"
    return way_of(fight.combat, who.stats, who.setup, len(who.targets) if is_counted else 0)


def as_set[C: Character](fight: Fight[C], who: Fighter[C]) -> Action[C] | None:
    """The nearest enemy, with the weapon and mode that are set, and nothing else."""
    if who.loosed:
        return _second_shot(fight, who)
    way = who.way
    if way is None:
        way = who.way = way_as_set(fight, who)
    if way.melee and not who.near and fight.uses_map:
        return None
    target = fight.nearest(who) or min(
        fight.enemies[who.side], key=lambda each: fight.gap(who, each), default=None
    )
    return None if target is None else _attack(fight, who, way, target)


def attack_now[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> MakeAttack[C] | None:
    """A blow if anyone is in reach, and otherwise a shot, in the mode that is set. It may be objected to."""
    if who.loosed:
        return _second_shot(fight, who)
    way: Way[C] | None = way_as_set(fight, who)
    if close := [each for each in who.near if each is target or not each.hidden]:
        way, target = melee_way(fight, who), target if target in close else close[0]
    elif way is None or way.melee:
        way = missile_way(fight, who)
    if way is None:
        return None
    who.setup = way.setup
    return attack_on(fight, who, way, (target,) * way.most(footing_of(who)))


def style_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Style:
    """The one that is set, or else the one that suits its weapons, on whichever side it is."""
    if who.tactic.style:
        return who.tactic.style
    shot = missile_way(fight, who)
    if shot is None:
        return "flee-when-hurt" if "animal" in who.stats.kinds and not who.is_steadfast else "guard"
    blow = melee_way(fight, who)
    if not (blow and blow.arm.hands) or who.body.affairs.spells:
        return "keep-away"
    lead = (shot.sample.arrows[0].chance or 0) - (blow.sample.arrows[0].chance or 0)
    return "keep-away" if lead > 0 else "shoot-then-close" if lead >= -_POOR_CHANCE else "guard"


def own[C: Character](fight: Fight[C], who: Fighter[C]) -> Action[C] | None:
    if who.loosed:
        return _second_shot(fight, who)
    if who.switches and LYING_FLAT in who.switches and not referee.objections(fight, who, _STAND):
        return _STAND
    side = who.side
    if side == BYSTANDERS:
        return None if who.tactic.style == "hold" else footwork.out_of_the_way(fight, who)
    if fight.left[side] != fight.weighed.get(side, fight.sizes[side]) and morale.has_morale(who):
        morale.weigh_losses(fight, side)
    runs = who.stats.must_flee or (who.is_hurt and style_of(fight, who) == "flee-when-hurt")
    if runs and not referee.objections(fight, who, _FLEE):
        return _FLEE
    if "attack" in who.stats.barred:
        return None
    target = _target(fight, who)
    if who.body.affairs.spells and (action := _magic(fight, who, target)):
        return action
    if target is None:
        return _with_no_target(fight, who)
    if fight.ground.hides and not who.is_hero:
        who.turn_on(target.id)  # so that it keeps up the chase out of sight
    return _strike(fight, who, target) if target in who.near else _from_afar(fight, who, target)


# Whom


def _can_wound[C: Character](fight: Fight[C], who: Fighter[C], enemy: Fighter[C]) -> bool:
    return best_wounds(fight, who, enemy) > NO_WOUNDS


def _worth_attacking[C: Character](fight: Fight[C], who: Fighter[C]) -> list[Fighter[C]]:
    return [each for each in fight.enemies[who.side] if not each.hidden and _can_wound(fight, who, each)]


def _target[C: Character](fight: Fight[C], who: Fighter[C]) -> Fighter[C] | None:
    """Of those in sight that it can wound: the best in reach, or else the nearest. The helpless come last."""
    close = who.near
    first = close[0] if len(close) == 1 else None if close else fight.nearest(who)
    if first and first.stats.can_act and not first.hidden and _can_wound(fight, who, first):
        return first
    able = [each for each in close if each.stats.can_act and not each.hidden]
    if able and _can_wound(fight, who, best := max(able, key=lambda each: _urgency(fight, who, each))):
        return best
    seen = [each for each in _worth_attacking(fight, who) if fight.sees(who, each)] if close or first else []
    target = min(seen, key=lambda each: (not each.stats.can_act, fight.gap(who, each)), default=None)
    if target and not (footwork.can_charge(fight, who, fight.gap(who, target)) or missile_way(fight, who)):
        # It can attack no one else this turn, and one who is only stunned will be up again.
        return next((each for each in close if each in seen and not _stays_down(each)), target)
    return target


def _stays_down[C: Character](who: Fighter[C]) -> bool:
    return any(each.limit == "helpless" and (each.rounds or inf) > _SOON for each in who.conditions)


def _urgency[C: Character](fight: Fight[C], who: Fighter[C], enemy: Fighter[C]) -> float:
    """How dangerous an enemy is, for the time that it would take to finish."""
    return best_wounds(fight, who, enemy) * (best_wounds(fight, enemy, who) + 0.1) / (enemy.wounds + 2)


def quarry_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Fighter[C] | None:
    """The enemy that it can reach soonest, in sight or not."""
    worthy = _worth_attacking(fight, who) or [each for each in fight.enemies[who.side] if not each.hidden]
    able = [each for each in worthy if each.stats.can_act]
    return steering.soonest_reached(fight, who, able) or steering.soonest_reached(fight, who, worthy)


def can_harm[C: Character](fight: Fight[C], side: str, enemy: Fighter[C]) -> bool:
    """Whether any of a side who are left might, by weapon or spell."""
    for each in fight.fighters:
        if each.side == side and not (each.dead or each.out or morale.is_down_for_good(each)):
            stats = morale.whole(fight, each) if "attack" in each.stats.barred else each.stats
            arms = might(fight.combat, stats, enemy.stats, 0, each.setup.switches)
            if max(arms) > NO_WOUNDS or has_battle_magic(fight, each):
                return True
    return False


def _with_no_target[C: Character](fight: Fight[C], who: Fighter[C]) -> Action[C] | None:
    """It looks for one, or withdraws from enemies that its whole side cannot harm."""
    if not _worth_attacking(fight, who):
        enemies = [each for each in fight.enemies[who.side] if not each.hidden]
        is_beaten = (
            fight.round > _OPENING_ROUNDS  # by when it has found that out
            and who.stats.allowance
            and any(_can_wound(fight, each, who) for each in enemies)
            and not any(can_harm(fight, who.side, each) for each in enemies)
        )
        if is_beaten or not has_battle_magic(fight, who):
            return _FLEE if is_beaten and not referee.objections(fight, who, _FLEE) else None
    style = style_of(fight, who)
    if style == "hold" or who.moved or not is_roused(fight, who) or not (quarry := quarry_of(fight, who)):
        return None
    shoots = (
        style in ("keep-away", "shoot-then-close") and missile_way(fight, who) and _is_ready_to_shoot(who)
    )
    if (shoots or has_battle_magic(fight, who)) and not fight.sees(who, quarry):
        return footwork.into_sight(fight, who, quarry)
    return None if _stands_off(fight, who, quarry) else footwork.close(fight, who, quarry)


def is_roused[C: Character](fight: Fight[C], who: Fighter[C]) -> bool:
    """Those whom the heroes will come to stay put until they see or hear something of the fight."""
    enemies = [each for each in fight.enemies[who.side] if not each.hidden]
    return bool(
        who.targets
        or not any(
            each.is_steadfast and each.tactic.style != "hold" and each.stats.can_act for each in enemies
        )
        or any(fight.gap(who, each) <= _EARSHOT for each in enemies)
        or any(each.targets and each.side == who.side and fight.sees(who, each) for each in fight.fighters)
    )


# How


def _magic[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C] | None) -> Action[C] | None:
    """A spell, if that is worth more than its weapons. It first steps back from a charge."""
    if not (found := best_cast(fight, who)):
        return None
    action, worth = found
    if target:
        arms = might(fight.combat, who.stats, target.stats, fight.gap(who, target), who.setup.switches)
        if worth <= (arms.blows if target in who.near else arms.shots):
            return None
        is_free = not who.near and who.tactic.style in ("", "keep-away")
        if is_free and isinstance(action, Cast) and not action.spell.is_by_touch:
            return footwork.step_back(fight, who, target) or action
    return action


def _strike[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Action[C] | None:
    way = melee_way(fight, who)
    if way is None:
        return None
    who.setup = way.setup
    return _attack(fight, who, way, target)


def _from_afar[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Action[C] | None:
    style, gap = style_of(fight, who), fight.gap(who, target)
    single = None if style == "charge" or (who.near and who.is_engaged) else missile_way(fight, who)
    if style == "hold" or (single and _prefers_to_shoot(fight, who, single, target, style)):
        return _shoot(fight, who, single, target, style) if single else None
    if who.moved and not single:
        return None
    if style != "charge" and _stands_off(fight, who, target):
        fight.deeds += 1  # its patience runs down, so this is no standstill
        is_armed = single and (style == "keep-away" or _is_ready_to_shoot(who))
        return _shoot(fight, who, single, target, style) if single and is_armed else None
    if style != "charge" and not footwork.can_charge(fight, who, gap / 2):
        nearer = might(fight.combat, who.stats, target.stats, 0, who.setup.switches)
        if (single and style == "keep-away" and not _is_futile(nearer)) or has_battle_magic(fight, who):
            return footwork.halfway(fight, who, target)
    if quarry := _quarry(fight, who, target):
        return footwork.close(fight, who, quarry)
    return _shoot(fight, who, single, target, "hold") if single else None  # there is no way to anyone


def _quarry[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Fighter[C] | None:
    is_plain = not fight.ground.hinders or (
        target.stats.can_act and fight.walking(who).is_clear(who.place, target.place)
    )
    return target if is_plain else quarry_of(fight, who)


def _is_ready_to_shoot[C: Character](who: Fighter[C]) -> bool:
    return not who.held or not (arm := who.in_hand) or not arm.melee


def _is_futile(arms: Might) -> bool:
    return arms.shots * _FUTILE < arms.blows or arms.shots < NO_WOUNDS


def _prefers_to_shoot[C: Character](
    fight: Fight[C], who: Fighter[C], single: Way[C], target: Fighter[C], style: Style
) -> bool:
    """For its own part, whatever its side would gain by standing off."""
    gap = fight.gap(who, target)
    arms = might(fight.combat, who.stats, target.stats, gap, who.setup.switches)
    if style == "keep-away":
        if fight.round > _PATIENCE and arms.blows > NO_WOUNDS:  # cover or darkness may spoil every shot
            return (attack_on(fight, who, single, (target,)).plan.volley.arrows[0].chance or 0) > _POOR_CHANCE
        return not _is_futile(arms)
    if arms.shots < NO_WOUNDS or not _is_ready_to_shoot(who):
        return False
    if single.sample.time > fight.combat.round_time(who.stats):  # it is fired if loaded, and not loaded again
        return not count_for(who.loading, single.arm.id)
    is_opening = style != "guard" and fight.round < max(1, who.arrives) + _OPENING_ROUNDS
    return is_opening and not _is_futile(arms)


def _strength[C: Character](
    fight: Fight[C], side: Iterable[Fighter[C]], against: Stats[C], gap: float
) -> Might:
    """A caster is taken to do as much from afar as in melee."""
    shots = blows = 0.0
    kinds = Counter([(each.stats, each.tactic.style == "charge") for each in side if not each.hidden])
    for (stats, charges), count in kinds.items():
        arms = might(fight.combat, stats, against, gap)
        blows += count * arms.blows
        shots += 0 if charges else count * (max(arms) if stats.body.affairs.spells else arms.shots)
    return Might(shots, blows)


def _stands_off[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> bool:
    """Whether its side does better at this distance than it would in melee, and none has begun."""
    enemies, gap = fight.enemies[who.side], fight.gap(who, target)
    if fight.round > _PATIENCE or who.tactic.style == "charge" or footwork.can_charge(fight, who, gap):
        return False
    if any(each.near and each.stats.can_act and not each.hidden for each in enemies):
        return False
    friends = [each for each in fight.enemies[target.side] if each.side == who.side]
    if fight.ground.hides and not any(fight.sees(each, target) for each in friends):
        return False
    ours = _strength(fight, friends, target.stats, gap)
    if ours.shots * _PATIENCE * 2 < target.wounds and target.movement == "stationary" and fight.round > 1:
        return False
    theirs = _strength(fight, enemies, who.stats, gap) if ours.shots > NO_WOUNDS else ours
    return ours.shots * theirs.blows > theirs.shots * ours.blows * _CLEAR_LEAD


def _shoot[C: Character](
    fight: Fight[C], who: Fighter[C], single: Way[C], target: Fighter[C], style: Style
) -> Action[C] | None:
    if style == "keep-away" and (back := footwork.step_back(fight, who, target)):
        return back
    if fight.ground.shelters and style != "hold" and (move := footwork.to_shelter(fight, who, target)):
        return move
    best = best_mode(fight.combat, single, target.stats.soak, fight.gap(who, target))
    for way in (best,) if best is single else (best, single):
        if attack := _attack(fight, who, way, target):
            who.setup = way.setup
            return _aim(fight, who, attack) or attack
    who.setup = single.setup  # so that the turn's end draws or loads it
    return None


def _aim[C: Character](fight: Fight[C], who: Fighter[C], attack: MakeAttack[C]) -> TakeAim[C] | None:
    """If the time adds more to the chance than it would by shooting, and no one is about to arrive."""
    plan, target = attack.plan, attack.targets[0]
    if plan.repays_aim is None:
        later = copy(who)
        later.turn_on(target.id)
        later.aim += 1
        now, then = (
            sum(arrow.chance or 0 for arrow in each.plan.volley.arrows)
            for each in (attack, attack_on(fight, later, plan.way, attack.targets))
        )
        plan.repays_aim = then - now > now / (plan.way.sample.time + plan.attack.setup.aim)
    if not plan.repays_aim:
        return None
    is_coming = not target.near and (target.movement != "stationary" or not missile_way(fight, target))
    is_hurried = is_coming and fight.gap(who, target) <= target.stats.paces[-1].yards
    return None if is_hurried or referee.objections(fight, who, TakeAim(target)) else TakeAim(target)
