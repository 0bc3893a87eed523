"""A journal's chapters as Markdown, or as plain text for paper."""

import re
from collections.abc import Iterator, Sequence

from archersheet.campaign.players.shown import Chapter

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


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
