"""The log as a journal: evenings of play, and a recap of each."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice, pairwise
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from archersheet.campaign import log
from archersheet.campaign.document import Campaign, Combatant, logged
from archersheet.campaign.evenings import Evening
from archersheet.core.base.records import Refusal, find, put
from archersheet.core.base.wording import counted, listed
from archersheet.core.model.character import Character

_BREAK = timedelta(hours=6)  # so that play may go past midnight
_PAGES_KEPT = 2_000
_HIGHLIGHTS = ("party", "fate", "spoils", "xp", "advance", "time", "goods", "note")
_MOST_OF_A_KIND = 3
_MOST_NAMES = 8


class _Glance(Struct, frozen=True):
    """As much of an entry as it takes to place and count it."""

    time: str = ""
    kind: str = ""
    encounter: str = ""
    fell: tuple[str, ...] = ()
    secret: bool = False


class _Page(NamedTuple):
    entries: Sequence[Raw]
    glances: list[_Glance]
    breaks: list[int]


class Span(NamedTuple):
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


_decoder = msgspec.json.Decoder(_Glance)
_pages: dict[int, _Page] = {}  # by the id of a page, which each keeps alive; an edit changes only the last


def _glance(raw: Raw) -> _Glance:
    try:
        return _decoder.decode(raw)
    except (ValueError, RecursionError):
        return _Glance()


def _is_break(before: _Glance, after: _Glance) -> bool:
    try:
        gap = datetime.fromisoformat(after.time) - datetime.fromisoformat(before.time)
    except (ValueError, TypeError):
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
    return logged(campaign, f"Note: {first}", rest, public=text.strip() if is_public else "", kind="note")


def _glances(campaign: Campaign, places: range) -> Iterator[tuple[int, _Glance]]:
    for first in range(places.start - places.start % log.PAGE, places.stop, log.PAGE):
        if first < log.length(campaign.log):
            skipped = max(0, places.start - first)
            glances = _page(campaign.log[first // log.PAGE]).glances
            yield from enumerate(glances[skipped : places.stop - first], first + skipped)


def known_as(combatant: Combatant[Character], body: Character) -> str:
    """What the players call it; empty if they have not seen it."""
    return "" if combatant.hidden else combatant.alias or body.title


def _few(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return listed([*names[:_MOST_NAMES], *([counted(rest, "other")] if rest > 0 else [])])


def _fight(campaign: Campaign, encounter_id: str, rounds: int, fell: Sequence[str], *, public: bool) -> str:
    """An encounter's name is the GM's own, and may give the plot away."""
    encounter = find(campaign.encounters, encounter_id)
    combatants = {each.id: each for each in encounter.combatants} if encounter else {}
    names = []
    for each in filter(None, map(combatants.get, dict.fromkeys(fell))):
        body = each.body or find(campaign.characters, each.id)
        if body and body.dead:  # a Fate point or the GM may have undone it
            names.append(known_as(each, body) if public else body.title)
    what = f"{encounter.title}: a fight" if encounter and not public else "A fight"
    fallen = f", in which {_few([*filter(None, names)])} fell" if any(names) else ""
    length = f" of {counted(rounds, 'round')}" if rounds else ""
    return f"{what}{length}{fallen}."


def _sentence(text: str) -> str:
    line = text.strip().partition("\n")[0].removeprefix("Note: ")
    line = line if len(line) < 240 else line[:240] + "…"
    return line if line.endswith((".", "!", "?", "…")) else line + "."


def recap(campaign: Campaign, span: Span, *, public: bool = False) -> list[str]:
    """A few sentences, in the order that things happened."""
    fights: dict[str, tuple[int, list[str], list[int]]] = {}
    by_kind: dict[str, list[int]] = {}
    for place, each in _glances(campaign, span.places):
        if public and each.secret:
            continue
        by_kind.setdefault(each.kind, []).append(place)
        if each.encounter and each.kind in ("", "fight", "round", "attack", "harm"):
            _, fell, rounds = fights.setdefault(each.encounter, (place, [], []))
            fell += each.fell
            rounds += [place] * (each.kind == "round")

    def told(place: int) -> str:
        entry = log.at(campaign.log, place)
        return entry.for_players if public else entry.title

    if public:  # a fight of which they were told nothing has not happened yet
        fights = {
            key: fight
            for key, fight in fights.items()
            if any(
                each.encounter == key and told(at)
                for at, each in _glances(campaign, range(fight[0], span.end))
            )
        }
    news = [
        (place, _fight(campaign, key, len(rounds), fell, public=public))
        for key, (place, fell, rounds) in fights.items()
    ]
    for kind in _HIGHLIGHTS:
        latest = ((place, text) for place in reversed(by_kind.get(kind, ())) if (text := told(place)))
        news += [(place, _sentence(text)) for place, text in islice(latest, _MOST_OF_A_KIND)]
    rolled = [
        counted(len(by_kind[kind]), kind) for kind in ("attack", "test") if kind in by_kind and not public
    ]
    return [text for _, text in sorted(news)] + ([f"In all, {listed(rolled)}."] if rolled else [])
