"""Files that travel between campaigns: one character, or a pack of rules and content."""

from pathlib import Path

from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.characters import add_character, as_copy
from archersheet.campaign.document import Campaign, game_of
from archersheet.core.base.records import Id, Record, find
from archersheet.core.model.character import Character
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue
from archersheet.storage import envelope, files, pictures

LARGEST = 50 * files.MEGABYTE


class Traveller[C: Character, K: Content](Record, frozen=True):
    """A character in a file of its own, with the records that it needs."""

    game: Id
    character: C
    content: K
    portrait: bytes = b""
    is_npc: bool = False


AnyTraveller = Traveller[Character, Content]


class Pack[K: Content](Record, frozen=True):
    """House rules and own records, to give to another table."""

    game: Id
    content: K | None = None
    house_rules: dict[Id, RuleValue] = {}


def traveller_of(campaign: Campaign, campaign_path: Path, character: Character) -> AnyTraveller:
    return Traveller(
        campaign.game,
        character,
        own_content.used_by(campaign, character),
        pictures.load(campaign_path, character.portrait),
        find(campaign.npcs, character.id) is not None,
    )


def character_file(campaign: Campaign, campaign_path: Path, character: Character) -> list[bytes]:
    return [envelope.encode("character", traveller_of(campaign, campaign_path, character)), b"\n"]


def read_character(campaign: Campaign, data: bytes) -> AnyTraveller:
    game = game_of(campaign)
    _, keys = envelope.expect(data, "character", campaign.game)
    return envelope.decode_keys(keys, Traveller[game.character_type, game.content_type])  # type: ignore[name-defined]


def with_portrait_kept(traveller: AnyTraveller, campaign_path: Path) -> AnyTraveller:
    """Before arriving, so that the picture is there to be drawn, and a failure changes nothing."""
    if not traveller.portrait:
        return traveller
    name = pictures.keep(campaign_path, traveller.portrait)
    return replace(traveller, character=replace(traveller.character, portrait=name))


def arrive(campaign: Campaign, traveller: AnyTraveller, how: str, replacing: str = "") -> Campaign:
    """The newcomer is last among the heroes or the NPCs, unless it replaces the one with that id."""
    merged = own_content.merge(campaign, traveller.content, {}, replacing=False)
    character = traveller.character
    if replacing and (find(campaign.people, replacing) or not find(campaign.bodies, replacing)):
        character = replace(character, id=replacing)
    elif twin_of(campaign, character) or find(campaign.bodies, character.id):
        character = as_copy(campaign, character)
    return add_character(merged.campaign, character, how, merged.changes, as_npc=traveller.is_npc)


def twin_of(campaign: Campaign, character: Character) -> Character | None:
    """The same character, if it is here already: by id, or failing that by name."""
    namesakes = (each for each in campaign.people if each.title.casefold() == character.title.casefold())
    return find(campaign.people, character.id) or next(namesakes, None)


def pack_file(pack: Pack[Content]) -> list[bytes]:
    return [envelope.encode("pack", pack), b"\n"]


def read_pack(campaign: Campaign, data: bytes) -> tuple[Content, dict[str, RuleValue]]:
    content_type = game_of(campaign).content_type
    _, keys = envelope.expect(data, "pack", campaign.game)
    pack: Pack[Content] = envelope.decode_keys(keys, Pack[content_type])  # type: ignore[valid-type]
    return pack.content or content_type(), pack.house_rules
