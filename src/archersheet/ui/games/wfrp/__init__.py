"""WFRP's own parts of the window. Those that start-up does not need are imported on first use."""

from archersheet.ui.base.looks import Looks
from archersheet.ui.base.page import Host, Page
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.games.wfrp.front import Front, Identity, Vitals


def _career_path(subject: Subject) -> Part:
    from archersheet.ui.games.wfrp.career_path import CareerPath

    return CareerPath(subject)


def _load(subject: Subject) -> Part:
    from archersheet.ui.games.wfrp.load import Load

    return Load(subject)


def _careers_page(workspace: Host) -> Page:
    from archersheet.ui.games.wfrp.careers_page import CareersPage

    return CareersPage(workspace)


def _paste(workspace: Host, text: str) -> None:
    from archersheet.ui.paste.dialog import PasteDialog

    PasteDialog(workspace, text)


LOOKS = Looks(Identity, Vitals, Front, _career_path, _load, [("careers", "Careers")], _careers_page, _paste)
