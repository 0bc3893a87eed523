"""Reading with a limit, and writing so that a file is always either the old one or the new."""

import contextlib
import errno
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from archersheet.core.base.records import Refusal

MEGABYTE = 1_000_000
LARGEST_TEXT = 2 * MEGABYTE
_HELD_BY_ANOTHER = (5, 32)  # Windows' "access is denied" and "sharing violation"
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)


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
        raise Refusal(
            f"It is not UTF-8 text (line {line}). Save it again as UTF-8: "
            "in a spreadsheet's Save dialog, choose “CSV UTF-8”."
        ) from error


def write(path: Path, chunks: Iterable[bytes]) -> None:
    """Python's own file calls, unlike QSaveFile, raise on a short write and release the GIL."""
    path = path.resolve()
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    partial = partial_of(path)
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as stream:
            stream.writelines(chunks)
            stream.flush()
            _sync(stream.fileno())
        if exists:
            with contextlib.suppress(OSError):  # not every disk keeps permissions
                partial.chmod(stat.S_IMODE(path.stat().st_mode))
        _replace(partial, path)
    except BaseException:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
    _sync_folder(path.parent)


def partial_of(path: Path) -> Path:
    """A fixed name, so that a crash leaves at most one of these and the next write clears it."""
    return path.with_name(f".{shortened(path.name, 100)}.{zlib.crc32(os.fsencode(path.name)):08x}.part")


def _replace(partial: Path, path: Path) -> None:
    """On Windows a virus scanner or an indexer holds a new file for a moment."""
    for wait in _WAITS:
        try:
            partial.replace(path)
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_BY_ANOTHER:
                raise
            time.sleep(wait)
        else:
            return
    partial.replace(path)


def _sync(handle: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache. Network disks may know nothing better."""
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def safe_stem(name: str) -> str:
    """A file name that every system takes, whatever the user typed."""
    stem = " ".join("".join(c if c.isalnum() or c in "-'" else " " for c in name).split())[:50].strip(" -")
    return f"{stem} file" if _DEVICE.fullmatch(stem) else stem or "Unnamed"


def shortened(name: str, most_bytes: int) -> str:
    """Disks limit a name's bytes, not its letters."""
    while len(os.fsencode(name)) > most_bytes:
        name = name[:-1]
    return name


def free_path(folder: Path, stem: str, suffix: str = ".json") -> Path:
    path, count = folder / f"{stem}{suffix}", 1
    while path.exists():
        count += 1
        path = folder / f"{stem} {count}{suffix}"
    return path
