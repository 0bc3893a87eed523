"""The log as a journal: evenings of play."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from archersheet.campaign.document import Campaign, logged
from archersheet.campaign.journal import log
from archersheet.campaign.journal.evening import Evening
from archersheet.core.base.records import Refusal, put

_BREAK = timedelta(hours=6)  # so that play may go past midnight
_PAGES_KEPT = 2_000


class Glance(Struct, frozen=True):
    """As much of an entry as it takes to place and count it."""

    time: str = ""
    kind: str = ""
    encounter: str = ""
    public: str = ""
    fell: tuple[str, ...] = ()
    secret: bool = False


class _Page(NamedTuple):
    entries: Sequence[Raw]
    glances: list[Glance]
    breaks: list[int]


class Span(NamedTuple):
    """An evening, and the stretch of the log that it covers."""

    evening: Evening
    number: int
    end: int
    day: str

    @property
    def title(self) -> str:
        return self.evening.title.strip() or f"Evening {self.number}"

    @property
    def places(self) -> range:
        return range(self.evening.start, self.end)


_decoder = msgspec.json.Decoder(Glance)
_pages: dict[int, _Page] = {}  # by the id of a page, which each keeps alive; an edit changes only the last


def _glance(raw: Raw) -> Glance:
    try:
        return _decoder.decode(raw)
    except ValueError, RecursionError:
        return Glance()


def _is_break(before: Glance, after: Glance) -> bool:
    try:
        gap = datetime.fromisoformat(after.time) - datetime.fromisoformat(before.time)
    except ValueError, TypeError:
        return False
    return abs(gap) >= _BREAK


def _page(entries: Sequence[Raw]) -> _Page:
    if id(entries) not in _pages:
        if len(_pages) > _PAGES_KEPT:
            _pages.clear()
        glances = list(map(_glance, entries))
        breaks = [place for place, pair in enumerate(pairwise(glances), 1) if _is_break(*pair)]
        _pages[id(entries)] = _Page(entries, glances, breaks)
    return _pages[id(entries)]


def spans(campaign: Campaign) -> list[Span]:
    """Oldest first, and never none."""
    pages, length = list(map(_page, campaign.log)), log.length(campaign.log)
    starts = {number * log.PAGE + place for number, page in enumerate(pages) for place in page.breaks}
    for number, (before, after) in enumerate(pairwise(pages), 1):
        if _is_break(before.glances[-1], after.glances[0]):
            starts.add(number * log.PAGE)
    kept = {each.start: each for each in campaign.evenings if each.start <= length}
    ordered = sorted((starts | kept.keys()) - {start for start, each in kept.items() if each.joined} | {0})
    return [
        Span(
            kept.get(start) or Evening(f"at-{start}", start),
            number,
            end,
            pages[start // log.PAGE].glances[start % log.PAGE].time[:10] if start < end else "",
        )
        for number, (start, end) in enumerate(pairwise([*ordered, length]), 1)
    ]


def with_evening(campaign: Campaign, evening: Evening) -> Campaign:
    return replace(campaign, evenings=put(campaign.evenings, evening))


def start_evening(campaign: Campaign, place: int) -> Campaign:
    if any(span.evening.start == place for span in spans(campaign)):
        raise Refusal("An evening already starts there.")
    old = next((each for each in campaign.evenings if each.start == place), Evening(f"at-{place}", place))
    return with_evening(campaign, replace(old, joined=False))


def join(campaign: Campaign, start: int) -> Campaign:
    """An evening to the one before it, which gains its title and notes."""
    for before, after in pairwise(span.evening for span in spans(campaign)):
        if after.start == start:
            lost = [after.title * bool(before.title), after.game_date * bool(before.game_date), after.notes]
            both = replace(
                before,
                title=before.title or after.title,
                game_date=before.game_date or after.game_date,
                notes="\n\n".join(filter(None, (before.notes, *lost))),
                notes_are_public=before.notes_are_public and (after.notes_are_public or not after.notes),
            )
            return with_evening(with_evening(campaign, both), Evening(after.id, start, joined=True))
    raise Refusal("There is no evening before this one.")


def add_note(campaign: Campaign, text: str, *, is_public: bool = False) -> Campaign:
    first, *rest = text.strip().splitlines() or [""]
    if not first:
        raise Refusal("The note is empty.")
    return logged(campaign, log.NOTE + first, rest, public=text.strip() if is_public else "", kind="note")


def set_secret(campaign: Campaign, place: int, *, secret: bool) -> Campaign:
    return replace(campaign, log=log.switched(campaign.log, place, secret=secret))


def glances(campaign: Campaign, places: range) -> Iterator[tuple[int, Glance]]:
    for first in range(places.start - places.start % log.PAGE, places.stop, log.PAGE):
        if first < log.length(campaign.log):
            skipped = max(0, places.start - first)
            page = _page(campaign.log[first // log.PAGE])
            yield from enumerate(page.glances[skipped : places.stop - first], first + skipped)
