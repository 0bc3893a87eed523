"""The log. Entries stay as raw JSON until shown, in pages, so that a long log costs nothing."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

import msgspec
from msgspec import Raw, Struct

Log = tuple[tuple[Raw, ...], ...]
PAGE = 256


class Entry(Struct, frozen=True, omit_defaults=True):
    """Unknown fields are harmless here, since the raw entry is what gets saved."""

    time: str = ""
    title: str = ""
    lines: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    encounter: str = ""
    public: str = ""  # what the players' window may show

    @property
    def text(self) -> str:
        dice = (f"Dice: {' '.join(map(str, self.dice))}",) if self.dice else ()
        return "\n".join((self.title, *self.lines, *dice))


_decoder = msgspec.json.Decoder(Entry)


def entry(
    title: str, lines: Sequence[str] = (), dice: Sequence[int] = (), encounter: str = "", public: str = ""
) -> Entry:
    return Entry(
        datetime.now().isoformat(" ", "seconds"), title, tuple(lines), tuple(dice), encounter, public
    )


def allowed_anyway(*objections: str) -> list[str]:
    return [f"Allowed anyway: {objection}" for objection in objections if objection]


def paged(entries: Sequence[Raw]) -> Log:
    return tuple(tuple(entries[start : start + PAGE]) for start in range(0, len(entries), PAGE))


def appended(log: Log, new: Entry) -> Log:
    raw = Raw(msgspec.json.encode(new))
    return (*log[:-1], (*log[-1], raw)) if log and len(log[-1]) < PAGE else (*log, (raw,))


def length(log: Log) -> int:
    return (len(log) - 1) * PAGE + len(log[-1]) if log else 0


def read(raw: Raw) -> Entry:
    try:
        return _decoder.decode(raw)
    except (ValueError, msgspec.MsgspecError):
        return Entry(
            title="An entry that cannot be read", lines=(bytes(raw).decode(errors="replace")[:2000],)
        )


def latest(log: Log) -> Entry:
    return read(log[-1][-1]) if log else Entry()


def newest_first(log: Log) -> Iterator[Entry]:
    return (read(raw) for page in reversed(log) for raw in reversed(page))


def matching(page: Sequence[Raw], text: str, most: int) -> list[Entry]:
    """A page's entries that have every word, newest first."""
    words = text.casefold().split()

    def fits(each: Entry) -> bool:
        whole = f"{each.time} {each.text}".casefold()
        return all(word in whole for word in words)

    return list(islice(filter(fits, map(read, reversed(page))), most))


def as_markdown(name: str, log: Log) -> str:
    parts, day = [f"# {_escaped(name)}\n"], None
    for each in (read(raw) for page in log for raw in page):
        date, _, time = each.time.partition(" ")
        if date != day:
            parts.append(f"\n## {_escaped(date)}\n\n")
            day = date
        title, *rest = each.text.splitlines() or [""]
        parts.append(f"- {_escaped(time[:5])} **{_escaped(title)}**\n")
        parts += [f"  - {_escaped(line)}\n" for line in rest if line.strip()]
    return "".join(parts)


_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+](?= )")


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + found[0], " ".join(text.split()))
