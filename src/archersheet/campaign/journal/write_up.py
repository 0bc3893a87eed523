"""The journal for reading: everything for the GM, or for the players only what they were told."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.journal.recap import recap
from archersheet.campaign.players.shown import Chapter, Event

Detail = Literal["recap", "events", "working"]
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def _events(campaign: Campaign, span: evenings.Span, detail: Detail, *, public: bool) -> Iterator[Event]:
    for place in span.places:
        entry = log.at(campaign.log, place)
        is_whole = detail == "working" or entry.title.startswith(log.NOTE)
        own = "(Secret) " * entry.secret + (entry.text if is_whole else entry.title)
        text = entry.for_players if public else own
        if lines := [line.strip() for line in text.splitlines() if line.strip()]:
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


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + found[0], " ".join(text.split()))


def as_markdown(title: str, chapters: Sequence[Chapter]) -> str:
    parts = [f"# {_escaped(title)}"]
    for chapter in chapters:
        parts += [f"## {_escaped(chapter.title)}", _escaped(chapter.dates)]
        parts.append("\n".join(f"- {_escaped(line)}" for line in chapter.recap))
        if chapter.notes:
            parts += ["### Notes", *map(_escaped, chapter.notes.splitlines())]
        if chapter.events:
            lines = (
                f"  - {_escaped(line)}" if place else f"- {_escaped(f'{event.time} {line}')}"
                for event in chapter.events
                for place, line in enumerate(event.lines)
            )
            parts += ["### What happened", "\n".join(lines)]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_plain(chapters: Sequence[Chapter]) -> Iterator[tuple[str, str]]:
    """Headings, each with its text, for paper."""
    for chapter in chapters:
        yield chapter.title, "\n".join(filter(None, (chapter.dates, *chapter.recap)))
        if chapter.notes:
            yield f"{chapter.title}: notes", chapter.notes
        if chapter.events:
            lines = (f"{event.time}  " + "\n– ".join(event.lines) for event in chapter.events)
            yield f"{chapter.title}: what happened", "\n".join(lines)
