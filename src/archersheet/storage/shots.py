"""Reading the file of `archersheet shoot`."""

from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from archersheet.core.base.records import Refusal
from archersheet.core.combat.shot_file import ShotFile
from archersheet.games import game_type
from archersheet.storage import envelope, files

LARGEST = 20 * files.MEGABYTE
MOST_SHOTS = 50_000


class _Game(msgspec.Struct):
    game: str


class Shots(NamedTuple):
    shots: list[ShotFile]
    is_list: bool


def read(data: bytes) -> Shots:
    data = envelope.json_bytes(data)
    if not data.lstrip().startswith(b"["):
        return Shots([_shot(data)], is_list=False)
    rows: list[Raw] = envelope.decode(data, list[Raw])
    if len(rows) > MOST_SHOTS:
        raise Refusal(f"It holds more than the limit of {MOST_SHOTS:,} shots.")
    shots = []
    for number, row in enumerate(rows, 1):
        try:
            shots.append(_shot(row))
        except Refusal as error:
            raise Refusal(f"Shot {number}: {error}") from error
    return Shots(shots, is_list=True)


def _in_lower_case(value: Any) -> Any:
    """Keys and ids as they may be typed, "BS" or "Normal Bow"; a name stays as it is."""
    if isinstance(value, list):
        return list(map(_in_lower_case, value))
    if isinstance(value, dict):
        lowered = {
            key.lower(): each if key.lower() == "name" else _in_lower_case(each)
            for key, each in value.items()
        }
        if len(lowered) < len(value):
            raise Refusal("A key is given twice, in different letter cases.")
        return lowered
    return "-".join(value.lower().replace(": ", ":").split()) if isinstance(value, str) else value


def _shot(data: bytes | Raw) -> Any:
    if not bytes(data).islower():
        data = msgspec.json.encode(_in_lower_case(envelope.decode(data, Any)))
    return envelope.decode(data, game_type(envelope.decode(data, _Game).game).shot_file_type)
