"""Setting an encounter up: who is in it, on which side, and where."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from archersheet.campaign.document import (
    FOES,
    MOST_COMBATANTS,
    PARTY,
    Campaign,
    Combatant,
    Encounter,
    Point,
    Seen,
    encounter_of,
    game_of,
    with_encounter,
)
from archersheet.campaign.fight import grounds
from archersheet.campaign.fight.table import Table, kind_and_number
from archersheet.campaign.fight.turns import at_rest, give_turns, require_free, resume
from archersheet.core.base.records import Refusal, new_id, without
from archersheet.core.base.wording import listed, numbered, unused
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack_terms import Readiness
from archersheet.core.combat.fighter import BYSTANDERS, Out
from archersheet.core.ground.walking import on_the_map
from archersheet.core.model.character import Character, Setup

_RANK = 8
_SPACING = 4.0
IN_THE_PARTY: Combatant[Character] = Combatant("", side=PARTY)
_OUTS: dict[Out, str] = {
    "": "came back",
    "fled": "fled",
    "surrendered": "surrendered",
    "spared": "lived, by Fate",
}


def add_encounter(campaign: Campaign, encounter_id: str) -> Campaign:
    name = numbered("Encounter", {encounter.name for encounter in campaign.encounters})
    return with_encounter(campaign, Encounter(encounter_id, name))


def delete_encounter(campaign: Campaign, encounter_id: str) -> Campaign:
    return replace(campaign, encounters=without(campaign.encounters, encounter_id))


def duplicate_encounter(campaign: Campaign, encounter_id: str, copy_id: str) -> Campaign:
    """The copy is ready to start, with fresh foes. Heroes and NPCs are the same people, as they are."""
    original = encounter_of(campaign, encounter_id)
    ids = {each.id: new_id() if each.body else each.id for each in original.combatants}
    combatants = []
    for each in original.combatants:
        body = each.body and replace(game_of(campaign).health.at_full_strength(each.body), id=ids[each.id])
        distances = {ids[other]: yards for other, yards in each.distances.items() if other in ids}
        readiness = Readiness(surprised=each.readiness.surprised)
        combatants.append(
            replace(
                at_rest(game_of(campaign), each),
                id=ids[each.id],
                body=body,
                distances=distances,
                readiness=readiness,
                out="",
            )
        )
    name = unused(original.name, {encounter.name for encounter in campaign.encounters})
    copy = replace(
        original,
        id=copy_id,
        seen=Seen(),
        name=name,
        combatants=tuple(combatants),
        round=0,
        order=(),
        turn=0,
        ended=False,
        morale={},
        shared=False,
        left=(),
        money_left=0,
        lifted=(),
        chance=None,
    )
    return with_encounter(campaign, copy)


def _free_places(table: Table, side: str, count: int, distance: float) -> list[Point]:
    """At the side's starting place, or else so far from the party's foremost. In the open they form ranks."""
    party = (each.place for each in table.combatants.values() if each.side == PARTY)
    front, middle = max(party, key=lambda place: place[0], default=(0.0, 0.0))
    distance = 0.0 if side == PARTY else distance
    taken = {combatant.place for combatant in table.combatants.values()}
    start, away = grounds.start_of(table.encounter.pieces, side), -1 if side == PARTY else 1
    if start is None and table.ground and table.ground.hinders:
        start = complex(*_on_the_map((front + distance, middle)))
    if start is not None:
        return grounds.places_around(table, start, count, list(taken))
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


def add_characters(
    campaign: Campaign,
    encounter_id: str,
    ids: Sequence[str],
    dice: Dice,
    like: Combatant[Character] = IN_THE_PARTY,
    distance: float = 0.0,
    *,
    anyway: bool = False,
) -> Campaign:
    """Heroes or NPCs come as they are, and under their last alias. `like` is as for `add_foes`."""
    table = Table(campaign, encounter_id)
    setups = {character.id: character.setup for character in campaign.people}
    new = [each for each in ids if each not in table.combatants]
    if not new:
        raise Refusal("Every character is already here." if ids else "This campaign has no characters yet.")
    places = _free_places(table, like.side, len(new), distance)
    aliases = {each.id: each.alias for encounter in campaign.encounters for each in encounter.combatants}
    for key, place in zip(new, places, strict=False):
        alias, setup = like.alias or aliases.get(key, ""), Setup(setups[key].weapon, setups[key].ammunition)
        table.combatants[key] = replace(like, id=key, place=place, setup=setup, alias=alias)
    if table.encounter.round:
        require_free(campaign, table, new, anyway=anyway)
    return give_turns(table.done(), encounter_id, new, dice)


def add_foes(
    campaign: Campaign,
    encounter_id: str,
    bodies: Sequence[Character],
    like: Combatant[Character],
    distance: float,
    dice: Dice,
) -> Campaign:
    """`like` gives their side, and whether they are hidden, surprised or still to come."""
    table = Table(campaign, encounter_id)
    names = {table.body(each).name for each in table.combatants}
    places = _free_places(table, like.side, len(bodies), distance)
    joining = []
    for body, place in zip(bodies, places, strict=False):
        is_alone = len(bodies) == 1 and body.name not in names and f"{body.name} 1" not in names
        name = body.name if is_alone else numbered(body.name, names, 2 if body.name in names else 1)
        names.add(name)
        joining.append(replace(like, id=body.id, body=replace(body, name=name), place=place))
    table.combatants |= {each.id: each for each in joining}
    if table.encounter.round:
        table.note(f"Reinforcements: {', '.join(each.body.title for each in joining if each.body)}")
    return give_turns(table.done(), encounter_id, [each.id for each in joining], dice)


def _note(table: Table, ids: Sequence[str], what: str) -> None:
    """Preparing an encounter is not news."""
    if table.encounter.round:
        table.note(f"{listed(table.body(each).title for each in ids)}: {what}")


def remove_combatants(campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice) -> Campaign:
    table = Table(campaign, encounter_id)
    _note(table, ids, "removed")
    for each in ids:
        del table.combatants[each]
    order, turn, now = table.encounter.order, table.encounter.turn, table.encounter.now
    turn -= sum(each.combatant in ids for each in order[:turn])
    table.set(order=tuple(each for each in order if each.combatant not in ids), turn=turn)
    return resume(table.done(), encounter_id, dice) if now and now.combatant in ids else table.done()


def set_hidden(campaign: Campaign, encounter_id: str, ids: Sequence[str], *, hidden: bool) -> Campaign:
    table = Table(campaign, encounter_id)
    for each in ids:
        table.change(each, hidden=hidden)
    _note(table, ids, "hidden" if hidden else "revealed")
    return table.done()


def set_surprised(campaign: Campaign, encounter_id: str, ids: Sequence[str], *, surprised: bool) -> Campaign:
    """Whoever has already had this round's turn loses the next."""
    table = Table(campaign, encounter_id)
    past = {turn.combatant for turn in table.encounter.order[: table.encounter.turn]}
    rounds = table.game.rules["surprise_rounds"] if surprised else 0
    for each in ids:
        lost = rounds + 1 if rounds and each in past else rounds
        table.change(each, readiness=replace(table[each].readiness, surprised=lost))
    _note(table, ids, "surprised" if surprised else "no longer surprised")
    return table.done()


def _on_the_map(place: Point) -> Point:
    kept = on_the_map(complex(*place))
    return kept.real, kept.imag


def place(campaign: Campaign, encounter_id: str, combatant_id: str, at: Point) -> Campaign:
    """The GM puts a token anywhere, at no cost."""
    table = Table(campaign, encounter_id)
    for other in table[combatant_id].distances.keys() & table.combatants.keys():
        table.change(
            other,
            distances={key: yards for key, yards in table[other].distances.items() if key != combatant_id},
        )
    if (ground := table.ground) and (
        clear := ground.walking(0j, flies=True).stop_at(complex(*at))
    ) is not None:
        at = clear.real, clear.imag  # beside a wall, not in it
    table.change(combatant_id, place=_on_the_map(at), distances={})
    return table.done()


def set_out(campaign: Campaign, encounter_id: str, ids: Sequence[str], out: Out) -> Campaign:
    table = Table(campaign, encounter_id)
    for each in ids:
        table.change(each, out=out)
    if table.encounter.round:
        names, seen, what = table.public_names(), table.sight().fighters, _OUTS[out]
        heard = listed(names[each] for each in ids if each in seen)
        title = f"{listed(table.body(each).title for each in ids)} {what}"
        table.note(title, public=heard and f"{heard[:1].upper()}{heard[1:]} {what}", kind="left", about=ids)
    return table.done()


def set_state(
    campaign: Campaign, encounter_id: str, ids: Sequence[str], what: str, **fields: object
) -> Campaign:
    """The GM's word on something that the round keeps track of, such as who is winning."""
    table = Table(campaign, encounter_id)
    for each in ids:
        table.change(each, readiness=replace(table[each].readiness, **fields))
    _note(table, ids, f"GM override, {what}")
    return table.done()


def change_all(
    campaign: Campaign,
    encounter_id: str,
    ids: Sequence[str],
    change: Callable[[Combatant[Character]], Combatant[Character]],
) -> Campaign:
    table = Table(campaign, encounter_id)
    table.combatants |= {each: change(table[each]) for each in ids}
    return table.done()


def with_count(campaign: Campaign, encounter_id: str, like_id: str, count: int, dice: Dice) -> Campaign:
    """So many of this foe's kind still standing: the last are removed, or fresh ones line up with them."""
    table = Table(campaign, encounter_id)
    group = [each for each in alike(table, like_id) if table[each].body]
    if count <= len(group):
        return (
            remove_combatants(campaign, encounter_id, group[count:], dice) if count < len(group) else campaign
        )
    like, body = table[group[-1]], table.body(group[-1])
    fresh = replace(table.game.health.at_full_strength(body), name=kind_and_number(body.name)[0])
    front = max((each.place[0] for each in table.combatants.values() if each.side == PARTY), default=0.0)
    model = replace(
        at_rest(game_of(campaign), like),
        distances={},
        readiness=Readiness(surprised=like.readiness.surprised),
    )
    bodies = [replace(fresh, id=new_id()) for _ in range(count - len(group))]
    return add_foes(campaign, encounter_id, bodies, model, table[group[0]].place[0] - front, dice)


def side_named(table: Table, typed: str) -> str:
    """An existing side, however its name was typed, so that a slip does not make a third."""
    sides = (PARTY, FOES, BYSTANDERS, *(each.side for each in table.combatants.values()))
    wanted = BYSTANDERS if typed.strip().casefold() in ("bystander", "neutral") else typed.strip()
    return next((side for side in sides if side.casefold() == wanted.casefold()), wanted)


def alike(table: Table, combatant_id: str) -> list[str]:
    """Those of its side still in the table, or still to come, who share its name, numbers aside."""

    def kind(each: Combatant[Character]) -> tuple[str, str]:
        return each.side, kind_and_number(table.body(each.id).title)[0]

    wanted = kind(table[combatant_id])
    return [
        key
        for key, each in table.combatants.items()
        if kind(each) == wanted and not (each.out or table.body(key).dead)
    ]


def set_engaged(
    campaign: Campaign, encounter_id: str, ids: Sequence[str], other_id: str, *, engaged: bool
) -> Campaign:
    """By a typed distance, just within reach or just out of it."""
    table = Table(campaign, encounter_id)
    yards = float(table.game.rules["melee_reach"] + (not engaged))
    for each in (each for each in ids if each != other_id):
        table.change(each, distances={**table[each].distances, other_id: yards})
        table.change(other_id, distances={**table[other_id].distances, each: yards})
    _note(table, ids, f"{'engaged' if engaged else 'no longer engaged'} with {table.body(other_id).title}")
    return table.done()
