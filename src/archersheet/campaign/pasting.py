"""Adding what was pasted to a campaign."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.characters import add_character
from archersheet.campaign.document import (
    Campaign,
    Combatant,
    encounter_of,
    game_of,
    logged,
    someone,
    with_body,
)
from archersheet.campaign.fight import encounters
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import folded, unused
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry, offered
from archersheet.core.pasting.reader import Draft, Reader

Clash = Literal["skip", "replace", "both"]  # what to do with one whose name is taken
MOST_AT_ONCE = 100
_YARDS_AWAY = 30


def _named(drafts: Sequence[Draft]) -> list[Draft]:
    names: set[str] = set()
    named = []
    for place, draft in enumerate(drafts, 1):
        name = draft.name or f"Unnamed {place}"
        named.append(draft._replace(name=unused(f"{name} {place}", names) if name in names else name))
        names.add(named[-1].name)
    return named


def _require_few(count: int) -> None:
    if count > MOST_AT_ONCE:
        raise Refusal(f"That takes up to {MOST_AT_ONCE} at a time. Any number can be added to the Library.")


def foes_of(campaign: Campaign, reader: Reader, drafts: Sequence[Draft]) -> list[Entry]:
    named, game = _named(drafts), game_of(campaign)
    ids = own_content.free_ids(campaign, [draft.name for draft in named])
    return [own_content.without_dangling(game, reader.foe(*each)) for each in zip(named, ids, strict=True)]


def _bestiary(campaign: Campaign) -> dict[str, Entry]:
    return {folded(foe.name): foe for foe in offered(game_of(campaign).catalogue.records("foes"))}


def clashing(campaign: Campaign, foes: Sequence[Entry]) -> list[str]:
    """The names under which the bestiary has some other foe."""
    known = _bestiary(campaign)
    return [
        foe.name for foe in foes if (old := known.get(folded(foe.name))) and replace(foe, id=old.id) != old
    ]


def add_foes(campaign: Campaign, foes: Sequence[Entry], clash: Clash) -> Campaign:
    """One that the bestiary already has, just as it is, is left out."""
    known, new = _bestiary(campaign), []
    names = {foe.name for foe in (*known.values(), *foes)}
    for foe in foes:
        old = known.get(folded(foe.name))
        if old is None:
            new.append(foe)
        elif replace(foe, id=old.id) != old and clash != "skip":
            new.append(
                replace(foe, id=old.id) if clash == "replace" else replace(foe, name=unused(foe.name, names))
            )
    content = type(campaign.content).holding({"foes": tuple(new)})
    return own_content.merge(campaign, content, {}, replacing=True).campaign


def add_to_encounter(
    campaign: Campaign,
    encounter_id: str,
    reader: Reader,
    drafts: Sequence[Draft],
    like: Combatant[Character],
    dice: Dice,
) -> Campaign:
    """`like` gives their side, and whether they are hidden, surprised or still to come."""
    _require_few(len(drafts))
    for body in map(reader.fighter, _named(drafts)):
        campaign = encounters.add_foes(campaign, encounter_id, [body], like, _YARDS_AWAY, dice)
    return campaign


def namesakes(among: Sequence[Character], drafts: Sequence[Draft]) -> dict[str, Character]:
    """Those who are here already, by the names of their drafts."""
    here = {folded(each.name): each for each in among}
    return {each.name: here[folded(each.name)] for each in _named(drafts) if folded(each.name) in here}


def add_characters(
    campaign: Campaign, reader: Reader, drafts: Sequence[Draft], clash: Clash = "both", *, npcs: bool = False
) -> Campaign:
    """To replace a character is to paste onto it, so that its ledger and notes stay."""
    _require_few(len(drafts))
    twins = namesakes(campaign.npcs if npcs else campaign.characters, drafts)
    make = reader.fighter if npcs else reader.character
    for draft in _named(drafts):
        if draft.name not in twins or clash == "both":
            name = unused(draft.name, {*twins, *(each.name for each in campaign.people)})
            campaign = add_character(campaign, make(draft._replace(name=name)), "is pasted in", as_npc=npcs)
        elif clash == "replace":
            campaign = put_onto(campaign, reader, draft, twins[draft.name].id)
    return campaign


def add_npcs_to_encounter(
    campaign: Campaign, encounter_id: str, ids: Sequence[str], like: Combatant[Character], dice: Dice
) -> Campaign:
    """Those who are there already stay as they are."""
    ids = [each for each in ids if not find(encounter_of(campaign, encounter_id).combatants, each)]
    return (
        encounters.add_characters(campaign, encounter_id, ids, dice, like, _YARDS_AWAY) if ids else campaign
    )


def put_onto(campaign: Campaign, reader: Reader, draft: Draft, character_id: str) -> Campaign:
    character = reader.character(draft, someone(campaign, character_id))
    title = f"{character.title}: scores, skills and gear are pasted in"
    return logged(with_body(campaign, character), title, about=(character_id,))
