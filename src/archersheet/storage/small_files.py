"""The app's own small files, which name paths. Losing one loses no work.

A path need not be valid Unicode. Python's json can write such a text and read it back; msgspec cannot.
"""

from pathlib import Path

import msgspec

from archersheet.core.base.records import Refusal
from archersheet.storage import files


def write(path: Path, value: msgspec.Struct) -> None:
    import json

    files.write(path, [json.dumps(msgspec.to_builtins(value), indent=1).encode()])


def read[T: msgspec.Struct](path: Path, shape: type[T]) -> T | None:
    """None if it is missing or damaged."""
    try:
        data = files.read(path, files.MEGABYTE)
        if b"\\ud" not in data:  # the usual case, which spares start-up the import
            return msgspec.json.decode(files.text_of(data), type=shape)
        import json

        return msgspec.convert(json.loads(data), shape)
    except Refusal, ValueError, msgspec.MsgspecError, RecursionError:
        return None
