"""A campaign as bytes: indented JSON, with the log last and one entry to a line."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Raw
from msgspec.structs import replace

from archersheet.campaign.document import Campaign, shape_of
from archersheet.campaign.journal import log
from archersheet.campaign.limits import require_sound
from archersheet.core.base.records import Refusal
from archersheet.storage import envelope, files

LARGEST = 250 * files.MEGABYTE


def encode(campaign: Campaign) -> Iterator[bytes]:
    """In pieces, none of which holds the interpreter for long while a window is drawing."""
    yield envelope.encode("campaign", replace(campaign, log=())).removesuffix(b"\n}") + b',\n "log": ['
    for number, page in enumerate(campaign.log):
        yield (b",\n  " if number else b"\n  ") + b",\n  ".join(page)
    yield b"\n ]\n}\n"


def decode(data: bytes, game_id: str = "") -> Campaign:
    game, keys = envelope.expect(data, "campaign", game_id)
    try:
        entries: list[Raw] = envelope.decode(keys.pop("log", b"[]"), list[Raw])
    except Refusal as error:
        raise Refusal(f"The key `log`: {error}") from error
    campaign: Campaign = envelope.decode_keys(keys, shape_of(game))
    require_sound(campaign)
    return replace(campaign, log=log.paged(entries))


def load(path: Path) -> Campaign:
    return decode(files.read(path, LARGEST))
