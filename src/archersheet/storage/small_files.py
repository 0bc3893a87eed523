"""The app's own small files, which name paths. Losing one loses no work.

A path need not be valid Unicode. Python's json can write such a text and read it back; msgspec cannot.
"""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from archersheet.core.base.records import Refusal
from archersheet.storage import files

T = TypeVar("T", bound=msgspec.Struct)


def write(path: Path, value: msgspec.Struct) -> None:
    files.write(path, [json.dumps(msgspec.to_builtins(value), indent=1).encode()])


def read(path: Path, shape: type[T]) -> T | None:
    """None if it is missing or damaged."""
    try:
        return msgspec.convert(json.loads(files.read(path, files.MEGABYTE)), shape)
    except (Refusal, ValueError, msgspec.MsgspecError, RecursionError):
        return None
