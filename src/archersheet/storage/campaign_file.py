"""A campaign file that this window holds: its lock, its writes and its backups."""

import contextlib
import errno
import time
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import backups, campaign_format, envelope, files, folders, library
from archersheet.storage.envelope import NotDamaged

BACKUP_EVERY_SECONDS = 600
type Stamp = tuple[int, int, int, int]


class InUse(NotDamaged):
    pass


class Clash(NamedTuple):
    """What a save found in place of the file that this window had left there."""

    was_missing: bool = False
    damage: str = ""  # why it could not be opened
    kept: Path | None = None  # where its bytes are now, if it had any


def lock(path: Path) -> QLockFile:
    """Qt clears a lock whose process is gone. Where no lock can be made, work goes on without."""
    with contextlib.suppress(OSError):
        folders.locks().mkdir(parents=True, exist_ok=True)
    held = QLockFile(str(folders.locks() / f"{folders.key_of(path)}.lock"))
    if not held.tryLock(0) and held.error() == QLockFile.LockError.LockFailedError:
        raise InUse("It is open in another Archersheet window. Close it there, or work on a copy.")
    return held


class CampaignFile:
    """An open campaign's file: its lock, its saves, and changes made to it from outside."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock = lock(self.path)
        self._stamp: Stamp | None = None
        self._checksum: int | None = None
        self._older: Campaign | None = None  # what the file holds, while it is in an older format
        self._backed_up: Campaign | None = None
        self.backed_up_at = self._last_loss_at = -float("inf")
        self.backup_failure: OSError | None = None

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

    @property
    def is_disturbed(self) -> bool:
        """Whether it has gone or changed since this window last read or wrote it."""
        try:
            return self.is_missing or self.changed_elsewhere() is not None
        except OSError:
            return True

    def load(self, game_id: str = "") -> Campaign:
        stamp, data = self._stamp_now(), files.read(self.path, campaign_format.LARGEST)
        campaign = campaign_format.decode(data, game_id)
        self._stamp, self._checksum = stamp, zlib.crc32(data)
        self._older = campaign if envelope.format_of(data) < envelope.FORMAT else None
        return campaign

    def changed_elsewhere(self) -> bytes | None:
        """What another program has put there since this one last read or wrote it."""
        if (stamp := self._stamp_now()) in (None, self._stamp):
            return None
        data = self.path.read_bytes()
        if zlib.crc32(data) != self._checksum:
            return data
        self._stamp = stamp
        return None

    def _keep_original(self) -> None:
        if self._older and not self.is_missing:
            try:
                backups.keep_original(self.path, self._older, self.path.read_bytes())
            except OSError as error:
                why = f"the file is in an older format, and cannot be backed up first ({files.reason(error)})"
                raise OSError(error.errno, why) from error

    def _set_aside(self, theirs: bytes, game_id: str) -> Clash:
        damage, kept = "", None
        try:
            campaign_format.decode(theirs, game_id)
        except Refusal as reason:
            damage = str(reason)
        if theirs:
            stem = (
                f"{files.shortened(self.path.stem, 160)} (changed elsewhere {datetime.now():%Y-%m-%d %H.%M})"
            )
            kept = files.free_path(self.path.parent, stem)
            files.write(kept, [theirs])
        return Clash(damage=damage, kept=kept)

    def save(self, campaign: Campaign) -> Clash | None:
        """If another program changed the file, its version is kept beside it."""
        clash = None
        if (theirs := self.changed_elsewhere()) is not None:
            clash = self._set_aside(theirs, campaign.game)
        elif self._stamp and self.is_missing:
            clash = Clash(was_missing=True)
        else:
            self._keep_original()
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
            if clash and clash.kept:  # theirs is still in place, and each retry would make another copy
                clash.kept.unlink(missing_ok=True)
            raise
        self._stamp, self._checksum = self._stamp_now(), checksum
        self._older = None
        return clash

    def overwrite(self, campaign: Campaign) -> None:
        """For a place that the user chose. A campaign there is replaced only if it can be backed up."""
        try:
            backups.keep(self.path, self.load())
        except Refusal:
            library.require_no_campaign(self.path)
        self._stamp = self._stamp_now()
        self.save(campaign)

    def delete(self, campaign: Campaign) -> None:
        """Only once it is safely among the backups, with any change that another program has made."""
        backups.keep(self.path, campaign)
        self._backed_up = campaign
        if self.changed_elsewhere() is not None:
            backups.keep(self.path, self.load())
        self._keep_original()
        self.path.unlink(missing_ok=True)

    def back_up(self, campaign: Campaign, *, now: bool = False) -> None:
        """Every few minutes of work, unless asked for at once. A failure is noted, and stops no save."""
        is_due = now or time.monotonic() - self.backed_up_at > BACKUP_EVERY_SECONDS
        if self.backup_failure or (is_due and campaign is not self._backed_up):
            self._keep(campaign, "routine")

    def back_up_before_loss(self, campaign: Campaign) -> None:
        """Before a deletion or a restore. Those within a few minutes of each other are one run."""
        is_first = time.monotonic() - self._last_loss_at > BACKUP_EVERY_SECONDS
        if self.backup_failure or campaign is not self._backed_up:
            self._keep(campaign, "first loss" if is_first else "further loss")
        self._last_loss_at = time.monotonic()

    def _keep(self, campaign: Campaign, occasion: backups.Occasion) -> None:
        try:
            backups.keep(self.path, campaign, occasion=occasion)
        except OSError as error:
            self.backup_failure = error
        else:
            self._backed_up, self.backed_up_at, self.backup_failure = campaign, time.monotonic(), None

    def back_up_as_opened(self, campaign: Campaign) -> None:
        """Skipped if the newest backup has it already, so that looking pushes no old one out."""
        with contextlib.suppress(OSError, IndexError):
            if backups.of(self.path)[0].holds_the_same(campaign):
                self._backed_up = campaign
        self.back_up(campaign, now=True)
