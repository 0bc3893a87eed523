"""How a fighter plays when no person does: never against an objection, and blind to the hidden."""

from collections.abc import Callable
from copy import copy

from archersheet.core.combat import attacking, footwork, morale, referee, sizing_up
from archersheet.core.combat.actions import Action, Cast, Flee, MakeAttack, Manoeuvre, TakeAim
from archersheet.core.combat.attack_terms import LYING_FLAT, count_for
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import BYSTANDERS, Answer, Fighter, Might, Style
from archersheet.core.combat.plan_cache import Way, attack_on, footing_of, way_of
from archersheet.core.combat.spell_tactics import best_cast, has_battle_magic
from archersheet.core.combat.weapon_choice import (
    NO_WOUNDS,
    best_mode,
    can_wound,
    melee_way,
    might,
    missile_way,
    whole,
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
_FUTILE = 4  # how many times as much its blows must do, for an archer to give up shooting
_INTO_MELEE = 3  # the same, once its target is in a melee that it could join
_POOR_CHANCE = 0.15
_USUAL_YARDS = 12
_CLEARLY = 1.5  # times as good
_FLEE, _STAND, _PICK_UP = Flee(), Manoeuvre("stand"), Manoeuvre("pick-up")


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
    """The one that is set, or else the one that suits its weapons against its own like."""
    if who.tactic.style:
        return who.tactic.style
    stats = whole(fight, who)
    shots, blows = might(fight.combat, stats, stats, _USUAL_YARDS)
    if not shots:
        return "flee-when-hurt" if "animal" in stats.kinds and not who.is_steadfast else "guard"
    if shots > blows + NO_WOUNDS or who.body.affairs.spells:
        return "keep-away"
    return "shoot-then-close" if shots * _FUTILE > blows else "guard"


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
    if who.conditions and _wants_its_weapon(fight, who):
        return _PICK_UP
    target = sizing_up.target_of(fight, who)
    if who.body.affairs.spells and (action := _magic(fight, who, target)):
        return action
    if target is None:
        return _with_no_target(fight, who)
    if fight.ground.hides and not (who.is_hero or who.aim):
        who.turn_on(target.id)  # so that it keeps up the chase out of sight
    return _strike(fight, who, target) if target in who.near else _from_afar(fight, who, target)


def _wants_its_weapon[C: Character](fight: Fight[C], who: Fighter[C]) -> bool:
    """One that it has dropped, unless it has another for the enemy at hand."""
    return (
        any(each.drops for each in who.conditions)
        and not (who.near and any(arm.melee and arm.hands for arm in who.stats.arms))
        and not referee.objections(fight, who, _PICK_UP)
    )


def _with_no_target[C: Character](fight: Fight[C], who: Fighter[C]) -> Action[C] | None:
    """It looks for one, or withdraws from enemies that it has found its whole side cannot harm."""
    is_caster = has_battle_magic(fight, who)
    if not (is_caster or sizing_up.worth_attacking(fight, who)):
        enemies = sizing_up.known_enemies(fight, who)
        is_beaten = any(can_wound(fight, each, who) for each in enemies) and not any(
            sizing_up.can_harm(fight, who.side, each) for each in enemies
        )
        withdraws = is_beaten and fight.round > _OPENING_ROUNDS and who.stats.allowance
        return _FLEE if withdraws and not referee.objections(fight, who, _FLEE) else None
    style = style_of(fight, who)
    if style == "hold" or who.moved or not sizing_up.is_roused(fight, who):
        return None
    if not (quarry := sizing_up.quarry_of(fight, who)):
        return None
    if fight.sees(who, quarry):
        return _advance(fight, who, quarry, style, fight.gap(who, quarry))
    if is_caster or (
        style in ("keep-away", "shoot-then-close") and missile_way(fight, who) and _can_loose(who)
    ):
        return footwork.into_sight(fight, who, quarry)
    waits = style != "charge" and sizing_up.stands_off(fight, who, quarry, fight.gap(who, quarry))
    fight.deeds += waits
    return None if waits else footwork.close(fight, who, quarry)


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
            return footwork.step_back(fight, who, target, fight.gap(who, target)) or action
    return action


def _strike[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Action[C] | None:
    way = melee_way(fight, who)
    if way is None:
        return None
    who.setup = way.setup
    return _attack(fight, who, way, target)


def _from_afar[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Action[C] | None:
    style, gap = style_of(fight, who), fight.gap(who, target)
    is_armed = style in ("keep-away", "hold") or (style != "charge" and _can_loose(who))
    single = missile_way(fight, who) if is_armed and not (who.near and who.is_engaged) else None
    if single and target.near and (clear := sizing_up.clear_shot(fight, who, target)):
        target, gap = clear, fight.gap(who, clear)
    if single and (style == "hold" or _prefers_to_shoot(fight, who, single, target, style, gap)):
        return _shoot(fight, who, single, target, style, gap)
    if style == "hold":
        return None
    if style != "charge" and sizing_up.stands_off(fight, who, target, gap):
        fight.deeds += 1  # its patience runs down, so this is no standstill
        return _shoot(fight, who, single, target, style, gap) if single else None
    if fight.ground.hinders and not (
        target.stats.can_act and fight.walking(who).is_clear(who.place, target.place)
    ):
        if quarry := sizing_up.quarry_of(fight, who):
            return _advance(fight, who, quarry, style, fight.gap(who, quarry))
        single = missile_way(fight, who)  # there is no way to anyone
        return _shoot(fight, who, single, target, "hold", gap) if single else None
    return _advance(fight, who, target, style, gap)


def _advance[C: Character](
    fight: Fight[C], who: Fighter[C], target: Fighter[C], style: Style, gap: float
) -> Action[C] | None:
    """Casters and archers want only a better range, and let the enemy do the walking if it will."""
    if style != "charge" and (style == "keep-away" or who.body.affairs.spells):
        now, nearer = (
            might(fight.combat, who.stats, target.stats, each, who.setup.switches) for each in (gap, 0)
        )
        wants_range = has_battle_magic(fight, who) or (_is_futile(now) and not _is_futile(nearer))
        if wants_range and not footwork.can_charge(fight, who, gap / 2):
            fight.deeds += (waits := sizing_up.may_come(fight, target))
            return None if waits else footwork.halfway(fight, who, target)
    return footwork.close(fight, who, target) if can_wound(fight, who, target) else None


def _can_loose[C: Character](who: Fighter[C]) -> bool:
    """Without changing weapons."""
    return not who.held or not (arm := who.in_hand) or not arm.melee


def _is_futile(arms: Might) -> bool:
    return arms.shots * _FUTILE < arms.blows or arms.shots < NO_WOUNDS


def _prefers_to_shoot[C: Character](
    fight: Fight[C], who: Fighter[C], single: Way[C], target: Fighter[C], style: Style, gap: float
) -> bool:
    """For its own part, whatever its side would gain by standing off."""
    arms = might(fight.combat, who.stats, target.stats, gap, who.setup.switches, in_melee=bool(target.near))
    if fight.round > sizing_up.PATIENCE and arms.blows > NO_WOUNDS:  # cover or darkness may spoil every shot
        chance = attack_on(fight, who, single, (target,)).plan.volley.arrows[0].chance
        if (chance or 0) <= _POOR_CHANCE:
            return False
    if style == "keep-away" and (who.tactic.style or who.body.affairs.spells):
        return not _is_futile(arms)
    if not who.tactic.style and target.near:
        return arms.shots * (_INTO_MELEE if _can_loose(who) else 1 / _CLEARLY) > arms.blows
    if not (who.tactic.style or _is_futile(arms)):
        # Closing costs a round or two, and pays only against one who is clearly better off at a distance.
        theirs = might(fight.combat, target.stats, who.stats, gap)
        if arms.shots * theirs.blows * _CLEARLY >= arms.blows * theirs.shots:
            return True
    if single.sample.time > fight.combat.round_time(who.stats):  # it is fired if loaded, and not loaded again
        return arms.shots > NO_WOUNDS and not count_for(who.loading, single.arm.id)
    return style != "guard" and fight.round < max(1, who.arrives) + _OPENING_ROUNDS and not _is_futile(arms)


def _shoot[C: Character](
    fight: Fight[C], who: Fighter[C], single: Way[C], target: Fighter[C], style: Style, gap: float
) -> Action[C] | None:
    if style == "keep-away" and (back := footwork.step_back(fight, who, target, gap)):
        return back
    if fight.ground.shelters and style != "hold" and (move := footwork.to_shelter(fight, who, target)):
        return move
    best = best_mode(fight.combat, single, target.stats.soak, gap)
    for way in (best,) if best is single else (best, single):
        if attack := _attack(fight, who, way, target):
            who.setup = way.setup
            return attack if attack.plan.repays_aim is False else _aim(fight, who, attack) or attack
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
