"""Casting a spell: whom it catches, what stands in its way, and all that comes of it."""

from archersheet.core.base.wording import counted, in_yards
from archersheet.core.combat import attacking, harm
from archersheet.core.combat.actions import Cast
from archersheet.core.combat.attack_terms import CASTING_NOW
from archersheet.core.combat.bodies import restat
from archersheet.core.combat.casting_rules import Prospect
from archersheet.core.combat.events import Bespelled, Did
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character
from archersheet.core.model.magic import Spell


def immunity[C: Character](spell: Spell, target: Fighter[C]) -> str:
    """Why the spell is not for this one."""
    stats = target.stats
    if (
        (spell.only and stats.kinds.isdisjoint(spell.only))
        or (spell.never and not stats.kinds.isdisjoint(spell.never))
        or (spell.threat and f"immune-to-{spell.threat}" in stats.knacks)
    ):
        return f"{spell.name} does not work on {target.name}."
    if target.wounds < spell.least_wounds:
        return f"{spell.name} needs someone with {counted(spell.least_wounds, 'wound')} left."
    return ""


def caught[C: Character](
    fight: Fight[C], who: Fighter[C], spell: Spell, target: Fighter[C]
) -> tuple[Fighter[C], ...]:
    """The one aimed at, and then the nearest to it. What spreads from its caster spares the caster."""
    is_group = spell.targets == "group"
    yards = fight.combat.rules["group_yards"] if is_group else spell.radius
    if spell.targets == "one" or not (yards and fight.round):
        return (target,)
    others = [
        each
        for each in fight.fighters
        if each.standing
        and each is not target
        and (each.side == target.side or not is_group)
        and fight.gap(target, each) <= yards
        and (not spell.needs_sight or fight.sees(target, each))
        and not immunity(spell, each)
    ]
    others.sort(key=lambda each: fight.gap(target, each))
    return tuple(others) if spell.is_on_self and not is_group else (target, *others)


def caster_of[C: Character](fight: Fight[C], who: Fighter[C]) -> C:
    """Only a person spends Courage on the test."""
    combat, stats = fight.combat, who.stats
    key = who.drain, who.points if who.asked else 0
    if key not in stats.casters:
        stats.casters[key] = combat.with_points(combat.magic.drained(stats.body, key[0]), key[1], 0)
    return stats.casters[key]


def prospect[C: Character](fight: Fight[C], who: Fighter[C], cast: Cast[C]) -> Prospect:
    return fight.combat.magic.prospect(caster_of(fight, who), cast.spell.times(cast.missiles), cast.claimed)


def _must_touch[C: Character](fight: Fight[C], who: Fighter[C], spell: Spell, target: Fighter[C]) -> bool:
    is_wary = target.side != who.side and target.stats.can_act
    return bool(spell.is_by_touch and is_wary and fight.round and fight.combat.magic.touch_test)


def chances[C: Character](
    fight: Fight[C], who: Fighter[C], spell: Spell, target: Fighter[C]
) -> tuple[float, float]:
    """That the caster touches the target, and that it then fails to resist."""
    touch_test = fight.combat.magic.touch_test
    touches = harm.chance_of(fight, who, touch_test) if _must_touch(fight, who, spell, target) else 1.0
    if not spell.resisted_by or target is who:
        return touches, 1.0
    return touches, 1 - harm.chance_of(fight, target, spell.resisted_by, spell.threat, spell.difficulty)


def caster_objection[C: Character](fight: Fight[C], who: Fighter[C], spell: Spell) -> str:
    """To the time that it takes. A touch is made to be used in melee."""
    combat, allowance = fight.combat, who.stats.allowance
    if reason := who.stats.barred.get("attack") or combat.round_objection(who):
        return reason
    if who.actions and who.actions + (spell.actions or allowance) > allowance:
        return f"{who.name} has too few actions left this round."
    is_hindered = combat.magic.needs_calm and not spell.is_by_touch and who.near and who.is_engaged
    return f"{who.name} is engaged in melee, and cannot cast." if is_hindered else ""


def reach_objection[C: Character](fight: Fight[C], who: Fighter[C], spell: Spell, target: Fighter[C]) -> str:
    if spell.is_on_self or target is who:
        return ""
    reach = fight.reach if spell.is_by_touch else spell.yards
    if spell.needs_sight and (unseen := attacking.sight_objection(fight, who, target)):
        return unseen
    if reach and (gap := fight.gap(who, target)) > reach:
        needs = "needs a touch" if spell.is_by_touch else f"reaches {reach}"
        return f"{target.name} is {in_yards(gap)} away, and the spell {needs}."
    return ""


def objections[C: Character](fight: Fight[C], who: Fighter[C], cast: Cast[C]) -> list[str]:
    """Time and place count only once a fight has begun."""
    spell, found = cast.spell, [prospect(fight, who, cast).objection]
    if cast.missiles > 1 and cast.missiles > (level := fight.combat.magic.level(who.body)):
        found.append(f"{who.name} is of level {level}, and can send no more than that.")
    if fight.round:
        found.append(caster_objection(fight, who, spell))
    for target in cast.targets[:1]:
        found += [immunity(spell, target), reach_objection(fight, who, spell, target) if fight.round else ""]
    return list(filter(None, found))


def perform[C: Character](fight: Fight[C], who: Fighter[C], cast: Cast[C]) -> None:
    combat, magic, spell = fight.combat, fight.combat.magic, cast.spell
    before = caster_of(fight, who)
    after, worked, story = magic.cast(before, cast.spell.times(cast.missiles), fight.dice, cast.claimed)
    who.points -= combat.points(before) - combat.points(after)
    who.drain = magic.drain(after)
    if magic.drain_hinders:
        restat(combat, who)
    if fight.round:
        who.acted, who.aim = who.acted or not spell.actions, 0
        who.actions += spell.actions
        if magic.needs_calm and CASTING_NOW not in who.switches:
            who.switches += (CASTING_NOW,)
        fight.reveal(who)
    if fight.watched:
        fight.emit(Bespelled(who.id, spell, tuple(each.id for each in cast.targets), worked, story))
    for _ in range(cast.missiles * worked):
        struck = [each for each in cast.targets if not (each.dead or each.out)]
        if spell.strikes and len(struck) > 1:
            purpose = f"for how many are struck ({spell.name})"
            counts = [fight.dice.total(who, spell.strikes, purpose) for _ in range(magic.level(before))]
            del struck[max(1, sum(counts)) :]
        for target in struck:
            _take_hold(fight, who, spell, target)
            fight.settle()


def _take_hold[C: Character](fight: Fight[C], who: Fighter[C], spell: Spell, target: Fighter[C]) -> None:
    touch_test = fight.combat.magic.touch_test
    if _must_touch(fight, who, spell, target) and harm.take_test(fight, who, touch_test, spell.name) < 0:
        fight.emit(Did(who.id, "fails to touch", target.id))
        return
    margin = -1
    if spell.resisted_by and target is not who:
        margin = harm.take_test(fight, target, spell.resisted_by, spell.name, spell.threat, spell.difficulty)
    if margin >= 0:
        return
    for each in target.conditions:
        if each.kind in spell.ends:
            harm.lift(fight, target, each)
    harm.apply(fight, target, spell.known_effects, spell.name, failed_by=-margin, caster=who)
    if spell.lingers:
        rounds = harm.rounds_of(fight, who, spell.rounds, f"for {spell.name}")
        if rounds and target is who and fight.round:
            rounds += 1  # this turn's end would take one off before it was of any use
        harm.afflict(
            fight, target, spell.condition(harm.next_id(fight, target), rounds, secret=not who.is_hero)
        )
