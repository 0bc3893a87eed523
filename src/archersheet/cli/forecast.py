"""`archersheet forecast`: an encounter played many times over, on as many cores as help."""

import gc
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, Encounter, with_encounter
from archersheet.campaign.fight.forecasts import forecast_of, left_out, why_not
from archersheet.cli import text
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted, folded, listed, percent
from archersheet.core.combat.forecast import BATCH, Forecast, Totals
from archersheet.core.model.character import Character
from archersheet.storage import campaign_format

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_MOST_CORES = 8
_WORTH_A_CORE = 0.25  # seconds of work; starting another process takes about half of that


class Job(NamedTuple):
    campaign: bytes
    encounter: str
    as_set: bool
    seed: str
    fights: int

    def play(self, forecast: Forecast[Character], batches: Sequence[int]) -> Totals:
        tally = Totals()
        for number in batches:
            deque(
                forecast.batch(self.seed, number, min(BATCH, self.fights - number * BATCH), tally), maxlen=0
            )
        return tally


def _end_with_parent() -> None:
    """However that ends, even if it is killed. Ctrl+C is for the parent to answer."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _help(job: Job, forecast: Forecast[Character] | None, batches: Sequence[int], answer: Connection) -> None:
    _end_with_parent()
    forecast = forecast or forecast_of(campaign_format.decode(job.campaign), job.encounter, as_set=job.as_set)
    answer.send(job.play(forecast, batches))


def _start_helper(job: Job, forecast: Forecast[Character], batches: Sequence[int]) -> Callable[[], Totals]:
    """Gives the way to wait for its answer."""
    from multiprocessing import get_context

    # A fork starts at once, with all that has been worked out. It is safe only on Linux, and without Qt.
    forks = sys.platform == "linux" and "PySide6" not in sys.modules
    context = get_context("fork") if forks else get_context("spawn")
    answer, theirs = context.Pipe(duplex=False)
    helper = context.Process(
        target=_help, args=(job, forecast if forks else None, batches, theirs), daemon=True
    )
    helper.start()
    theirs.close()

    def wait() -> Totals:
        tally: Totals = answer.recv()
        helper.join()
        return tally

    return wait


def _tally(job: Job, forecast: Forecast[Character]) -> Totals:
    first, *rest = range(-(-job.fights // BATCH))
    began = time.perf_counter()
    tally = job.play(forecast, [first])
    worth = int((time.perf_counter() - began) * len(rest) / _WORTH_A_CORE)
    cores = max(1, min(_MOST_CORES, os.process_cpu_count() or 1, worth))
    answers = [_start_helper(job, forecast, rest[core::cores]) for core in range(1, cores)]
    tally.add(job.play(forecast, rest[::cores]))
    for answer in answers:
        tally.add(answer())
    return tally


def _named(campaign: Campaign, name: str | None) -> Encounter[Character]:
    if not campaign.encounters:
        raise Refusal("This campaign has no encounters.")
    if name is None:
        return campaign.encounters[0]
    exact = [each for each in campaign.encounters if each.name == name]
    found = exact or [each for each in campaign.encounters if folded(each.title) == folded(name.strip())]
    if len(found) > 1:
        raise Refusal(f"{len(found)} encounters are called “{name}”. Rename one.")
    if not found:
        names = listed(f"“{' '.join(each.title.split())}”" for each in campaign.encounters[:10])
        raise Refusal(f"There is no encounter called “{name}”. This campaign has {names}.")
    return found[0]


def _on_map(encounter: Encounter[Character], file: str, square: float | None) -> Encounter[Character]:
    """The map's edge holds the fighters in only if they are all on it."""
    from archersheet.cli import ground

    found = ground.read(file, square)
    places = (each.place for each in encounter.combatants)
    has_all = all(0 < x < found.size.real and 0 < y < found.size.imag for x, y in places)
    pieces = tuple(each for each in found.pieces if has_all or each.kind != "rim")
    return replace(encounter, pieces=pieces, uses_map=True)


def run(
    file: str,
    name: str | None,
    fights: int,
    seed: str | None,
    *,
    as_set: bool,
    as_json: bool,
    ground: tuple[str, float | None] | None = None,
) -> str:
    with text.reading(file, campaign_format.LARGEST) as data:
        campaign = campaign_format.decode(data)
    encounter = _named(campaign, name)
    if ground:
        campaign = with_encounter(campaign, _on_map(encounter, *ground))
        data = b"".join(campaign_format.encode(campaign))
    forecast = forecast_of(campaign, encounter.id, as_set=as_set)
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()  # fighters refer to each other, so a long forecast would otherwise fill the memory
    job = Job(data, encounter.id, as_set, str(Random().random()) if seed is None else seed, fights)
    tally, start = _tally(job, forecast), forecast.start
    wins = {side: tally.wins.get(side, 0) for side in start.sides}
    fighters = [
        (
            who.name,
            who.side,
            tally.share(tally.falls.get(who.id, 0)),
            tally.share(tally.wounds_lost.get(who.id, 0)),
        )
        for who in start.fighters
    ]
    stuck = ("" if tally.wins else "No fight was ever decided. ") + why_not(start, tally)
    if as_json:
        return text.as_json(
            {
                "encounter": encounter.name,
                "fights": tally.fights,
                "wins": {side: tally.share(count) for side, count in wins.items()},
                "undecided": tally.share(tally.undecided),
                "margin": max(map(tally.margin, wins.values())),
                "rounds": tally.share(tally.rounds),
                "fighters": [
                    dict(zip(("name", "side", "falls", "wounds_lost"), row, strict=True)) for row in fighters
                ],
                "left_out": left_out(start),
                **({"note": stuck} if stuck else {}),
            }
        )
    sides = [
        [side, percent(tally.share(count)), f"± {tally.margin(count):.1%}"]
        for side, count in [*wins.items(), ("(undecided)", tally.undecided)]
    ]
    rows = [[name, side, percent(falls), f"{lost:.1f}"] for name, side, falls, lost in fighters]
    length = counted(tally.share(tally.rounds), "round")
    return "\n\n".join(
        [
            text.table([[f"{encounter.title}: {tally.fights:,} fights, of {length} on average"]]),
            text.table([["Side", "Wins", "Margin"], *sides]),
            text.table([["Fighter", "Side", "Falls", "Wounds lost"], *rows]),
            text.table([[line] for line in (stuck, left_out(start)) if line]),
        ]
    )
