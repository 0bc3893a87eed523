"""Where the user was, and how they like the window. Losing this file loses no work."""

import contextlib
from copy import deepcopy
from typing import Annotated, Literal

import msgspec

from archersheet.storage import folders, small_files

MOST_RECENT = 12


class Visit(msgspec.Struct):
    path: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]{1,2000}\Z")]
    name: str = ""
    game: str = ""
    page: str = ""
    subject: str = ""
    is_sample: bool = False


class Settings(msgspec.Struct, dict=True):
    """What the app remembers that belongs to no campaign."""

    recent: list[Visit] = []  # the latest first
    geometry: bytes = b""
    panel_share: Annotated[float, msgspec.Meta(ge=0.1, le=0.9)] = 0.44
    text_percent: Annotated[int, msgspec.Meta(ge=80, le=200)] = 100
    theme: Literal["system", "light", "dark"] = "system"
    animated: bool = True
    shows_forecast: bool = True
    dismissed_tips: list[str] = []
    paper: Literal["", "A4", "Letter"] = ""

    def __post_init__(self) -> None:
        self._as_stored = deepcopy(msgspec.structs.asdict(self))

    def visit(self, path: str) -> Visit:
        visit = next((each for each in self.recent if each.path == path), Visit(path))
        self.recent = [visit, *(each for each in self.recent if each is not visit)][:MOST_RECENT]
        return visit

    def forget(self, path: str) -> None:
        self.recent = [each for each in self.recent if each.path != path]

    def save(self) -> None:
        """Writes only what this window changed, over what any other has stored since."""
        before, on_disk = self._as_stored, small_files.read(folders.settings_file(), Settings)
        stored = on_disk or Settings(**before)
        visited = [each for each in self.recent if each is self.recent[0] or each not in before["recent"]]
        forgotten = {each.path for each in before["recent"]} - {each.path for each in self.recent}
        settled = forgotten | {each.path for each in visited}
        self.recent = [*visited, *(each for each in stored.recent if each.path not in settled)][:MOST_RECENT]
        now = msgspec.structs.asdict(self)
        changes = {name: value for name, value in now.items() if name == "recent" or value != before[name]}
        merged = msgspec.structs.replace(stored, **changes)
        with contextlib.suppress(OSError):
            if merged != on_disk:
                folders.home().mkdir(parents=True, exist_ok=True)
                small_files.write(folders.settings_file(), merged)
            self._as_stored = deepcopy(now)


def load() -> Settings:
    return small_files.read(folders.settings_file(), Settings) or Settings()
