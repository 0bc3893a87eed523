"""What the box can find, and the order in which it offers it."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import folded
from archersheet.core.model.character import Character
from archersheet.ui.base.page import Place
from archersheet.ui.base.subject import Subject
from archersheet.ui.shell.window import MainWindow

MOST_SHOWN = 40
_PLURAL = re.compile(r"(?<=\w\w[hx])es$|(?<=\w\w[^s])s$")
_COUNTED = re.compile(r"(buy|sell) +([0-9]{1,6}) *[x×]? +(.+)", re.IGNORECASE)


class Find(NamedTuple):
    name: str
    kind: str
    enter: Callable[[], str]  # what Enter will do, worked out only for the one chosen
    act: Callable[[], object]
    words: str = ""  # others that find it
    keys: str = ""
    with_count: Callable[[int], object] | None = None  # in place of `act`, for "buy 7 arrows"
    secret: bool | None = None  # whether it is kept from the players, if there is that choice


class Here(NamedTuple):
    """Where the box was opened, and whom it acts for."""

    window: MainWindow
    subject: Subject[Character, object] | None
    secret: bool | None = None  # once the user has said

    @property
    def someone(self) -> Subject[Character, object]:
        if self.subject is None:
            raise Refusal("Open a character's sheet, or select a fighter, first.")
        return self.subject

    def audience(self, *, secret: bool) -> str:
        told = ", kept from the players" if secret else ", for the players to see"
        return "" if self.window.session.campaign.alone else told

    def place(self, name: str, kind: str, enter: str, place: Place, words: str = "") -> Find:
        return Find(name, kind, lambda: enter, lambda: self.window.go(place), words)


def refused(name: str, reason: str) -> Find:
    def refuse() -> None:
        raise Refusal(reason)

    return Find(name, "Not yet", lambda: reason, refuse)


class Index:
    def __init__(self, finds: Iterable[Find]) -> None:
        self._rows = [
            (name := folded(each.name), f"{name} {folded(f'{each.kind} {each.words}')}", each)
            for each in finds
        ]

    def search(self, text: str) -> list[Find]:
        """An exact name, then names that start so, then words that do. Ties keep the order of the index."""
        if asked := _COUNTED.fullmatch(text):
            return [
                each._replace(name=f"{asked[2]} × {each.name}", act=partial(each.with_count, int(asked[2])))
                for each in self.search(f"{asked[1]} {asked[3]}")
                if each.with_count
            ]
        wanted = " ".join(folded(text).split())
        words = [_PLURAL.sub("", word) for word in wanted.split()]

        def rank(row: tuple[str, str, Find]) -> tuple[bool, ...]:
            name, whole, _ = row
            return (
                name not in (wanted, f"the {wanted}", f"a {wanted}"),
                not name.startswith(wanted),
                not any(f" {word}" in f" {name}" for word in words),
                not all(f" {word}" in f" {whole}" for word in words),
                name not in words,
            )

        found = [row for row in self._rows if all(word in row[1] for word in words)]
        return [row[2] for row in sorted(found, key=rank)[:MOST_SHOWN]]
