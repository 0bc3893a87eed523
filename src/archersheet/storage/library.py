"""The campaigns that the user has: listing, making and deleting them."""

import contextlib
import os
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.resources import RESOURCES
from archersheet.storage import backups, campaign_format, envelope, files, folders, pictures
from archersheet.storage.settings import Visit


def sample(game_id: str) -> Campaign:
    return campaign_format.load(RESOURCES / "samples" / f"{game_id}.json")


def new_path(campaign: Campaign) -> Path:
    """With a random tail, so that it never takes over a deleted campaign's backups."""
    return folders.campaigns() / f"{files.safe_stem(campaign.name)} {new_id()[:6]}.json"


def create(campaign: Campaign) -> Path:
    path = new_path(campaign)
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, campaign_format.encode(campaign))
    return path


class _Cover(msgspec.Struct):
    name: str
    game: str


def _glance(path: Path) -> Visit:
    try:
        cover: _Cover = envelope.decode(
            envelope.json_bytes(files.read(path, campaign_format.LARGEST)), _Cover
        )
    except Refusal:
        return Visit(str(path), f"{path.stem} (damaged)")
    is_conflict = "(changed elsewhere" in path.stem
    return Visit(str(path), cover.name + (" (changed elsewhere)" if is_conflict else ""), cover.game)


def known(recent: Iterable[Visit]) -> list[Visit]:
    """The recent ones that are still there, then the rest of the data folder."""
    # Unlike Path.is_file, this does not raise for a folder that may not be read.
    found = {visit.path: visit for visit in recent if os.path.isfile(visit.path)}  # noqa: PTH113
    others = [path for path in sorted(folders.campaigns().glob("*.json")) if str(path) not in found]
    visits = [*found.values(), *map(_glance, others)]
    return [
        _told_apart(visit, [each for each in visits if (each.name, each.game) == (visit.name, visit.game)])
        for visit in visits
    ]


def _told_apart(visit: Visit, namesakes: list[Visit]) -> Visit:
    """Of campaigns with one name, as after saving elsewhere, all but the last saved are marked."""
    if len(namesakes) > 1:
        with contextlib.suppress(OSError):
            saved = {each.path: Path(each.path).stat().st_mtime for each in namesakes}
            if saved[visit.path] < max(saved.values()):
                when = datetime.fromtimestamp(saved[visit.path])
                return replace(visit, name=f"Older: {visit.name} ({when:%Y-%m-%d %H:%M})")
    return visit


def copy_of(campaign: Campaign, original: Path, how: str) -> Path:
    """A new file in the data folder, so that the original is never touched."""
    return _adopt(replace(campaign, name=f"{campaign.title[:180]} ({how})"), original)


def _adopt(campaign: Campaign, original: Path) -> Path:
    """The pictures go first, so that a failure leaves no campaign behind."""
    folders.campaigns().mkdir(parents=True, exist_ok=True)
    pictures.carry([campaign], original, new_path(campaign))
    return create(campaign)


def recover(backup: backups.Backup) -> Path:
    """Back where it was if that folder is still there, which keeps its backups and pictures."""
    campaign, path = backup.load(), Path(backup.label.path)
    if not backup.label.path or path.exists() or not path.parent.is_dir():
        return _adopt(campaign, path)
    files.write(path, campaign_format.encode(campaign))
    return path


def require_no_campaign(path: Path) -> None:
    """Even if the system's dialog was told to replace it. A damaged or newer one counts too."""
    try:
        data = files.read(path, campaign_format.LARGEST)
    except Refusal:
        return
    if re.search(rb'"archersheet"\s*:\s*"campaign"', data):
        raise Refusal("That file is a campaign. Choose another name.")
