"""Portraits and maps: write-once files beside the campaign, named by their hash."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import files

LARGEST = 30 * files.MEGABYTE
_FOLDER = "archersheet-pictures"


def path_of(campaign_path: Path, name: str) -> Path:
    return campaign_path.parent / _FOLDER / name


def keep(campaign_path: Path, data: bytes) -> str:
    import hashlib

    name = hashlib.sha256(data).hexdigest()[:32] + (".png" if data.startswith(b"\x89PNG") else ".jpg")
    path = path_of(campaign_path, name)
    if not path.exists():
        try:
            path.parent.mkdir(exist_ok=True)
            files.write(path, [data])
        except OSError as error:
            raise Refusal(f"Pictures cannot be kept in {path.parent}: {files.reason(error)}.") from error
    return name


def load(campaign_path: Path, name: str) -> bytes:
    """Empty if there is none: a missing picture is no error."""
    with contextlib.suppress(OSError):
        return path_of(campaign_path, name).read_bytes() if name else b""
    return b""


def carry(states: Iterable[Campaign], source: Path, destination: Path) -> None:
    """Copy the pictures of these states of a campaign to where a copy of it is going."""
    names: set[str] = set()
    for campaign in states:
        names.update(body.portrait for body in campaign.bodies)
        names.update(encounter.background for encounter in campaign.encounters)
    for name in names:
        if data := load(source, name):
            keep(destination, data)
