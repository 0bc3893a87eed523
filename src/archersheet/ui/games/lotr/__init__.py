"""LotR's own parts of the window."""

from archersheet.ui.base.looks import Looks
from archersheet.ui.base.page import Host
from archersheet.ui.games.lotr.front import Front, Identity, Vitals
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject


def _picks(subject: LotrSubject) -> LotrPart:
    from archersheet.ui.games.lotr.picks import Picks

    return Picks(subject)


def _paste(workspace: Host, text: str | None) -> None:
    from archersheet.games.lotr.pasted.reader import LotrReader
    from archersheet.ui.paste.dialog import PasteDialog

    PasteDialog(workspace, text, LotrReader(workspace.session.game))


LOOKS = Looks(Identity, Vitals, Front, _picks, paste=_paste)
