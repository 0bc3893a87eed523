"""Portraits and maps: write-once files beside the campaign, named by their hash."""

import contextlib
import hashlib
from pathlib import Path

from archersheet.campaign.document import Campaign
from archersheet.storage import files

LARGEST = 30 * files.MEGABYTE
_FOLDER = "archersheet-pictures"


def path_of(campaign_path: Path, name: str) -> Path:
    return campaign_path.parent / _FOLDER / name


def keep(campaign_path: Path, data: bytes) -> str:
    name = hashlib.sha256(data).hexdigest()[:32] + (".png" if data.startswith(b"\x89PNG") else ".jpg")
    path = path_of(campaign_path, name)
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        files.write(path, [data])
    return name


def load(campaign_path: Path, name: str) -> bytes:
    """Empty if there is none: a missing picture is no error."""
    with contextlib.suppress(OSError):
        return path_of(campaign_path, name).read_bytes() if name else b""
    return b""


def carry(campaign: Campaign, source: Path, destination: Path) -> None:
    """Copy a campaign's pictures to where a copy of it is going."""
    for name in {body.portrait for body in campaign.bodies} | {
        encounter.background for encounter in campaign.encounters
    }:
        if data := load(source, name):
            keep(destination, data)
