"""What the paste dialog may ask of a game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

from archersheet.core.base.names import name_key
from archersheet.core.base.records import HIGHEST_SCORE, LONGEST_NAME, LONGEST_TEXT, Refusal
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry

UNANSWERED = "?"
_LONGEST_MENTION = 5  # in words
_DENIALS = ("no", "not", "without", "never", "lost")
type Listed = tuple[str, str]  # a list's title, and an entry for it


class Lack(NamedTuple):
    """Something that a fighter usually has, and of which nothing was read."""

    lacking: str
    so: str = ""

    def __str__(self) -> str:
        verb = "were" if self.lacking.endswith("s") else "was"
        return f"No {self.lacking} {verb} read{f', so {self.so}' if self.so else ''}."


class Mention(NamedTuple):
    """Something that is worth offering, if loose text names it."""

    listed: Listed
    is_common: bool = False  # such as Swim or Bold, which count only with a capital or alone


class Draft(NamedTuple):
    """One block as it was read. All of it is text, so that any of it can be corrected."""

    name: str
    cells: Mapping[str, str]  # by score; one that is no whole number is still to settle
    lists: Mapping[str, tuple[str, ...]]  # by title, such as "Skills"
    notes: str = ""
    is_scheme: bool = False
    is_hero: bool = False  # more likely a player's character than a foe
    has_points: bool = False  # the text gave its Courage or the like
    rest: Character | None = None  # whatever else the text gave
    lines: tuple[int, int] = (0, 0)  # its first and last in the text, from 1
    answer: str = ""  # to the reader's question: empty if that does not arise, or UNANSWERED

    def with_entries(self, entries: Sequence[Listed]) -> Self:
        lists = {title: (*old, *(e for to, e in entries if to == title)) for title, old in self.lists.items()}
        return self._replace(lists=lists)

    def number(self, key: str) -> int | None:
        text = self.cells.get(key, "").strip().removeprefix("+" if self.is_scheme else "")
        return int(text) if text.isdecimal() and len(text) < 9 and int(text) <= HIGHEST_SCORE else None


class Reading(NamedTuple):
    drafts: list[Draft]
    problems: list[str]  # one for each block that could not be read


class Reader(ABC):
    """A game's reader of pasted characters and foes."""

    scores: ClassVar[Mapping[str, str]]  # each key's column heading
    lists: ClassVar[tuple[str, ...]]
    hint: ClassVar[str]
    caveat: ClassVar[str] = ""  # what a foe's record has no place for
    question: ClassVar[str] = ""  # what a text may leave unsaid about all its drafts
    answers: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def read(self, text: str) -> Reading:
        """Refuses a text in which nothing can be read."""

    @abstractmethod
    def rows(self, text: str) -> tuple[list[dict[str, object]], list[str]]:
        """What `archersheet profiles --json` prints, and the problems."""

    @abstractmethod
    def gaps(self, draft: Draft) -> list[Lack]: ...

    @property
    @abstractmethod
    def vocabulary(self) -> Mapping[str, Mention]:
        """By the key of each name."""

    @abstractmethod
    def understood(self, title: str, entry: str) -> str:
        """What an entry of a list will become; empty if it is only kept as written."""

    @abstractmethod
    def character(self, draft: Draft, onto: Character | None = None) -> Character:
        """A new one, or `onto` with the draft's scores and with what it lacks of the draft's lists."""

    @abstractmethod
    def foe(self, draft: Draft, record_id: str) -> Entry: ...

    @abstractmethod
    def fighter(self, draft: Draft) -> Character:
        """The foe itself, for an encounter."""

    def unknown(self, draft: Draft) -> list[str]:
        """What will have no effect."""
        entries = ((title, each) for title, entries in draft.lists.items() for each in entries)
        return [entry for title, entry in entries if not self.understood(title, entry)]

    def loose_text(self, draft: Draft) -> str:
        return draft.notes

    def offers(self, draft: Draft) -> list[Listed]:
        """What its loose text names and its lists lack."""
        meant = {
            title: ";".join(self.understood(title, each) for each in entries)
            for title, entries in draft.lists.items()
        }
        held = {each for title, text in meant.items() for each in self._named_in(text) if each[0] == title}
        return [each for each in self._named_in(self.loose_text(draft)) if each not in held]

    def _named_in(self, text: str) -> dict[Listed, None]:
        found: dict[Listed, None] = {}
        for clause in re.split(r"[.,;!?\n|+•]", text[:LONGEST_TEXT]):
            words, place = re.findall(r"[^\W_][\w'’/-]*", clause), 0
            while place < len(words) and words[place].casefold() not in _DENIALS:
                for end in range(min(len(words), place + _LONGEST_MENTION), place, -1):
                    word = self.vocabulary.get("".join(map(name_key, words[place:end])))
                    if word and (not word.is_common or len(words) == 1 or (place and words[place].istitle())):
                        found[word.listed], place = None, end - 1
                        break
                place += 1
        return found

    def career(self, draft: Draft) -> dict[str, object]:
        """The fields of a career, from a scheme."""
        raise Refusal("This game has no advance schemes.")

    def settled(self, draft: Draft, *, partly: bool = False) -> dict[str, int]:
        """The scores as numbers. With `partly`, the empty cells are left out."""
        if len(draft.name) > LONGEST_NAME:
            raise Refusal(f"The name “{draft.name[:30]}…” is longer than {LONGEST_NAME} letters.")
        numbers = {}
        for key, heading in self.scores.items():
            if (number := draft.number(key)) is not None:
                numbers[key] = number
            elif not partly or draft.cells.get(key, "").strip():
                raise Refusal(
                    f"{draft.name or 'Unnamed'}: {heading} still needs a number from 0 to {HIGHEST_SCORE}."
                )
        return numbers
