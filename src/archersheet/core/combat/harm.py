"""Wounds, conditions and death, and the effects that bring them."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import GM, Owner
from archersheet.core.combat.actions import Hurt
from archersheet.core.combat.bodies import restat
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.events import (
    Blow,
    Did,
    Ended,
    Fell,
    Gained,
    Harmed,
    Healed,
    Landed,
    Left,
    Tested,
)
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter, Out, Stats
from archersheet.core.combat.volley import DefenceKind, Mishap
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import Condition, ConditionKind, joined
from archersheet.core.model.effects import (
    Effect,
    Facts,
    Harm,
    Heal,
    Inflict,
    Moment,
    Reminder,
    Source,
    Trigger,
)

# Wounds


def _set_wounds[C: Character](fight: Fight[C], who: Fighter[C], wounds: int) -> None:
    stats, before = who.stats, who.wounds
    who.wounds = wounds
    if (stats.full - wounds) // stats.level_size != (stats.full - before) // stats.level_size:
        restat(fight.combat, who)


def _wound[C: Character](fight: Fight[C], who: Fighter[C], blow: Blow) -> None:
    lost = blow.damage if blow.damage < who.wounds else who.wounds
    who.lost += lost
    fight.harm_done += blow.damage
    if blow.kills:
        who.wounds -= lost
        who.dead = True
        fight.pending.append(partial(die, fight, who))
    elif blow.damage:
        _set_wounds(fight, who, who.wounds - lost)
        if "wounded" in who.stats.triggers and not who.dead:
            fight.pending.append(partial(set_off, fight, "wounded", who, who, who))


def land[C: Character](
    fight: Fight[C], who: Fighter[C], target: Fighter[C], roll: int, blow: Blow, defence: DefenceKind = ""
) -> None:
    before = target.wounds
    if target.known:
        _wound(fight, target, blow)
        if "hits" in who.stats.triggers:
            fight.pending.append(partial(set_off, fight, "hits", who, target, target))
        if blow.damage and "wounds" in who.stats.triggers:
            fight.pending.append(partial(set_off, fight, "wounds", who, target, target))
    if fight.watched:
        wounds = (before, target.wounds) if target.known else None
        fight.emit(Landed(target.id, roll, blow, wounds, "", defence, "animal" in target.stats.kinds))


def miss[C: Character](
    fight: Fight[C], target: Fighter[C], roll: int | None, mishap: Mishap = "", defence: DefenceKind = ""
) -> None:
    wounds = (target.wounds, target.wounds) if target.known else None
    fight.emit(Landed(target.id, roll, None, wounds, mishap, defence))


def hurt[C: Character](fight: Fight[C], who: Fighter[C], harm: Hurt) -> None:
    suffer(fight, who, harm.cause, fight.combat.blow(fight, who, harm))


def suffer[C: Character](fight: Fight[C], who: Fighter[C], cause: str, blow: Blow) -> None:
    _wound(fight, who, blow)
    fight.deeds += 1
    fight.emit(Harmed(who.id, cause, blow, who.wounds))


def die[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    who.dead = True
    fight.combat.at_death(fight, who)
    if who.dead:
        fight.emit(Fell(who.id))
        _gone(fight, who)


def take_out[C: Character](fight: Fight[C], who: Fighter[C], how: Out) -> None:
    who.out = how
    fight.emit(Left(who.id, how))
    _gone(fight, who)


def _gone[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    fight.leave(who)
    who.loosed = 0
    for each in fight.enemies[who.side]:
        if each.conditions:
            lift_causeless(fight, each)


# Conditions


def lift_causeless[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    for condition in who.conditions:
        cause = condition.cause
        if cause and not any(
            each.id == cause or cause in each.stats.kinds for each in fight.enemies[who.side]
        ):
            lift(fight, who, condition)


def next_id[C: Character](fight: Fight[C], who: Fighter[C]) -> str:
    """Not random, since an action is run again for each typed die and must come out the same."""
    taken, number = {each.id for each in who.conditions}, 1
    while (made := f"r{fight.round}-w{who.wounds}-{number}") in taken:
        number += 1
    return made


def afflict[C: Character](fight: Fight[C], who: Fighter[C], condition: Condition) -> None:
    if condition.bleed and "unliving" in who.stats.knacks:
        condition = replace(condition, bleed="")
    conditions, now = joined(who.conditions, condition)
    if conditions == who.conditions:
        return
    who.conditions = conditions
    restat(fight.combat, who)
    if condition.effects and "seen" in who.stats.triggers:
        fight.fearsome = [each for each in fight.fighters if "seen" in each.stats.triggers]
    if not who.stats.can_act:
        who.aim = who.loosed = 0
    fight.emit(Gained(who.id, now, now is not condition))


def lift[C: Character](fight: Fight[C], who: Fighter[C], condition: Condition) -> None:
    who.conditions = tuple([each for each in who.conditions if each.id != condition.id])
    restat(fight.combat, who)
    fight.emit(Ended(who.id, condition))


def inflict[C: Character](
    fight: Fight[C], who: Fighter[C], kind: str, rounds: int | None = None, cause: str = ""
) -> None:
    """One of the named conditions."""
    if record := fight.combat.conditions.get(kind):
        afflict(fight, who, record.condition(next_id(fight, who), rounds, cause))


def pass_round[C: Character](fight: Fight[C], who: Fighter[C]) -> None:
    """Bleeding is suffered, and what is timed runs down."""
    timed = [each for each in who.conditions if each.delay or each.rounds is not None]
    for each in who.conditions:
        if each.bleed and not each.delay and not who.dead:
            points = max(0, fight.dice.total(GM if each.secret else who, each.bleed, "for bleeding"))
            hurt(fight, who, Hurt(points, each.name, "", ignores_armour=True, ignores_toughness=True))
    for each in timed:
        fight.deeds += 1
        if not each.delay and (each.rounds or 0) <= 1:
            lift(fight, who, each)
            if each.fatal and not who.dead:
                who.dead = True
                fight.pending.append(partial(die, fight, who))
            continue
        later = (
            replace(each, delay=each.delay - 1)
            if each.delay
            else replace(each, rounds=(each.rounds or 0) - 1)
        )
        who.conditions = tuple([later if other is each else other for other in who.conditions])
        if each.delay == 1:
            restat(fight.combat, who)
    fight.settle()


# Effects


def take_test[C: Character](
    fight: Fight[C],
    who: Fighter[C],
    test_id: str,
    cause: str,
    threat: str = "",
    difficulty: str = "",
    *,
    routine: bool = False,
    modifier: int = 0,
) -> int:
    combat = fight.combat
    name = combat.test_name(test_id)
    margin = combat.roll_test(
        fight, who, score_for(fight, who, test_id, threat) + modifier, difficulty, f"for the {name} test"
    )
    fight.emit(Tested(who.id, name, cause, margin, routine))
    return margin


def score_for[C: Character](fight: Fight[C], who: Fighter[C], test_id: str, threat: str = "") -> int:
    known = who.stats.tests
    if (test_id, threat) not in known:
        known[test_id, threat] = fight.combat.test_score(who.stats, test_id, threat)
    return known[test_id, threat]


def chance_of[C: Character](
    fight: Fight[C], who: Fighter[C], test_id: str, threat: str = "", difficulty: str = ""
) -> float:
    return fight.combat.test_chance(score_for(fight, who, test_id, threat), difficulty)


def kind_for[C: Character](combat: Combat[C], stats: Stats[C], effect: Inflict) -> ConditionKind | None:
    """No effect routs those who will not flee."""
    kind = combat.conditions.get(effect.condition)
    return None if kind and kind.limit == "must-flee" and "flee" in stats.barred else kind


def rounds_of[C: Character](
    fight: Fight[C], owner: Owner, dice: str, purpose: str, times: int = 1
) -> int | None:
    return max(1, min(fight.dice.total(owner, dice, purpose) * times, HIGHEST_SCORE)) if dice else None


def apply[C: Character](
    fight: Fight[C],
    who: Fighter[C],
    effects: Iterable[Effect],
    name: str,
    cause: str = "",
    failed_by: int = 1,
    caster: Owner | None = None,
) -> None:
    """The effects that happen to someone, as against those that it has. A spell's dice are its caster's."""
    effects = list(effects)
    reached = [
        each.failed_by for each in effects if isinstance(each, Inflict) and each.failed_by <= failed_by
    ]
    for effect in effects:
        purpose, owner = f"for {name}" if caster else f"for an effect ({name})", caster or who
        if isinstance(effect, Inflict) and effect.failed_by in (0, max(reached, default=0)):
            if kind_for(fight.combat, who.stats, effect):
                inflict(
                    fight,
                    who,
                    effect.condition,
                    rounds_of(fight, owner, effect.rounds, purpose, effect.times),
                    cause,
                )
        elif isinstance(effect, Harm) and effect.insanity:
            points = max(0, fight.dice.total(owner, effect.dice, purpose))
            who.insanity += points
            fight.emit(Did(who.id, f"gains {counted(points, 'Insanity point')}", secret=not who.is_hero))
        elif isinstance(effect, Harm):
            _strike(fight, who, effect, name, caster or GM, purpose)
        elif isinstance(effect, Heal) and who.wounds < who.stats.full:
            points = max(0, min(fight.dice.total(owner, effect.dice, purpose), who.stats.full - who.wounds))
            _set_wounds(fight, who, who.wounds + points)
            fight.emit(Healed(who.id, name, points))


def _strike[C: Character](
    fight: Fight[C], who: Fighter[C], harm: Harm, name: str, owner: Owner, purpose: str
) -> None:
    for _ in range(fight.dice.total(owner, harm.hits, f"{purpose} (how many hits)")):
        if who.dead:
            return
        points = max(
            0, sum(fight.dice.total(owner, each, purpose) for each in harm.dice_against(who.stats.kinds))
        )
        if (
            harm.halved_by
            and who.stats.can_act
            and take_test(fight, who, harm.halved_by, name, "", harm.difficulty) >= 0
        ):
            points //= 2
        hurt(fight, who, Hurt(points, name, "", harm.ignores_armour, harm.ignores_toughness))


def fires[C: Character](fight: Fight[C], effect: Trigger | Reminder, other: Fighter[C]) -> bool:
    if isinstance(effect, Reminder):
        return True
    known, key = other.stats.sets_off, (effect.when, fight.light)
    if key not in known:
        known[key] = effect.when.fits(Facts(other=other.stats.kinds, light=fight.light))
    return known[key]


def fire[C: Character](
    fight: Fight[C], source: Source, effect: Trigger | Reminder, who: Fighter[C], cause: str = ""
) -> None:
    if isinstance(effect, Reminder):
        fight.emit(Did(who.id, f"and {source.name}, for the GM to apply: {effect.text}", secret=True))
        return
    if who.dead or who.out or fight.round % effect.every or f"immune-to-{effect.threat}" in who.stats.knacks:
        return
    kinds = {each.kind for each in who.conditions}
    if all(isinstance(each, Inflict) and each.condition in kinds for each in effect.then):
        return
    if effect.chance < 100 and fight.dice.roll(GM, 100, f"for {source.name} on {who.name}") > effect.chance:
        return
    margin = (
        take_test(
            fight, who, effect.test, source.name, effect.threat, effect.difficulty, modifier=effect.modifier
        )
        if effect.test
        else -1
    )
    if margin < 0:
        apply(fight, who, effect.then, source.name, cause, -margin)


def set_off[C: Character](
    fight: Fight[C], moment: Moment, bearer: Fighter[C], victim: Fighter[C], other: Fighter[C]
) -> None:
    for source, effect in bearer.stats.triggers.get(moment, ()):
        if fires(fight, effect, other):
            fire(fight, source, effect, victim)
