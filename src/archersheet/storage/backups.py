"""Dated, compressed copies of each campaign, thinned with age."""

import contextlib
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted
from archersheet.storage import campaign_format, files, folders, small_files

KEPT_LATEST = 10
KEPT_DAYS = 14
KEPT_MONTHS = 24
_STAMP = "%Y-%m-%d_%H-%M-%S_%f"
_PACKED, _ORIGINAL = ".json.gz", ".original.json"
_NAME = re.compile(r"(?:(\d+)\.)?([-_\d]+)(?:\.json\.gz|\.original\.json)")

# Why a backup was made: as work goes on, or before a deletion or restore, which may be the first of a run.
type Occasion = Literal["routine", "first loss", "further loss"]


class BackupLabel(msgspec.Struct, frozen=True):
    """Kept beside each backup, so that listing them opens none."""

    name: str = "Unknown campaign"
    path: str = ""
    holds: str = ""
    checksum: int = 0
    occasion: Occasion = "routine"


class Backup(NamedTuple):
    """One earlier state of a campaign, on disk."""

    number: int  # orders them, since a clock can be set back; 0 for what format 1 left
    time: datetime
    path: Path

    @property
    def is_original(self) -> bool:
        return self.path.name.endswith(_ORIGINAL)

    @property
    def label_path(self) -> Path:
        return self.path.with_name(self.path.name.removesuffix(_PACKED) + ".label")

    @property
    def label(self) -> BackupLabel:
        return small_files.read(self.label_path, BackupLabel) or BackupLabel()

    def holds_the_same(self, campaign: Campaign) -> bool:
        return self.label.checksum == _checksum(campaign_format.encode(campaign))

    def load(self, game_id: str = "") -> Campaign:
        import gzip

        try:
            with self.path.open("rb") if self.is_original else gzip.open(self.path) as stream:
                data = stream.read(campaign_format.LARGEST + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Refusal(f"This backup cannot be read: {error}") from error
        files.require_size(len(data), campaign_format.LARGEST)
        return campaign_format.decode(data, game_id)


def folder_for(campaign_path: Path) -> Path:
    return folders.backups() / folders.key_of(campaign_path)


def _in_folder(folder: Path) -> list[Backup]:
    found = []
    for path in folder.glob("*.json*"):
        if name := _NAME.fullmatch(path.name):
            with contextlib.suppress(ValueError):
                found.append(Backup(int(name[1] or 0), datetime.strptime(name[2], _STAMP), path))
    return sorted(found, reverse=True)


def of(campaign_path: Path) -> list[Backup]:
    """The last written first."""
    return _in_folder(folder_for(campaign_path))


def last_good(campaign_path: Path) -> tuple[Backup, Campaign] | None:
    for backup in of(campaign_path):
        try:
            return backup, backup.load()
        except Refusal:
            continue
    return None


def of_missing_campaigns() -> list[Backup]:
    """The newest backup of each campaign that was deleted, or has gone from where it was."""
    newest = (backups[0] for folder in folders.backups().glob("*") if (backups := _in_folder(folder)))
    return sorted(
        (each for each in newest if not os.path.isfile(each.label.path)),  # noqa: PTH113 - never raises
        key=lambda each: each.time,
        reverse=True,
    )


def _checksum(chunks: Iterable[bytes]) -> int:
    return reduce(lambda so_far, chunk: zlib.crc32(chunk, so_far), chunks, 0)


def _compressed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    yield from map(packer.compress, chunks)
    yield packer.flush()


def _label(
    campaign_path: Path, campaign: Campaign, checksum: int, occasion: Occasion = "routine"
) -> BackupLabel:
    names = ", ".join(character.title for character in campaign.characters[:8]) or "No characters"
    more = f" and {len(campaign.characters) - 8} more" if len(campaign.characters) > 8 else ""
    holds = (
        f"{names}{more}; {counted(len(campaign.encounters), 'encounter')}; "
        f"{log.length(campaign.log):,} in the journal"
    )
    return BackupLabel(campaign.title, str(campaign_path), holds, checksum, occasion)


def _store(backup: Backup, label: BackupLabel, chunks: Iterable[bytes]) -> None:
    backup.path.parent.mkdir(parents=True, exist_ok=True)
    for litter in backup.path.parent.glob(".*.part"):
        litter.unlink()
    small_files.write(backup.label_path, label)
    try:
        files.write(backup.path, chunks)
    except OSError:
        backup.label_path.unlink()  # or each retry on a full disk would leave another
        raise


def keep(
    campaign_path: Path, campaign: Campaign, now: datetime | None = None, occasion: Occasion = "routine"
) -> None:
    older, now = of(campaign_path), now or datetime.now()
    number = older[0].number + 1 if older else 1
    backup = Backup(number, now, folder_for(campaign_path) / f"{number:06}.{now:{_STAMP}}{_PACKED}")
    chunks = list(campaign_format.encode(campaign))
    _store(backup, _label(campaign_path, campaign, _checksum(chunks), occasion), _compressed(chunks))
    for old in surplus([backup, *(each for each in older if not each.is_original)]):
        with contextlib.suppress(OSError):  # the next backup tries again
            old.path.unlink()
            old.label_path.unlink()


def keep_original(campaign_path: Path, campaign: Campaign, data: bytes) -> None:
    """A file of an older format, byte for byte and for good, so that the older app can still open it."""
    if not any(each.is_original and each.path.read_bytes() == data for each in of(campaign_path)):
        now = datetime.now()
        backup = Backup(0, now, folder_for(campaign_path) / f"{now:{_STAMP}}{_ORIGINAL}")
        _store(backup, _label(campaign_path, campaign, zlib.crc32(data)), [data])


def surplus(newest_first: list[Backup]) -> list[Backup]:
    """Each occasion has its own latest, so that a run of deletions pushes out nothing from before it.

    Days and months count only when they have a backup, so a long break loses none.
    """
    by_occasion: dict[Occasion, list[Backup]] = {}
    for backup in newest_first:
        by_occasion.setdefault(backup.label.occasion, []).append(backup)
    kept = {backup for alike in by_occasion.values() for backup in alike[:KEPT_LATEST]}
    for period, count in (("%Y-%m-%d", KEPT_DAYS), ("%Y-%m", KEPT_MONTHS)):
        last_of: dict[str, Backup] = {}
        for backup in newest_first:
            last_of.setdefault(backup.time.strftime(period), backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in newest_first if backup not in kept]
