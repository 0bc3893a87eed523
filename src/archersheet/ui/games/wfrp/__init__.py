"""WFRP's own parts of the window. Those that start-up does not need are imported on first use."""

from archersheet.ui.base.looks import Looks, PageKind
from archersheet.ui.base.page import Host
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.games.wfrp.front import Front, Identity, Vitals


def _career_path(subject: Subject) -> Part:
    from archersheet.ui.games.wfrp.career_path import CareerPath

    return CareerPath(subject)


def _load(subject: Subject) -> Part:
    from archersheet.ui.games.wfrp.load import Load

    return Load(subject)


def _paste(workspace: Host, text: str) -> None:
    from archersheet.ui.paste.dialog import PasteDialog

    PasteDialog(workspace, text)


LOOKS = Looks(
    Identity,
    Vitals,
    Front,
    _career_path,
    _load,
    [PageKind("careers", "Careers", "games.wfrp.careers_page", "CareersPage")],
    _paste,
)
