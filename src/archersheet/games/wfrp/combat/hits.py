"""Rolling what a hit does: its location, its damage, and any critical with all that it leaves behind."""

from functools import partial
from itertools import count

from msgspec.structs import asdict

from archersheet.core.base.wording import plus, spoken
from archersheet.core.chance.dice import Alternative, Choice
from archersheet.core.combat import bodies, harm
from archersheet.core.combat.attack_terms import EMPTY_HANDED
from archersheet.core.combat.events import Blow, for_a_beast
from archersheet.core.model.conditions import Condition
from archersheet.games.wfrp.character.model import score
from archersheet.games.wfrp.combat import luck
from archersheet.games.wfrp.combat.damage import (
    Armoured,
    Charts,
    Critical,
    Impact,
    critical,
    critical_part,
    critical_value,
    damage_dice,
    effect_of,
    least_protected,
    most_vital,
    part_of,
    shifted,
    stopped,
    swapped,
)
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter
from archersheet.games.wfrp.content.tables import LOCATIONS


def blow_of(
    fight: WfrpFight,
    charts: Charts,
    who: WfrpFighter,
    target: WfrpFighter,
    impact: Impact,
    roll: int,
    name: str,
    parried: int = 0,
    *,
    from_behind: bool = False,
) -> Blow:
    """Everything after a successful roll to hit."""
    stats = target.stats
    armour = stats.armour_behind if from_behind else stats.armour
    if impact.shift:
        place = _aimed_place(fight, charts, who, target, armour if target.known else (), impact, roll, name)
    else:
        place = charts.location(swapped(roll))
        if fight.watched:
            fight.show(f"Rolled {roll:02}: location {swapped(roll):02}")
    location = LOCATIONS[place]
    if impact.harmless:
        return Blow(location=location, remark=impact.harmless)
    faces, test = damage_dice(fight.dice, who, impact.extra_test, name)
    if target.known and (luck.has_luck(who) or luck.has_luck(target)):

        def is_critical(points: int) -> bool:
            points += sum(faces) + impact.bonus - parried - stats.soak
            through = points - stopped(charts, points, armour[place], impact.pierces)
            return through * impact.multiplier > target.wounds and not target.dead

        # A point of damage is too little to ask about, unless it decides a critical.
        if faces[-1] < 6 and is_critical(1) and not is_critical(0):
            faces[-1] = luck.moved(fight, who, faces[-1], faces[-1] + 1, "for damage", "cause a critical")
        if 0 < parried < 6 and is_critical(0) and not is_critical(-1):
            parried = luck.moved(fight, target, parried, parried + 1, "for the parry", "escape a critical")
    points = sum(faces) + impact.bonus - parried
    taken = stopped(charts, points - stats.soak, armour[place], impact.pierces) if target.known else 0
    damage = max(0, points - stats.soak - taken) * impact.multiplier if target.known else max(0, points)
    if fight.watched:
        if test:
            verdict = "passed" if len(faces) > 1 else "failed"
            fight.show(f"A 6: extra damage test {test} against {impact.extra_test}, {verdict}")
        rolled = (
            " + ".join(map(str, faces)) + plus(impact.bonus) + (f" − {parried} parried" if parried else "")
        )
        if target.known:
            doubled = f", × {impact.multiplier} against the helpless" if impact.multiplier > 1 else ""
            fight.show(f"Damage {rolled}{less(stats.soak, taken)}{doubled} = {damage}")
        else:
            pierce = f"; ignores {impact.pierces} armour" if impact.pierces else ""
            fight.show(f"Damage {rolled} = {damage}, before Toughness and armour{pierce}")
    if damage <= target.wounds or not target.known:
        return Blow(damage, False, location)
    if impact.critical_shift and not target.dead:
        location = LOCATIONS[_injured_place(fight, charts, who, target, impact, roll, name)]
    return with_critical(fight, charts, who, target, impact, damage, location, name)


def less(toughness: int, armour: int) -> str:
    return (f" − Toughness {toughness}" if toughness else "") + (f" − armour {armour}" if armour else "")


def with_critical(
    fight: WfrpFight,
    charts: Charts,
    who: WfrpFighter,
    target: WfrpFighter,
    impact: Impact,
    damage: int,
    location: str,
    name: str,
) -> Blow:
    if damage <= target.wounds or target.dead:
        return Blow(damage, False, location)
    value = critical_value(damage - target.wounds, impact)
    roll = fight.dice.roll(who, 100, f"for the critical of {name}")
    part = critical_part(any(each.sudden_death for each in target.conditions), impact, location)
    if who is not target and luck.has_luck(who):
        higher = min(100, roll + luck.ON_A_D100)
        now, then = (critical(charts, part, value, min(100, n + impact.shift)).kills for n in (roll, higher))
        if then and not now:
            roll = luck.moved(fight, who, roll, higher, "for the critical", "kill")
    outcomes: dict[Critical, int] = {}
    for number in shifted(roll, impact.shift) if impact.shift else (roll,):
        outcomes.setdefault(critical(charts, part, value, number), number)
    chosen = max(outcomes)
    if len(outcomes) > 1 and who.asked:
        order = list(outcomes)
        alternatives = tuple(
            Alternative(f"{outcomes[each]:02}: {_told(target, each.text)}") for each in order
        )
        choice = Choice(who, f"Accurate Fire, {name}: which critical?", alternatives, order.index(chosen))
        chosen = order[fight.dice.choose(choice)]
    if fight.watched:
        moved = f" moved to {outcomes[chosen]}" if outcomes[chosen] != roll else ""
        fight.show(f"Critical +{value}, rolled {roll}{moved}: {_told(target, chosen.text)}")
    target.insanity += 1
    if chosen.effect and not chosen.kills:
        fight.pending.append(partial(_maim, fight, target, location, chosen))
    return Blow(damage, chosen.kills, location, True, chosen.effect)


def _told(who: WfrpFighter, text: str) -> str:
    return for_a_beast(text) if "animal" in who.stats.kinds else text


def _maim(fight: WfrpFight, who: WfrpFighter, location: str, rolled: Critical) -> None:
    """Lengths are rolled once every arrow has landed, so that a shot file's dice need not hold them."""
    if who.dead:
        return
    effect, last = effect_of(part_of(location), rolled.effect), None
    kind, text = f"critical-{effect.part}-{effect.number}", _told(who, effect.text)
    has_hands = "animal" not in who.stats.kinds
    if not effect.conditions:
        made = Condition(
            harm.next_id(fight, who),
            text.rstrip("."),
            1,
            note=text,
            kind=kind,
            location=location,
        )
        harm.afflict(fight, who, made)
    for place, affliction in enumerate(effect.conditions):
        fields = asdict(affliction)
        fields["name"] = _told(who, affliction.name)
        if affliction.limit == "one-armed" and not has_hands:
            fields["limit"] = ""
        delay = last if fields.pop("follows") else 0
        purpose = f"for the rounds of “{fields['name']}”"
        last = fields["rounds"] = (
            fight.dice.total(who, affliction.rounds, purpose) if affliction.rounds else None
        )
        made = Condition(
            id=harm.next_id(fight, who),
            delay=delay or 0,
            note=text,
            kind=f"{kind}-{place}",
            location=location,
            **fields,
        )
        harm.afflict(fight, who, made)
    if fight.round and effect.disarms and has_hands and location != "left-arm":
        bodies.hold(fight.combat, who, EMPTY_HANDED)
    if fight.round and rolled.flees and "flee" not in who.stats.barred:
        harm.inflict(fight, who, "must-flee")


def drain_strength(fight: WfrpFight, who: WfrpFighter) -> None:
    """Each point is a condition of its own, since they come back one at a time."""
    if who.dead or who.out:
        return
    held = {each.kind for each in who.conditions}
    kind = next(kind for number in count(1) if (kind := f"drained-{number}") not in held)
    note = "A day of full rest gives back a point: the GM removes it."
    drained = Condition(
        harm.next_id(fight, who), "Drained of 1 Strength", changes={"s": -1}, note=note, kind=kind
    )
    harm.afflict(fight, who, drained)
    fight.harm_done += 1
    if not score(who.stats.body, "s"):
        harm.die(fight, who)


def _within_shift(charts: Charts, roll: int, shift: int) -> dict[int, int]:
    """The locations, each with a number that gives it. The one that was rolled is first."""
    numbers: dict[int, int] = {}
    for option in shifted(swapped(roll), shift):
        numbers.setdefault(charts.location(option), option)
    return numbers


def _injured_place(
    fight: WfrpFight,
    charts: Charts,
    who: WfrpFighter,
    target: WfrpFighter,
    impact: Impact,
    roll: int,
    name: str,
) -> int:
    """The damage stands, since it is what made the critical."""
    numbers = _within_shift(charts, roll, impact.critical_shift)
    places = list(numbers)
    place = most_vital(places)
    if who.asked and len(places) > 1:
        alternatives = tuple(Alternative(_describe(target, numbers[p], p, ()), LOCATIONS[p]) for p in places)
        choice = Choice(who, f"The critical of {name}: where?", alternatives, places.index(place))
        place = places[fight.dice.choose(choice)]
    if place != places[0]:
        fight.show(f"The critical is moved to location {numbers[place]:02}")
    return place


def _aimed_place(
    fight: WfrpFight,
    charts: Charts,
    who: WfrpFighter,
    target: WfrpFighter,
    armour: tuple[Armoured, ...],
    impact: Impact,
    roll: int,
    name: str,
) -> int:
    """With Accurate Fire. `armour` is empty if it is not known."""
    number, numbers = swapped(roll), _within_shift(charts, roll, impact.shift)
    places = list(numbers)
    place = least_protected(places, armour) if armour else places[0]
    # Between equally armoured places there is nothing to ask, unless the chart tells them apart.
    if who.asked and len({armour[p] if armour and not impact.detailed else p for p in places}) > 1:
        alternatives = tuple(
            Alternative(_describe(target, numbers[p], p, armour), LOCATIONS[p]) for p in places
        )
        place = places[
            fight.dice.choose(
                Choice(who, f"Accurate Fire, {name}: where?", alternatives, places.index(place))
            )
        ]
    if fight.watched:
        moved = f", moved to {numbers[place]:02} by Accurate Fire" if numbers[place] != number else ""
        fight.show(f"Rolled {roll:02}: location {number:02}{moved}")
    return place


def _describe(target: WfrpFighter, number: int, place: int, armour: tuple[Armoured, ...]) -> str:
    text = f"{number:02} {_told(target, spoken(LOCATIONS[place]).lower())}"
    if not armour:
        return text
    points, leather = armour[place]
    return f"{text}: armour {points}{' and leather' if leather else ''}"
