"""WFRP's own parts of the window. Those that start-up does not need are imported on first use."""

from archersheet.ui.base.looks import Looks, PageKind
from archersheet.ui.base.page import Host
from archersheet.ui.games.wfrp.front import Front, Identity, Vitals
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject


def _spending(subject: WfrpSubject) -> WfrpPart:
    from archersheet.ui.games.wfrp.spending import Spending

    return Spending(subject)


def _load(subject: WfrpSubject) -> WfrpPart:
    from archersheet.ui.games.wfrp.load import Load

    return Load(subject)


def _paste(workspace: Host, text: str | None) -> None:
    from archersheet.games.wfrp.pasted.reader import WfrpReader
    from archersheet.ui.paste.dialog import PasteDialog

    PasteDialog(workspace, text, WfrpReader(workspace.session.game))


LOOKS = Looks(
    Identity,
    Vitals,
    Front,
    _spending,
    _load,
    [PageKind("careers", "Careers", "games.wfrp.careers_page", "CareersPage")],
    _paste,
)
