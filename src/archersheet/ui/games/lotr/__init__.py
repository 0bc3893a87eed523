"""LotR's own parts of the window."""

from archersheet.ui.base.looks import Looks
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.games.lotr.front import Front, Identity, Vitals


def _picks(subject: Subject) -> Part:
    from archersheet.ui.games.lotr.picks import Picks

    return Picks(subject)


LOOKS = Looks(Identity, Vitals, Front, _picks)
