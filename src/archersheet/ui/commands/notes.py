"""Before and after the fight: pasting, the party, the spoils and the journal."""

from archersheet.core.base.records import Refusal
from archersheet.ui.shell.window import MainWindow


def _paste(window: MainWindow, text: str | None) -> None:
    paste = window.session.looks.paste
    if paste is None:
        raise Refusal("This game has no reader of pasted text.")
    paste(window.workspace, text)  # type: ignore[arg-type]


def paste_profiles(window: MainWindow) -> None:
    _paste(window, None)


def type_profile(window: MainWindow) -> None:
    _paste(window, "")
