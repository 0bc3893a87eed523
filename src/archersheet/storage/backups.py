"""Dated, compressed copies of each campaign, thinned with age."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import msgspec

from archersheet.campaign import log
from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted
from archersheet.storage import campaign_format, files, folders

KEPT_LATEST = 10
KEPT_DAYS = 14
KEPT_MONTHS = 24
_STAMP = "%Y-%m-%d_%H-%M-%S_%f"
_SUFFIX = ".json.gz"


class Label(msgspec.Struct, frozen=True):
    """Kept beside each backup, so that listing them opens none."""

    name: str = "Unknown campaign"
    path: str = ""
    holds: str = ""
    checksum: int = 0


class Backup(NamedTuple):
    path: Path
    time: datetime

    @property
    def label_path(self) -> Path:
        return self.path.with_name(self.path.name.removesuffix(_SUFFIX) + ".label")

    @property
    def label(self) -> Label:
        try:
            return msgspec.json.decode(self.label_path.read_bytes(), type=Label)
        except (OSError, ValueError, msgspec.MsgspecError):
            return Label()

    def holds_the_same(self, campaign: Campaign) -> bool:
        return self.label.checksum == _checksum(campaign_format.encode(campaign))

    def load(self, game_id: str = "") -> Campaign:
        import gzip

        try:
            with gzip.open(self.path) as stream:
                data = stream.read(campaign_format.LARGEST + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Refusal(f"This backup cannot be read: {error}") from error
        files.require_size(len(data), campaign_format.LARGEST)
        return campaign_format.decode(data, game_id)


def folder_for(campaign_path: Path) -> Path:
    return folders.backups() / folders.key_of(campaign_path)


def _in_folder(folder: Path) -> list[Backup]:
    found = []
    for path in folder.glob(f"*{_SUFFIX}"):
        try:
            found.append(Backup(path, datetime.strptime(path.name.removesuffix(_SUFFIX), _STAMP)))
        except ValueError:
            continue
    return sorted(found, key=lambda backup: backup.time, reverse=True)


def of(campaign_path: Path) -> list[Backup]:
    """Newest first."""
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
        (each for each in newest if not Path(each.label.path).is_file()),
        key=lambda each: each.time,
        reverse=True,
    )


def _checksum(chunks: Iterable[bytes]) -> int:
    return reduce(lambda so_far, chunk: zlib.crc32(chunk, so_far), chunks, 0)


def _compressed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    yield from map(packer.compress, chunks)
    yield packer.flush()


def keep(campaign_path: Path, campaign: Campaign, now: datetime | None = None) -> None:
    folder, now = folder_for(campaign_path), now or datetime.now()
    folder.mkdir(parents=True, exist_ok=True)
    for litter in folder.glob(".*.part"):
        litter.unlink()
    backup = Backup(folder / f"{now.strftime(_STAMP)}{_SUFFIX}", now)
    names = ", ".join(character.title for character in campaign.characters[:8]) or "No characters"
    more = f" and {len(campaign.characters) - 8} more" if len(campaign.characters) > 8 else ""
    holds = (
        f"{names}{more}; {counted(len(campaign.encounters), 'encounter')}; "
        f"{log.length(campaign.log):,} in the log"
    )
    chunks = list(campaign_format.encode(campaign))
    files.write(
        backup.label_path,
        [msgspec.json.encode(Label(campaign.title, str(campaign_path), holds, _checksum(chunks)))],
    )
    files.write(backup.path, _compressed(chunks))
    for old in surplus(_in_folder(folder)):
        if old != backup:  # a clock that was set back must not thin the newest away
            old.path.unlink(missing_ok=True)
            old.label_path.unlink(missing_ok=True)


def surplus(newest_first: list[Backup]) -> list[Backup]:
    """Days and months count only when they have a backup, so a long break loses none."""
    kept = set(newest_first[:KEPT_LATEST])
    for period, count in (("%Y-%m-%d", KEPT_DAYS), ("%Y-%m", KEPT_MONTHS)):
        last_of: dict[str, Backup] = {}
        for backup in newest_first:
            last_of.setdefault(backup.time.strftime(period), backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in newest_first if backup not in kept]
