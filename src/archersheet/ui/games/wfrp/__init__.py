"""WFRP's own parts of the window. Those that start-up does not need are imported on first use."""

from archersheet.ui.base.looks import Looks
from archersheet.ui.base.page import Host, RecordPart
from archersheet.ui.games.wfrp.front import Front, Identity, Vitals, open_the_bench
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject


def _spending(subject: WfrpSubject) -> WfrpPart:
    from archersheet.ui.games.wfrp.spending import Spending

    return Spending(subject)


def _load(subject: WfrpSubject) -> WfrpPart:
    from archersheet.ui.games.wfrp.load import LoadPart

    return LoadPart(subject)


def _make(host: Host, name: str, race: str, career: str) -> None:
    from archersheet.ui.games.wfrp.wizard import step_by_step

    step_by_step(host, name, race, career)


def _career(workspace: Host) -> RecordPart:
    from archersheet.ui.games.wfrp.career_part import CareerPart

    return CareerPart(workspace)


LOOKS = Looks(
    Identity,
    Vitals,
    Front,
    _spending,
    "Step by step…",
    _make,
    _load,
    {"careers": _career},
    open_the_bench,
)
