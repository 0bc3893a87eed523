"""LotR's own parts of the window."""

from archersheet.ui.games.lotr.front import Front, Identity, Vitals
from archersheet.ui.sheet import Looks
from archersheet.ui.sheet.subject import Part, Subject


def _picks(subject: Subject) -> Part:
    from archersheet.ui.games.lotr.picks import Picks

    return Picks(subject)


LOOKS = Looks(Identity, Vitals, Front, _picks)
