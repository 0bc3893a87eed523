"""Maps made by other programs. Which kind a file is, its keys say."""

from msgspec import Raw

from archersheet.core.base.records import Refusal
from archersheet.storage import envelope, files
from archersheet.storage.maps import dungeon, universal
from archersheet.storage.maps.map_file import MapFile

LARGEST = 1_000 * files.MEGABYTE
SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
USUAL_SQUARE = 5 / 3  # yards
_READERS = {"resolution": universal.read, "line_of_sight": universal.read, "rects": dungeon.read}


def _keys(data: bytes) -> dict[str, Raw]:
    is_object = memoryview(envelope.decode(data, Raw))[0] == ord("{")
    return envelope.decode(data, dict[str, Raw]) if is_object else {}


def is_map(data: bytes) -> bool:
    return not _READERS.keys().isdisjoint(_keys(envelope.json_bytes(data)))


def read(data: bytes) -> MapFile:
    data = envelope.json_bytes(data)
    for key in _keys(data):
        if key in _READERS:
            return _READERS[key](data)
    raise Refusal(
        "It is not a map: a Universal VTT file has the key `resolution`, and a One Page Dungeon has `rects`."
    )
