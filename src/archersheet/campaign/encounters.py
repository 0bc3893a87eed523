"""Setting an encounter up: who is in it, on which side, and where."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from archersheet.campaign.attack_setup import FightScene
from archersheet.campaign.document import (
    FOES,
    MOST_COMBATANTS,
    PARTY,
    Campaign,
    Combatant,
    Encounter,
    Point,
    encounter_of,
    game_of,
    with_encounter,
)
from archersheet.campaign.table import Table
from archersheet.campaign.turns import at_rest, find_turn, turn_of
from archersheet.core.base.records import FARTHEST, Refusal, new_id, without
from archersheet.core.base.wording import listed, numbered, unused
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Movement, Readiness
from archersheet.core.model.character import Character, Setup

_RANK = 8
_SPACING = 4.0


def add_encounter(campaign: Campaign, encounter_id: str) -> Campaign:
    name = numbered("Encounter", {encounter.name for encounter in campaign.encounters})
    return with_encounter(campaign, Encounter(encounter_id, name))


def delete_encounter(campaign: Campaign, encounter_id: str) -> Campaign:
    return replace(campaign, encounters=without(campaign.encounters, encounter_id))


def duplicate_encounter(campaign: Campaign, encounter_id: str, copy_id: str) -> Campaign:
    """The copy is ready to start, with fresh foes. The party is the same characters."""
    original = encounter_of(campaign, encounter_id)
    ids = {each.id: new_id() if each.body else each.id for each in original.combatants}
    combatants = []
    for each in original.combatants:
        body = each.body and replace(game_of(campaign).health.at_full_strength(each.body), id=ids[each.id])
        distances = {ids[other]: yards for other, yards in each.distances.items() if other in ids}
        readiness = Readiness(surprised=each.readiness.surprised)
        combatants.append(
            replace(at_rest(each), id=ids[each.id], body=body, distances=distances, readiness=readiness)
        )
    name = unused(original.name, {encounter.name for encounter in campaign.encounters})
    copy = replace(
        original,
        id=copy_id,
        name=name,
        combatants=tuple(combatants),
        round=0,
        order=(),
        turn=0,
        ended=False,
        shared=False,
    )
    return with_encounter(campaign, copy)


def _on_the_map(place: Point) -> Point:
    x, y = (float(max(-FARTHEST, min(round(each, 1), FARTHEST))) for each in place)
    return x, y


def _free_places(fight: Table, count: int, distance: float, away: float) -> list[Point]:
    """Ranks at a distance from the party's foremost, spreading from the middle, each behind the last."""
    party = (each.place for each in fight.combatants.values() if each.side == PARTY)
    front, middle = max(party, key=lambda place: place[0], default=(0.0, 0.0))
    taken = {combatant.place for combatant in fight.combatants.values()}
    places: list[Point] = []
    for slot in range(2 * MOST_COMBATANTS):
        rank, file = divmod(slot, _RANK)
        x = front + distance + away * rank * _SPACING * 1.5
        place = _on_the_map((x, middle + (file + 1) // 2 * (1 if file % 2 else -1) * _SPACING))
        if place not in taken:
            places.append(place)
        if len(places) >= count:
            break
    return places + places[-1:] * (count - len(places))  # at the map's very edge they crowd


def _join(fight: Table, combatants: Iterable[Combatant[Character]], dice: Dice) -> None:
    for combatant in combatants:
        fight.combatants[combatant.id] = combatant
        if fight.encounter.round and fight.is_present(combatant):
            fight.add_turn(turn_of(fight, combatant, dice))


def add_characters(campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice) -> Campaign:
    fight = Table(campaign, encounter_id)
    setups = {character.id: character.setup for character in campaign.characters}
    new = [each for each in ids if each not in fight.combatants]
    if not new:
        raise Refusal("Every character is already here." if ids else "This campaign has no characters yet.")
    places = _free_places(fight, len(new), 0.0, -1)
    joining: list[Combatant[Character]] = [
        Combatant(
            each,
            side=PARTY,
            place=place,
            setup=Setup(setups[each].weapon, setups[each].ammunition),
        )
        for each, place in zip(new, places, strict=False)
    ]
    _join(fight, joining, dice)
    return fight.done()


def add_foes(
    campaign: Campaign,
    encounter_id: str,
    bodies: Sequence[Any],
    like: Combatant[Character],
    distance: float,
    dice: Dice,
) -> Campaign:
    """`like` gives their side, and whether they are hidden, surprised or still to come."""
    fight = Table(campaign, encounter_id)
    names = {fight.body(each).name for each in fight.combatants}
    places = _free_places(
        fight, len(bodies), 0.0 if like.side == PARTY else distance, -1 if like.side == PARTY else 1
    )
    joining = []
    for body, place in zip(bodies, places, strict=False):
        is_alone = len(bodies) == 1 and body.name not in names and f"{body.name} 1" not in names
        name = body.name if is_alone else numbered(body.name, names, 2 if body.name in names else 1)
        names.add(name)
        joining.append(replace(like, id=body.id, body=replace(body, name=name), place=place))
    _join(fight, joining, dice)
    if fight.encounter.round:
        fight.note(
            f"Reinforcements: {', '.join(each.body.title for each in joining if each.body)}", dice=dice.used
        )
    return fight.done()


def _note(fight: Table, ids: Sequence[str], what: str) -> None:
    """Preparing an encounter is not news."""
    if fight.encounter.round:
        fight.note(f"{listed(fight.body(each).title for each in ids)}: {what}")


def remove_combatants(campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice) -> Campaign:
    fight = Table(campaign, encounter_id)
    _note(fight, ids, "removed")
    for each in ids:
        del fight.combatants[each]
    order, turn, now = fight.encounter.order, fight.encounter.turn, fight.encounter.now
    turn -= sum(each.combatant in ids for each in order[:turn])
    fight.set(order=tuple(each for each in order if each.combatant not in ids), turn=turn)
    if now and now.combatant in ids:
        find_turn(fight, dice)
    return fight.done()


def set_hidden(campaign: Campaign, encounter_id: str, ids: Sequence[str], *, hidden: bool) -> Campaign:
    fight = Table(campaign, encounter_id)
    for each in ids:
        fight.change(each, hidden=hidden)
    _note(fight, ids, "hidden" if hidden else "revealed")
    return fight.done()


def set_surprised(campaign: Campaign, encounter_id: str, ids: Sequence[str], *, surprised: bool) -> Campaign:
    """Whoever has already had this round's turn loses the next."""
    fight = Table(campaign, encounter_id)
    past = {turn.combatant for turn in fight.encounter.order[: fight.encounter.turn]}
    rounds = fight.game.rules["surprise_rounds"] if surprised else 0
    for each in ids:
        lost = rounds + 1 if rounds and each in past else rounds
        fight.change(each, readiness=replace(fight[each].readiness, surprised=lost))
    _note(fight, ids, "surprised" if surprised else "no longer surprised")
    return fight.done()


def close_in(campaign: Campaign, encounter_id: str, combatant_id: str) -> Campaign:
    """Move up to the first target, on whichever side of it is nearest and free."""
    scene = FightScene(campaign, encounter_id, combatant_id)
    if not scene.attack.arrows:
        raise Refusal("There is no one to move up to.")
    me, (x, y) = scene.combatant, scene.fight[scene.attack.setup.arrows[0]].place
    radius = scene.game.rules["melee_reach"] * 0.9
    others = [
        each.place
        for each in scene.fight.combatants.values()
        if each is not me and scene.fight.is_standing(each)
    ]
    ring = [
        (x + radius * math.cos(step * math.pi / 3), y + radius * math.sin(step * math.pi / 3))
        for step in range(6)
    ]
    place = min(
        ring,
        key=lambda spot: (
            sum(math.dist(spot, other) < radius * 0.9 for other in others),
            math.dist(spot, me.place),
        ),
    )
    return move(scene.with_setup(scene.attack.setup), encounter_id, combatant_id, place)


def move(campaign: Campaign, encounter_id: str, combatant_id: str, place: Point) -> Campaign:
    """In a fight, moving loses one's aim, and others' aim counts for less."""
    fight = Table(campaign, encounter_id)
    combatant = fight[combatant_id]
    x, y = _on_the_map(place)
    for other in combatant.distances.keys() & fight.combatants.keys():
        fight.change(
            other,
            distances={key: yards for key, yards in fight[other].distances.items() if key != combatant_id},
        )
    fight.change(combatant_id, place=(x, y), distances={})
    if fight.encounter.round:
        start = combatant.came_from or combatant.place
        gone = math.dist(start, (x, y))
        movement: Movement = (
            "running"
            if gone > fight.game.combat.walk(fight.body(combatant_id))
            else "moving"
            if gone
            else "stationary"
        )
        fight.change(combatant_id, came_from=start, movement=movement, setup=replace(combatant.setup, aim=0))
    return fight.done()


def side_named(fight: Table, typed: str) -> str:
    """An existing side, however its name was typed, so that a slip does not make a third."""
    sides = (PARTY, FOES, *(each.side for each in fight.combatants.values()))
    return next((side for side in sides if side.casefold() == typed.strip().casefold()), typed.strip())


def group_of(fight: Table, combatant_id: str) -> list[str]:
    """Those of its side still standing who share its name, numbers aside."""

    def kind(each: Combatant[Character]) -> tuple[str, str]:
        return each.side, fight.body(each.id).title.rstrip("0123456789 ")

    wanted = kind(fight[combatant_id])
    return [each.id for each in fight.combatants.values() if fight.is_standing(each) and kind(each) == wanted]
