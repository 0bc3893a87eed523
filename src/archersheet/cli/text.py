"""Input and output that the commands share."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from archersheet.core.base.records import Refusal
from archersheet.storage import files


@contextmanager
def reading(name: str, most: int) -> Iterator[bytes]:
    """A file's bytes. Any refusal inside the block is put down to that file."""
    try:
        yield files.read_stream(sys.stdin.buffer, most) if name == "-" else files.read(Path(name), most)
    except Refusal as reason:
        raise Refusal(f"{'standard input' if name == '-' else name}: {reason}") from reason


def as_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value)).decode()


def as_json_list(values: Iterable[object]) -> str:
    """One value a line, which for a long list is much quicker than indenting."""
    return (b"[\n" + b",\n".join(map(msgspec.json.encode, values)) + b"\n]").decode()


def table(rows: Sequence[Sequence[str]]) -> str:
    cells = [["".join(c if c.isprintable() else " " for c in cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in cells)
