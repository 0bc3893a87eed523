"""The campaigns that the user has: listing, making and deleting them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.resources import RESOURCES
from archersheet.storage import backups, campaign_format, files, folders, pictures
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


def delete(path: Path, campaign: Campaign) -> None:
    """Only once it is safely among the backups."""
    backups.keep(path, campaign)
    path.unlink(missing_ok=True)


class _Cover(msgspec.Struct):
    name: str
    game: str


def _glance(path: Path) -> Visit:
    try:
        cover = msgspec.json.decode(files.text_of(files.read(path, campaign_format.LARGEST)), type=_Cover)
    except (Refusal, msgspec.MsgspecError, RecursionError):
        return Visit(str(path), f"{path.stem} (damaged)")
    is_conflict = "(changed elsewhere" in path.stem
    return Visit(str(path), cover.name + (" (changed elsewhere)" if is_conflict else ""), cover.game)


def known(recent: Iterable[Visit]) -> list[Visit]:
    """The recent ones that are still there, then the rest of the data folder."""
    # Unlike Path.is_file, this does not raise for a folder that may not be read.
    found = {visit.path: visit for visit in recent if os.path.isfile(visit.path)}  # noqa: PTH113
    others = [path for path in sorted(folders.campaigns().glob("*.json")) if str(path) not in found]
    return [*found.values(), *map(_glance, others)]


def copy_of(campaign: Campaign, original: Path, how: str) -> Path:
    """A new file in the data folder, so that the original is never touched."""
    path = create(replace(campaign, name=f"{campaign.title[:180]} ({how})"))
    pictures.carry(campaign, original, path)
    return path


def recover(backup: backups.Backup) -> Path:
    """Back where it was if that folder is still there, which keeps its backups and pictures."""
    campaign, path = backup.load(), Path(backup.label.path)
    if not backup.label.path or path.exists() or not path.parent.is_dir():
        return create(campaign)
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
