"""Reading with a limit, and writing so that a file is always either the old one or the new."""

import contextlib
import errno
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from archersheet.core.base.records import Refusal

MEGABYTE = 1_000_000
LARGEST_TEXT = 2 * MEGABYTE


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def read_stream(stream: BinaryIO, most: int) -> bytes:
    data = stream.read(most + 1)
    require_size(len(data), most)
    return data


def require_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(f"It is larger than the limit of {most // MEGABYTE} MB.")


def read(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as stream:
            require_size(os.fstat(stream.fileno()).st_size, most)
            return read_stream(stream, most)
    except OSError as error:
        raise Refusal(f"It cannot be read: {reason(error)}.") from error


def text_of(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"It is not UTF-8 text (line {line}). Save it as UTF-8 and try again.") from error


def write(path: Path, chunks: Iterable[bytes]) -> None:
    """Python's own file calls, unlike QSaveFile, raise on a short write and release the GIL."""
    path = path.resolve()
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    # A fixed name, so that a crash leaves at most one of these and the next write clears it.
    partial = path.with_name(f".{path.name[-100:]}.part")
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        if exists:
            with contextlib.suppress(OSError):  # not every disk keeps permissions
                partial.chmod(stat.S_IMODE(path.stat().st_mode))
        partial.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def safe_stem(name: str) -> str:
    """A file name that every system takes, whatever the user typed."""
    stem = " ".join("".join(c if c.isalnum() or c in "-'" else " " for c in name).split())[:50].strip(" -")
    return f"{stem} file" if _DEVICE.fullmatch(stem) else stem or "Unnamed"


def free_path(folder: Path, stem: str, suffix: str = ".json") -> Path:
    path, count = folder / f"{stem}{suffix}", 1
    while path.exists():
        count += 1
        path = folder / f"{stem} {count}{suffix}"
    return path
