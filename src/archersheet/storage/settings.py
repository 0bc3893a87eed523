"""Where the user was, and how they like the window. Losing this file loses no work."""

import contextlib
from typing import Annotated, Literal

import msgspec

from archersheet.core.base.records import Refusal
from archersheet.storage import files, folders

MOST_RECENT = 12


class Visit(msgspec.Struct):
    path: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]{1,2000}\Z")]
    name: str = ""
    game: str = ""
    page: str = ""
    subject: str = ""


class Settings(msgspec.Struct):
    recent: list[Visit] = []  # the latest first
    geometry: bytes = b""
    panel_share: Annotated[float, msgspec.Meta(ge=0.1, le=0.9)] = 0.47
    text_percent: Annotated[int, msgspec.Meta(ge=80, le=200)] = 100
    theme: Literal["system", "light", "dark"] = "system"
    animated: bool = True
    shows_forecast: bool = True
    dismissed_tips: list[str] = []
    paper: Literal["", "A4", "Letter"] = ""

    def visit(self, path: str) -> Visit:
        visit = next((each for each in self.recent if each.path == path), Visit(path))
        self.recent = [visit, *(each for each in self.recent if each is not visit)][:MOST_RECENT]
        return visit

    def forget(self, path: str) -> None:
        self.recent = [each for each in self.recent if each.path != path]

    def save(self) -> None:
        with contextlib.suppress(OSError, UnicodeError):
            folders.home().mkdir(parents=True, exist_ok=True)
            files.write(folders.settings_file(), [msgspec.json.format(msgspec.json.encode(self))])


def load() -> Settings:
    try:
        return msgspec.json.decode(
            files.text_of(files.read(folders.settings_file(), files.MEGABYTE)), type=Settings
        )
    except (Refusal, msgspec.MsgspecError, RecursionError):
        return Settings()
