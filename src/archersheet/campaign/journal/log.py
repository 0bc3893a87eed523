"""The log. Entries stay as raw JSON until shown, in pages, so that a long log costs nothing."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Literal, TypedDict, Unpack

import msgspec
from msgspec import Raw, Struct

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import has_words

Log = tuple[tuple[Raw, ...], ...]
PAGE = 256
NOTE = "Note: "  # how a note's title starts, in logs of every age
Kind = Literal[
    "note",
    "test",
    "attack",
    "move",  # or drawing, or loading
    "harm",
    "healing",
    "magic",
    "fight",  # one begins or ends
    "meeting",  # foes are met, or avoided
    "round",
    "left",  # someone flees or surrenders
    "fate",  # a Fate or Courage point saves someone
    "xp",  # awarded
    "advance",  # bought with XP
    "goods",  # bought, sold, paid or found
    "time",
    "party",  # someone joins or leaves
    "spoils",
    "story",  # an answer, or a roll on a table
]


class Marks(TypedDict, total=False):
    """What an entry is, for the recap, a sheet's own events, and the players' export."""

    kind: Kind
    about: Sequence[str]
    fell: Sequence[str]
    yards: float
    hit: bool
    secret: bool


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """Unknown fields are harmless here, since the raw entry is what gets saved."""

    time: str = ""
    title: str = ""
    lines: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    encounter: str = ""
    public: str = ""  # what the players are told. With none, the entry is the GM's alone
    kind: str = ""
    about: tuple[str, ...] = ()  # ids: whoever acts first, then those acted on
    fell: tuple[str, ...] = ()  # the ids of those whom it killed
    yards: float = 0  # of a move that the next step may join
    secret: bool = False  # the GM keeps it back, even from a hero's own sheet
    hit: bool | None = None  # of an attack, once it has landed: whether any of it hit
    day: int = 0  # of the campaign; 0 in logs from before it had days

    @property
    def for_players(self) -> str:
        return "" if self.secret else self.public

    @property
    def if_public(self) -> str:
        """What the players would be told. Lines hold working and foes' numbers, unless they are a note's."""
        whole_note = self.text.removeprefix(NOTE) if self.title.startswith(NOTE) else ""
        return self.public or whole_note or self.title

    @property
    def text(self) -> str:
        dice = (f"Dice: {' '.join(map(str, self.dice))}",) if self.dice else ()
        return "\n".join((self.title, *self.lines, *dice))


_decoder = msgspec.json.Decoder(LogEntry)


def entry(
    title: str,
    lines: Sequence[str] = (),
    dice: Sequence[int] = (),
    encounter: str = "",
    public: str = "",
    **marks: Unpack[Marks],
) -> LogEntry:
    return LogEntry(
        datetime.now().isoformat(" ", "seconds"),
        title,
        tuple(lines),
        tuple(dice),
        encounter,
        public,
        marks.get("kind", ""),
        tuple(marks.get("about", ())),
        tuple(marks.get("fell", ())),
        marks.get("yards", 0),
        marks.get("secret", False),
        marks.get("hit"),
    )


def allowed_anyway(*objections: str) -> list[str]:
    return [f"Allowed anyway: {objection}" for objection in objections if objection]


def paged(entries: Sequence[Raw]) -> Log:
    return tuple(tuple(entries[start : start + PAGE]) for start in range(0, len(entries), PAGE))


def appended(log: Log, new: LogEntry) -> Log:
    raw = Raw(msgspec.json.encode(new))
    return (*log[:-1], (*log[-1], raw)) if log and len(log[-1]) < PAGE else (*log, (raw,))


def amended(raw: Raw, **fields: object) -> Raw:
    """Fields that this version does not know are kept."""
    return Raw(msgspec.json.encode(msgspec.json.decode(raw, type=dict[str, Raw]) | fields))


def switched(log: Log, place: int, *, secret: bool) -> Log:
    """With an entry taken from the players, or given to them."""
    number, row = divmod(place, PAGE)
    page = log[number]
    try:
        public = _decoder.decode(page[row]).if_public
    except (ValueError, RecursionError) as error:
        raise Refusal("That entry cannot be read, so it stays the GM's.") from error
    raw = amended(page[row], secret=True) if secret else amended(page[row], secret=False, public=public)
    return (*log[:number], (*page[:row], raw, *page[row + 1 :]), *log[number + 1 :])


def without_latest(log: Log) -> Log:
    return (*log[:-1], log[-1][:-1]) if log[-1][1:] else log[:-1]


def length(log: Log) -> int:
    return (len(log) - 1) * PAGE + len(log[-1]) if log else 0


def read(raw: Raw) -> LogEntry:
    try:
        return _decoder.decode(raw)
    except ValueError, RecursionError, msgspec.MsgspecError:
        return LogEntry(
            title="An entry that cannot be read", lines=(bytes(raw).decode(errors="replace")[:2000],)
        )


def latest(log: Log) -> LogEntry:
    return read(log[-1][-1]) if log else LogEntry()


def newest_first(log: Log) -> Iterator[LogEntry]:
    return (read(raw) for page in reversed(log) for raw in reversed(page))


def lately(log: Log, body_id: str, most: int) -> list[LogEntry]:
    """The newest entries about someone, secrets aside. Only the last pages are looked at."""
    wanted = msgspec.json.encode(body_id)
    likely = (raw for page in reversed(log[-3:]) for raw in reversed(page) if wanted in bytes(raw))
    return list(islice((e for e in map(read, likely) if body_id in e.about and not e.secret), most))


def at(log: Log, place: int) -> LogEntry:
    return read(log[place // PAGE][place % PAGE])


def matching(page: Sequence[Raw], text: str) -> list[int]:
    """The places in a page of the entries that have every word, newest first."""
    entries = reversed(list(enumerate(map(read, page))))
    return [place for place, each in entries if has_words(f"{each.time} {each.text}", text)]
