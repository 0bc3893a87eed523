"""The journal for reading: everything for the GM, or for the players only what they were told."""

from collections.abc import Iterator, Sequence
from typing import Literal

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.journal.recap import recap
from archersheet.campaign.players.shown import Chapter, Event

Detail = Literal["recap", "events", "working"]


def _events(campaign: Campaign, span: evenings.Span, detail: Detail, *, public: bool) -> Iterator[Event]:
    day = 0 if campaign.day > 1 else 1
    for place in span.places:
        entry = log.at(campaign.log, place)
        is_whole = detail == "working" or entry.title.startswith(log.NOTE)
        own = "(Secret) " * entry.secret + (entry.text if is_whole else entry.title)
        text = entry.for_players if public else own
        if lines := [line.strip() for line in text.splitlines() if line.strip()]:
            if entry.day and entry.day != day:
                day, lines[0] = entry.day, f"Day {entry.day}. {lines[0]}"
            yield Event(entry.time[11:16], lines)


def chapters(
    campaign: Campaign, spans: Sequence[evenings.Span], detail: Detail = "working", *, public: bool
) -> list[Chapter]:
    made = [
        Chapter(
            span.title,
            " · ".join(filter(None, (span.evening.game_date, span.day and f"played on {span.day}"))),
            recap(campaign, span, public=public),
            span.evening.notes if span.evening.notes_are_public or not public else "",
            list(_events(campaign, span, detail, public=public)) if detail != "recap" else [],
        )
        for span in spans
    ]
    return [each for each in made if each.recap or each.notes or each.events]
