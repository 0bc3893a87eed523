"""What happens next: questions put to the dice, and rolls on random tables."""

import re
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from archersheet.campaign.document import Campaign, game_of, logged
from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal
from archersheet.core.base.resources import table
from archersheet.core.chance.dice import GM, Dice
from archersheet.core.chance.sums import read_sum
from archersheet.core.model.random_tables import RandomTable

YES_UP_TO = {"Even odds": 10, "Likely": 14, "Very likely": 17, "Unlikely": 6, "Very unlikely": 3}  # on a d20
MOST_ROLLS = 200  # for one result
_SUM = r"[0-9]*d(?:[0-9]+|%)(?:(?: ?\+ ?|-)(?:[0-9]*d)?[0-9]+| ?[x×*] ?[0-9]+(?:,000)?)*"
_DICE = re.compile(rf"(?:\[\[(?:/\w+ )?|`dice: ?)({_SUM})(?:\]\](?:\{{.*?\}})?|`)|\b({_SUM})", re.IGNORECASE)
_CALL = re.compile(
    r"(?:`dice: ?)?\[\[(?!/|[0-9]*d[0-9%])([^\[\]|^]++)[^\[\]]*\]\]`?|\[([^\[\]]+)\]\(oracle\S*\)"
    r"|(?:@\w+\[[^\[\]]*\]|(?<!\]))\{([^{}]+)\}|\b[Rr]oll on (?:the )?([\w' -]{1,80}?) [Tt]able"
)


def answer(odds: str, dice: Dice, working: list[str]) -> str:
    """An answer that only just came out has a twist. With no odds, it is an open question."""

    def drawn(kind: str) -> str:
        words = table("answers.json", dict[str, list[str]])[kind]
        return words[dice.roll(GM, len(words), "for the answer") - 1]

    if not odds:
        return f"Two words come to mind: “{drawn('qualities')}” and “{drawn('things')}”."
    face, most = dice.roll(GM, 20, "for the answer"), YES_UP_TO[odds]
    working.append(f"{odds}: {face} on a d20, with yes up to {most}.")
    word = "Yes" if face <= most else "No"
    return f"{word}, but {drawn(word)}." if face in (most, most + 1) else f"{word}."


class Tables:
    """Tables call each other by name: with a link, or with a row that is only the name of another."""

    def __init__(self, tables: Iterable[RandomTable]) -> None:
        self._tables = {each.name: each for each in tables}
        self._find = Names({name: name for name in self._tables}).find

    def _linked(self, text: str, within: RandomTable) -> str:
        return f"{{{text}}}" if self._find(text) not in ("", within.name) and not _CALL.search(text) else text

    def check(self, first: RandomTable) -> list[str]:
        """The names that no table has, in this one or any that it leads to. A loop is refused."""
        calls, waiting = dict[str, list[str]](), [first.name]
        while waiting:
            if (name := waiting.pop()) not in calls and (each := self._tables.get(name)):
                found = [it for row in each.rows for it in _CALL.findall(self._linked(row.text, each))]
                calls[name] = [self._find(called) or called for called in map("".join, found)]
                waiting += calls[name]
        try:
            return [name for name in TopologicalSorter(calls).static_order() if name not in calls]
        except CycleError as loop:
            raise Refusal(f"A loop would never end: {' calls '.join(loop.args[1][::-1][:9])}.") from loop

    def roll(self, one: RandomTable, dice: Dice, working: list[str], times: int = 2) -> str:
        """A row that says to roll twice does so once. After that it only rolls again."""
        if len(working) >= MOST_ROLLS:
            raise Refusal(f"One result would take more than the limit of {MOST_ROLLS} rolls.")
        total = one.throw.total([dice.roll(GM, sides, f"on {one.name}") for sides in one.throw.sides])
        working.append(f"{one.name}: {total} on {one.dice}.")
        text = "; ".join(self._linked(row.text, one) for row in one.rows if row.low <= total <= row.high)
        if again := re.match(r"(?i)roll (?:again|(twice))( on this table)?\W*$", text):
            return "; ".join(self.roll(one, dice, working, 1) for _ in range(times if again[1] else 1))

        def rolled(found: re.Match[str]) -> str:
            result, sums = read_sum((found[1] or found[2]).replace(",", "")).roll(dice)
            working.append(f"{found[1] or found[2]}: {sums}.")
            return str(max(result, 0))

        def called(found: re.Match[str]) -> str:
            other = self._tables.get(self._find(name := "".join(found.groups(""))))
            return self.roll(other, dice, working).rstrip(".") if other else f"{name} (no such table)"

        return _CALL.sub(called, _DICE.sub(rolled, text)) or f"No row has {total}, so the GM decides"


class Told(NamedTuple):
    """A question or a table's name, and what the dice made of it."""

    lead: str
    text: str
    working: list[str]


def question(asked: str, odds: str, dice: Dice) -> Told:
    working: list[str] = []
    return Told(f"{asked[0].upper()}{asked[1:]}?", answer(odds, dice, working), working)


def on_table(campaign: Campaign, one: RandomTable, dice: Dice) -> Told:
    calls, working = Tables([*game_of(campaign).catalogue.book.random_tables.values(), one]), list[str]()
    calls.check(one)
    return Told(one.name.rstrip(".…") + ":" * (one.name[-1] != "?"), calls.roll(one, dice, working), working)


def record(campaign: Campaign, told: Told, *, secret: bool) -> Campaign:
    title = f"{told.lead} {told.text}" + "." * told.text[-1].isalnum()
    return logged(campaign, title, told.working, public=title, kind="story", secret=secret)
