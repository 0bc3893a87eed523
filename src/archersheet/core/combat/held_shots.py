"""Our ruling: one shot may be held, until the next turn, for the first enemy who comes into sight."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import in_yards, percent
from archersheet.core.chance.dice import Alternative, Choice
from archersheet.core.combat import attacking, bodies, volley_setup
from archersheet.core.combat.attack_terms import Footing, with_count_for
from archersheet.core.combat.events import Arrived, Did
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.combat.plan_cache import Way, attack_on, footing_of, way_of
from archersheet.core.combat.rolling import Rollable
from archersheet.core.model.character import Character


def _way[C: Character](fight: Fight[C], who: Fighter[C]) -> Way[C]:
    return way_of(fight.combat, who.stats, replace(who.setup, mode="single", fewer=True, courage=()), 1)


def _readied[C: Character](fight: Fight[C], who: Fighter[C]) -> Rollable[C]:
    attack = _way(fight, who).attack._replace(readiness=Footing._make(footing_of(who)))
    return volley_setup.planned(fight.combat.planner, attack)


def objection[C: Character](fight: Fight[C], who: Fighter[C]) -> str:
    if who.chosen_arm.melee:
        raise Refusal(f"{who.name} must choose a missile weapon first. Press W.")
    if who.holds_shot or who.loosed:
        return f"{who.name} has a shot waiting already."
    for ref, stock in _way(fight, who).stocks:
        if not (stock and attacking.stock_left(who, stock.id)):
            return volley_setup.short_of(ref, stock, 1, 0)
    volley = _readied(fight, who)
    return " ".join(volley.objections) or f"{who.name} has no time left for a shot." * volley.is_rushed


def hold[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """It takes the shot's time now, and leaves the weapon loaded."""
    arm, loading, fired = who.chosen_arm, who.loading, who.fired
    _readied(fight, who).pay(who, 1)
    who.loading, who.fired, who.holds_shot = with_count_for(loading, arm.id, 0), fired, True
    if arm.hands:
        bodies.hold(fight.combat, who, arm.item.id)
    fight.emit(Did(who.id, "holds a shot for the first enemy to come into sight"))


def appear[C: Character](fight: Fight[C], target: Fighter[C], watchers: Sequence[Fighter[C]] = ()) -> None:
    """To these, or else to all its enemies. The time was paid for when the shot was held."""
    for who in [each for each in watchers or fight.enemies[target.side] if each.holds_shot]:
        spent = who.acted, who.actions, who.move_cost
        who.acted, who.actions, who.move_cost = False, 0, 0
        _offer(fight, who, target)
        who.acted, who.actions, who.move_cost = spent


def _offer[C: Character](fight: Fight[C], who: Fighter[C], target: Fighter[C]) -> None:
    attack = attack_on(fight, who, _way(fight, who), (target,))
    if target.hidden or attack.plan.way.melee or attacking.objections(fight, who, attack):
        return
    fight.emit(Arrived(target.id, who.id, target.place))
    if who.asked and who.is_hero:
        shoot = f"Shoot: {percent(attack.plan.volley.arrows[0].chance or 0)} to hit"
        answers = Alternative(shoot, rolls=True), Alternative("Go on waiting")
        prompt = f"{target.name} comes into {who.name}'s sight, {in_yards(fight.gap(who, target))} away."
        if fight.dice.choose(Choice(who, prompt, answers, 0, insists=True, public="loose the held shot?")):
            return
    who.holds_shot = False
    attacking.perform(fight, who, attack)
