"""A campaign file that this window holds: its lock, its writes and its backups."""

import contextlib
import errno
import time
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import backups, campaign_format, files, folders, library
from archersheet.storage.envelope import NotDamaged

BACKUP_EVERY_SECONDS = 600
Stamp = tuple[int, int, int, int]


class InUse(NotDamaged):
    pass


def lock(path: Path) -> QLockFile:
    """Qt clears a lock whose process is gone. Where no lock can be made, work goes on without."""
    with contextlib.suppress(OSError):
        folders.locks().mkdir(parents=True, exist_ok=True)
    held = QLockFile(str(folders.locks() / f"{folders.key_of(path)}.lock"))
    if not held.tryLock(0) and held.error() == QLockFile.LockError.LockFailedError:
        raise InUse("It is open in another Archersheet window. Close it there, or work on a copy.")
    return held


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock = lock(self.path)
        self._stamp: Stamp | None = None
        self._checksum: int | None = None
        self._backed_up: Campaign | None = None
        self.backed_up_at = -float("inf")

    def close(self) -> None:
        self._lock.unlock()

    def _stamp_now(self) -> Stamp | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    @property
    def is_missing(self) -> bool:
        return self._stamp_now() is None

    def load(self, game_id: str = "") -> Campaign:
        stamp, data = self._stamp_now(), files.read(self.path, campaign_format.LARGEST)
        campaign = campaign_format.decode(data, game_id)
        self._stamp, self._checksum = stamp, zlib.crc32(data)
        return campaign

    def changed_elsewhere(self) -> bytes | None:
        """What another program has put there since this one last read or wrote it."""
        if self._stamp_now() in (None, self._stamp):
            return None
        data = self.path.read_bytes()
        return None if zlib.crc32(data) == self._checksum else data

    def save(self, campaign: Campaign) -> Path | None:
        """If another program changed the file, its version is kept beside it, and named here."""
        theirs, kept = self.changed_elsewhere(), None
        if theirs is not None:
            kept = files.free_path(
                self.path.parent, f"{self.path.stem[:80]} (changed elsewhere {datetime.now():%Y-%m-%d %H.%M})"
            )
            files.write(kept, [theirs])
        checksum = 0

        def measured(chunks: Iterable[bytes]) -> Iterator[bytes]:
            nonlocal checksum
            size = 0
            for chunk in chunks:
                size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
                if size > campaign_format.LARGEST:
                    raise OSError(errno.EFBIG, "The campaign has outgrown the size that can be opened")
                yield chunk

        try:
            files.write(self.path, measured(campaign_format.encode(campaign)))
        except OSError:
            if kept:  # theirs is still in place, and each retry would make another copy
                kept.unlink(missing_ok=True)
            raise
        self._stamp, self._checksum = self._stamp_now(), checksum
        return kept

    def overwrite(self, campaign: Campaign) -> None:
        """For a place that the user chose. A campaign there is replaced only if it can be backed up."""
        try:
            backups.keep(self.path, campaign_format.load(self.path))
        except Refusal:
            library.require_no_campaign(self.path)
        self._stamp = self._stamp_now()
        self.save(campaign)

    def back_up(self, campaign: Campaign, *, now: bool = False) -> None:
        """Every few minutes of work, unless asked for at once. Its failure must not stop a save."""
        is_due = now or time.monotonic() - self.backed_up_at > BACKUP_EVERY_SECONDS
        if is_due and campaign is not self._backed_up:
            with contextlib.suppress(OSError):
                backups.keep(self.path, campaign)
                self._backed_up, self.backed_up_at = campaign, time.monotonic()

    def back_up_as_opened(self, campaign: Campaign) -> None:
        """Skipped if the newest backup has it already, so that looking pushes no old one out."""
        with contextlib.suppress(OSError, IndexError):
            if backups.of(self.path)[0].holds_the_same(campaign):
                self._backed_up = campaign
        self.back_up(campaign, now=True)
