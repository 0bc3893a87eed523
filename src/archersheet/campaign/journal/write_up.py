"""The journal for reading: everything for the GM, or for the players only what they were told."""

from collections.abc import Iterator, Sequence
from typing import Literal

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.journal.recap import recap
from archersheet.campaign.players.shown import Chapter, Event

Detail = Literal["recap", "events", "working"]


def known(campaign: Campaign, places: Sequence[int]) -> Sequence[int]:
    """Someone who plays alone is not told what unseen foes do, until the fight is over."""
    fights = campaign.encounters if campaign.alone else ()
    blind = {each.id for each in fights if Table(campaign, each.id).is_played_blind}
    heroes = {each.id for each in campaign.characters}

    def is_unseen(entry: log.LogEntry) -> bool:
        is_of_a_foe = entry.about and entry.about[0] not in heroes
        return bool(entry.encounter in blind and is_of_a_foe and not entry.public)

    return [place for place in places if not is_unseen(log.at(campaign.log, place))] if blind else places


def _events(campaign: Campaign, span: evenings.Span, detail: Detail, *, public: bool) -> Iterator[Event]:
    day = 0 if campaign.day > 1 else 1
    for place in known(campaign, span.places):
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
