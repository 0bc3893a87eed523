"""WFRP's own parts of the window. Those that start-up does not need are imported on first use."""

from archersheet.ui.base.looks import Looks, PageKind
from archersheet.ui.games.wfrp.front import Front, Identity, Vitals
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject


def _spending(subject: WfrpSubject) -> WfrpPart:
    from archersheet.ui.games.wfrp.spending import Spending

    return Spending(subject)


def _load(subject: WfrpSubject) -> WfrpPart:
    from archersheet.ui.games.wfrp.load import Load

    return Load(subject)


LOOKS = Looks(
    Identity,
    Vitals,
    Front,
    _spending,
    _load,
    [PageKind("careers", "Careers", "games.wfrp.careers_page", "CareersPage")],
)
