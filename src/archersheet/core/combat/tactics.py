"""How a fighter plays when no person does: never against an objection, and blind to the hidden."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from archersheet.core.base.records import FARTHEST, find
from archersheet.core.combat import attacking, harm, moving, referee, steering
from archersheet.core.combat.actions import Action, Flee, MakeAttack, Manoeuvre
from archersheet.core.combat.attack_terms import LYING_FLAT, count_for
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import SLACK, Answer, Fighter, Style
from archersheet.core.combat.plan_cache import Way, attack_on, footing_of, way_of
from archersheet.core.combat.spell_tactics import best_cast
from archersheet.core.combat.volley import Volley
from archersheet.core.model.character import Character

STYLES: dict[Style, str] = {
    "keep-away": "Shoot and keep away",
    "shoot-then-close": "Shoot, then close",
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
MOST_ATTACKERS = 4  # there is room for no more round one target
_OPENING_ROUNDS = 2  # of shooting, before closing
_WORTH_THE_ARROWS = 1.15  # how much better than a single shot a faster mode must be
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
        way = _missile_way(fight, who)
    if way is None:
        return None
    who.setup = way.setup
    return attack_on(fight, who, way, (target,) * way.most(footing_of(who)))


def style_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Style:
    """The one that is set, or else the one that suits its weapons and its side."""
    if who.tactic.style:
        return who.tactic.style
    shot, blow = _missile_way(fight, who), melee_way(fight, who)
    if shot is None or (blow and _chance(blow) > _chance(shot) + 0.15 and not who.is_hero):
        return "flee-when-hurt" if "animal" in who.stats.kinds and not who.is_hero else "charge"
    is_an_archer = not (blow and blow.arm.hands) or (who.is_hero and _chance(shot) >= _chance(blow))
    return "keep-away" if is_an_archer else "shoot-then-close"


def _chance[C: Character](way: Way[C]) -> float:
    return way.sample.arrows[0].chance or 0.0


def own[C: Character](fight: Fight[C], who: Fighter[C]) -> Action[C] | None:
    if who.loosed:
        return _second_shot(fight, who)
    if fight.left[who.side] * 2 <= fight.sizes[who.side] and has_morale(who):
        _test_morale(fight, who)
    if who.switches and LYING_FLAT in who.switches and not referee.objections(fight, who, _STAND):
        return _STAND
    runs = who.stats.must_flee or (who.is_hurt and style_of(fight, who) == "flee-when-hurt")
    if runs and not referee.objections(fight, who, _FLEE):
        return _FLEE
    if "attack" in who.stats.barred:
        return None
    if who.body.affairs.spells and (cast := best_cast(fight, who)) and cast[1] > _worth_of_arms(fight, who):
        return cast[0]
    close = who.near
    if len(close) == 1 and not close[0].hidden:
        return _strike(fight, who, close[0])
    if close and (close := [each for each in close if not each.hidden]):
        return _strike(fight, who, min(close, key=_most_worth_striking))
    target = fight.nearest(who)
    if target is None:
        return _seek(fight, who) if fight.ground.hides else None
    style = style_of(fight, who)
    if style != "charge" and (way := _missile_way(fight, who)) and _would_shoot(fight, who, target, style):
        return _shoot(fight, who, way, target, style)
    if style == "hold":
        return None
    if quarry := quarry_of(fight, who) if fight.ground.hinders else target:
        return _close(fight, who, quarry)
    way = _missile_way(fight, who)  # there is no way to anyone
    return _shoot(fight, who, way, target, "hold") if way else None


def _worth_of_arms[C: Character](fight: Fight[C], who: Fighter[C]) -> float:
    """In a round, from where it stands."""
    target, way = fight.nearest(who), melee_way(fight, who) if who.near else _missile_way(fight, who)
    if not (target and way):
        return 0.0
    volley = way.sample if way.melee else way.at(fight.gap(who, target))
    return _worth(volley, target.stats.soak) * fight.combat.round_time(who.stats) / volley.time


def quarry_of[C: Character](fight: Fight[C], who: Fighter[C]) -> Fighter[C] | None:
    """The enemy that it can reach soonest."""
    return steering.soonest_reached(fight, who, [each for each in fight.enemies[who.side] if not each.hidden])


def _seek[C: Character](fight: Fight[C], who: Fighter[C]) -> Action[C] | None:
    """With no enemy in sight. An archer goes only until it has a shot."""
    style = style_of(fight, who)
    if style == "hold" or who.moved or not (quarry := quarry_of(fight, who)):
        return None
    if style != "charge" and _missile_way(fight, who) and _would_shoot(fight, who, quarry, style):
        return _allowed(fight, who, steering.into_sight(fight, who, quarry, moving.reach_left(fight, who)))
    return _close(fight, who, quarry)


def _most_worth_striking[C: Character](enemy: Fighter[C]) -> tuple[bool, int]:
    return not enemy.stats.can_act, enemy.wounds


def has_morale[C: Character](who: Fighter[C]) -> bool:
    return not who.is_hero if who.tactic.morale is None else who.tactic.morale


def _test_morale[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """When half the side is down, and again in each round that it has lost another."""
    side = who.side
    down = fight.sizes[side] - fight.left[side]
    last_round, last_down = fight.morale.get(side, (0, 0))
    if down <= last_down or fight.round == last_round:
        return
    fight.morale[side], test = (fight.round, down), fight.combat.morale_test
    friends = [each for each in fight.fighters if each.side == side and each.standing]
    shaky = [
        each
        for each in friends
        if has_morale(each)
        and "immune-to-fear" not in each.stats.knacks
        and "flee" not in each.stats.barred
        and not each.stats.must_flee
    ]
    leader = max(friends, key=lambda each: each.stats.can_act and harm.score_for(fight, each, test))
    if shaky and harm.take_test(fight, leader, test, "morale") < 0:
        for each in shaky:
            harm.inflict(fight, each, "must-flee")


def melee_way[C: Character](fight: Fight[C], who: Fighter[C]) -> Way[C] | None:
    """What is in hand if that will do, so as not to lose time drawing."""
    stats, key = who.stats, ("melee", who.held, who.setup)
    if key not in stats.choices:
        arms = [
            arm
            for arm in stats.arms
            if arm.melee and not arm.item.broken and not (arm.hands == 2 and "two-hands" in stats.barred)
        ]
        arm = next((each for each in arms if each.item.id == who.held), None) or find(arms, who.setup.weapon)
        ways = [
            way_of(
                fight.combat, stats, replace(who.setup, weapon=each.id, mode="melee", fewer=False, courage=())
            )
            for each in ([arm] if arm else arms)
        ]
        stats.choices[key] = max(ways, key=lambda way: _worth(way.sample, 0), default=None)
    return stats.choices[key]


def _missile_way[C: Character](fight: Fight[C], who: Fighter[C]) -> Way[C] | None:
    """Single shots with the weapon that is set, or else with the first that it can shoot."""
    stats, key = who.stats, ("missile", who.setup)
    if key not in stats.choices:
        stats.choices[key] = None
        for arm in sorted(
            (arm for arm in stats.arms if not arm.melee), key=lambda arm: arm.id != who.setup.weapon
        ):
            setup = replace(who.setup, weapon=arm.id, mode="single", fewer=False, courage=(), ammunition="")
            way = way_of(fight.combat, stats, setup)
            is_usable = not (
                way.sample.objections or arm.item.broken or (arm.hands == 2 and "two-hands" in stats.barred)
            )
            if (
                is_usable
                and way.sample.arrows[0].damage_dice
                and all(item and item.quantity for _, item in way.stocks)
            ):
                stats.choices[key] = way
                break
    return stats.choices[key]


def _worth(volley: Volley, soak: int) -> float:
    """A rough guide to the wounds that they do; the exact ranking is far too slow for a forecast."""
    return sum((arrow.chance or 0) * max(0.2, volley.mean_damage(arrow) - soak) for arrow in volley.arrows)


def _would_shoot[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C], style: Style) -> bool:
    if style != "shoot-then-close":
        return True
    is_opening = fight.round < max(1, who.arrives) + _OPENING_ROUNDS
    is_armed_to_shoot = not who.held or not (arm := who.in_hand) or not arm.melee
    return is_armed_to_shoot and (is_opening or fight.gap(who, target) > who.stats.paces[-1].yards)


def _best_mode[C: Character](fight: Fight[C], who: Fighter[C], single: Way[C], target: Fighter[C]) -> Way[C]:
    stats, yards = who.stats, math.ceil(fight.gap(who, target))
    key = single, target.stats.soak, yards
    best = stats.choices.get(key)
    if best is None:
        best, most = single, 0.0
        for mode in fight.combat.planner.modes(stats.body, single.arm, None):
            for count in () if mode.objection else (2, 3) if mode.least > 1 else (0,):
                way = way_of(fight.combat, stats, replace(single.setup, mode=mode.id), min(count, mode.most))
                volley = way.at(yards)
                worth = (
                    _worth(volley, target.stats.soak)
                    / volley.time
                    * (_WORTH_THE_ARROWS if way is single else 1)
                )
                if worth > most and not volley.objections:
                    best, most = way, worth
        stats.choices[key] = best
    return best


def shooting_way[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Way[C] | None:
    """The weapon and mode that it would shoot at this target with."""
    single = _missile_way(fight, who)
    return single and _best_mode(fight, who, single, target)


def _shoot[C: Character](
    fight: Fight[C], who: Fighter[C], single: Way[C], target: Fighter[C], style: Style
) -> Action[C] | None:
    gap, step = fight.gap(who, target), who.stats.paces[0]
    is_threatened = gap <= fight.reach + target.stats.charge_yards[1] + step.yards
    if style == "keep-away" and is_threatened and not (step.cost or who.moved) and fight.uses_map:
        away = who.place + moving.heading(target.place, who.place) * step.yards
        back = steering.move_to(fight, who, away, step.yards + SLACK)
        keeps_shot = who.pace_for(back.yards) is step and not (back.route and back.route.climbs)
        if (
            keeps_shot
            and not referee.objections(fight, who, back)
            and fight.ground.sees(back.to, target.place)
        ):
            return back
    best = _best_mode(fight, who, single, target)
    for way in (best,) if best is single else (best, single):
        if attack := _attack(fight, who, way, target):
            who.setup = way.setup
            return attack
    who.setup = single.setup  # so that the turn's end draws or loads it
    if style == "hold" or single.edge(gap) < FARTHEST or count_for(who.loading, single.arm.id):
        return None
    return _allowed(
        fight, who, steering.approach(fight, who, target, min(gap / 2, moving.reach_left(fight, who)))
    )


def _strike[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Action[C] | None:
    way = melee_way(fight, who)
    if way is None:
        return None
    who.setup = way.setup
    return _attack(fight, who, way, target)


def _close[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> Action[C] | None:
    way = melee_way(fight, who)
    if way is None or who.moved:
        return None
    if len(target.near) >= MOST_ATTACKERS:
        open_to_attack = [
            each for each in fight.enemies[who.side] if len(each.near) < MOST_ATTACKERS and not each.hidden
        ]
        if not (other := steering.soonest_reached(fight, who, open_to_attack)):
            return None
        target = other
    who.setup = way.setup
    return _allowed(fight, who, steering.approach(fight, who, target, moving.reach_left(fight, who)))


def _allowed[C: Character](fight: Fight[C], who: Fighter[C], action: Action[C]) -> Action[C] | None:
    return None if referee.objections(fight, who, action) else action
