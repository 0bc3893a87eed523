"""LotR's own parts of the window."""

from archersheet.ui.base.looks import Looks
from archersheet.ui.games.lotr.front import Front, Identity, Vitals
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject


def _picks(subject: LotrSubject) -> LotrPart:
    from archersheet.ui.games.lotr.picks import Picks

    return Picks(subject)


LOOKS = Looks(Identity, Vitals, Front, _picks)
