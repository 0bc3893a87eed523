"""WFRP's own parts of the window. Those that start-up does not need are imported on first use."""

from typing import TYPE_CHECKING

from archersheet.ui.base.page import Page
from archersheet.ui.games.wfrp.front import Front, Identity, Vitals
from archersheet.ui.sheet import Looks
from archersheet.ui.sheet.subject import Part, Subject

if TYPE_CHECKING:
    from archersheet.ui.shell.workspace import Workspace


def _career_path(subject: Subject) -> Part:
    from archersheet.ui.games.wfrp.career_path import CareerPath

    return CareerPath(subject)


def _load(subject: Subject) -> Part:
    from archersheet.ui.games.wfrp.load import Load

    return Load(subject)


def _careers_page(workspace: "Workspace") -> Page:
    from archersheet.ui.games.wfrp.careers_page import CareersPage

    return CareersPage(workspace)


def _paste(workspace: "Workspace", text: str) -> None:
    from archersheet.ui.paste.dialog import PasteDialog

    PasteDialog(workspace, text)


LOOKS = Looks(Identity, Vitals, Front, _career_path, _load, [("careers", "Careers")], _careers_page, _paste)
