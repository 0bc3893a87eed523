"""The campaigns that the user has: listing, making and deleting them."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from archersheet.campaign.document import Campaign
from archersheet.core.records import Refusal, new_id
from archersheet.core.resources import RESOURCES
from archersheet.storage import backups, campaign_format, files, folders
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
    return Visit(str(path), cover.name + " (changed elsewhere)" * is_conflict, cover.game)


def known(recent: Iterable[Visit]) -> list[Visit]:
    """The recent ones that are still there, then the rest of the data folder."""
    found = {visit.path: visit for visit in recent if Path(visit.path).is_file()}
    others = [path for path in sorted(folders.campaigns().glob("*.json")) if str(path) not in found]
    return [*found.values(), *map(_glance, others)]
