"""LotR's own parts of the window."""

from archersheet.ui.base.looks import Looks
from archersheet.ui.base.page import Host
from archersheet.ui.games.lotr.front import Front, Identity, Vitals
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject


def _picks(subject: LotrSubject) -> LotrPart:
    from archersheet.ui.games.lotr.picks import Picks

    return Picks(subject)


def _make(host: Host, name: str, race: str, order: str) -> None:
    from archersheet.ui.games.lotr.creation import make_hero

    make_hero(host, name, race, order)


LOOKS = Looks(Identity, Vitals, Front, _picks, "Choose for yourself…", _make)
