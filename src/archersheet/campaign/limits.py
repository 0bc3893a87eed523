"""Keeps a campaign loadable: msgspec checks limits only when decoding, so edits are tried first."""

import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from archersheet.campaign.document import MOST_COMBATANTS, Campaign, Edit, Encounter, game_of, shape_of
from archersheet.core.base.records import MOST_ROWS, Refusal, find, require_unique
from archersheet.core.base.wording import spoken
from archersheet.core.ground.pieces import MOST_SEGMENTS, check_pieces
from archersheet.core.model.character import Character


def applied(campaign: Campaign, edit: Edit) -> Campaign:
    """The campaign after an edit, or a refusal if the result could not be loaded again."""
    try:
        edited = edit(campaign)
        if edited is campaign:
            return campaign
        if edited.last_volley is campaign.last_volley and edited.last_volley is not None:
            edited = replace(edited, last_volley=None)
        msgspec.json.decode(msgspec.json.encode(_changes(campaign, edited)), type=shape_of(campaign.game))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(_in_words(str(error))) from error
    game_of(edited)
    return edited


def _in_words(error: str) -> str:
    """From msgspec's "Expected `str` of length <= 200 - at `$.characters[0].name`"."""
    fault, _, path = error.partition(" - at ")
    names = re.findall(r"\.(\w+)", path)
    field = f"“{spoken(names[-1])}”" if names else "That"
    if found := re.search(r"`(\w+)`( of length)? ([<>])=? (-?[\d.]+)", fault):
        kind, length, side, bound = found.groups()
        unit = (" characters" if kind == "str" else " entries") if length else ""
        limit = f"{float(bound):,.10g}{unit}"
        if length:
            return f"{field} holds up to {limit}." if side == "<" else f"{field} cannot be empty."
        return f"{field} cannot be {'more' if side == '<' else 'less'} than {limit}."
    if "matching regex" in fault:
        return f"{field} is not written in a way that can be read. Dice are written like 2d6+1."
    if "surrogates" in fault:
        return "That text has a broken character in it, which cannot be saved."
    return f"{field} cannot be kept in a campaign: {fault}."


def _new[T](before: Sequence[T], after: Sequence[T], most: int) -> tuple[T, ...]:
    if len(after) > most:
        raise Refusal(f"That would make more than {most:,} in one list.")
    if before is after:
        return ()
    old = set(map(id, before))
    return tuple(row for row in after if id(row) not in old)


def _changes(before: Campaign, after: Campaign) -> Campaign:
    """Only what the edit touched, so that the check costs the same in any size of campaign."""
    encounters = []
    for encounter in _new(before.encounters, after.encounters, MOST_ROWS):
        old = find(before.encounters, encounter.id)
        combatants = _new(old.combatants if old else (), encounter.combatants, MOST_COMBATANTS)
        pieces = _new(old.pieces if old else (), encounter.pieces, MOST_SEGMENTS)
        if pieces:
            check_pieces(encounter.pieces)
        encounters.append(replace(encounter, combatants=combatants, pieces=pieces, order=()))
    return replace(
        after,
        content=type(after.content)() if after.content is before.content else after.content,
        characters=_new(before.characters, after.characters, MOST_ROWS),
        npcs=_new(before.npcs, after.npcs, MOST_ROWS),
        targets=() if after.targets is before.targets else after.targets,
        encounters=tuple(encounters),
        attacks=_new(before.attacks, after.attacks, MOST_ROWS),
        log=(),
    )


def require_sound(campaign: Campaign) -> None:
    """What the types cannot check in a file: that its parts agree with each other."""
    game_of(campaign)
    try:
        require_unique((*campaign.people, *campaign.targets), "characters or targets")
        require_unique(campaign.encounters, "encounters")
        characters = {character.id for character in campaign.people}
        for encounter in campaign.encounters:
            _require_sound_encounter(encounter, characters)
    except ValueError as error:
        raise Refusal(f"{error}.") from error


def _require_sound_encounter(encounter: Encounter[Character], characters: set[str]) -> None:
    require_unique(encounter.combatants, f"combatants in “{encounter.title}”")
    check_pieces(encounter.pieces)
    for combatant in encounter.combatants:
        is_own = combatant.body is not None and combatant.body.id == combatant.id
        if (combatant.id in characters) == (combatant.body is not None) or (combatant.body and not is_own):
            raise ValueError(
                f"In “{encounter.title}”, the combatant `{combatant.id}` matches no single character or foe"
            )
    present = {combatant.id for combatant in encounter.combatants}
    for turn in encounter.order:
        if turn.combatant not in present:
            raise ValueError(
                f"In “{encounter.title}”, the turn order names `{turn.combatant}`, who is not there"
            )
