"""Random tables: their dice, their rows, and what is amiss in them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import Annotated

from msgspec import Meta

from archersheet.core.base.records import Count, Record
from archersheet.core.base.resources import table
from archersheet.core.base.wording import slug, titled
from archersheet.core.model.content import Entry
from archersheet.core.model.personal_names import NameList

MOST_RESULTS = 10_000
TABLE_DICE = r"([2-9]|10)?d([1-9][0-9]{0,3}|10000)(\+[2-9]?d[1-9][0-9]?)?([+-][0-9]{1,2})?"


class Result(Record, frozen=True):
    low: Count
    high: Count
    text: Annotated[str, Meta(max_length=5_000)] = ""

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Throw:
    """A table's dice. A d66 is two d6 read as digits, unless its `first` row is below 11."""

    def __init__(self, dice: str, first: int = 11) -> None:
        self._as_digits = dice in ("d44", "d66", "d88", "d666") and first > 10
        self._bonus = sum(map(int, re.findall(r"[+-]\d+$", dice)))
        self.sides = [int(b) for a, b in re.findall(r"(\d*)d(\d+)", dice) for _ in range(int(a or 1))]
        self.totals: Sequence[int] = range(len(self.sides) + self._bonus, sum(self.sides) + self._bonus + 1)
        if self._as_digits:
            self.sides = list(map(int, dice[1:]))
            self.totals = list(map(self.total, product(*(range(1, each + 1) for each in self.sides))))

    def total(self, faces: Sequence[int]) -> int:
        return int("".join(map(str, faces))) if self._as_digits else sum(faces) + self._bonus


class RandomTable(Entry, frozen=True, kw_only=True):
    dice: Annotated[str, Meta(pattern=rf"^{TABLE_DICE}\Z")]
    rows: Annotated[tuple[Result, ...], Meta(min_length=1, max_length=MOST_RESULTS)]

    @property
    def throw(self) -> Throw:
        return Throw(self.dice, self.rows[0].low)

    def as_text(self) -> str:
        return "\n".join([f"# {self.name}", self.dice, *(f"{row.span}\t{row.text}" for row in self.rows)])

    def faults(self) -> Iterator[str]:
        totals = self.throw.totals
        lows, highs = sorted(row.low for row in self.rows), sorted(row.high for row in self.rows)
        for count, (first, *rest) in groupby(totals, lambda n: bisect_right(lows, n) - bisect_left(highs, n)):
            if count != 1:
                span = Result(first, max([first, *rest])).span
                yield f"Overlap: {count} rows have {span}." if count else f"Gap: no row has {span}."
        if lows[-1] > totals[-1]:
            yield f"A {self.dice} never rolls {lows[-1]}."


def shipped_tables(game_id: str) -> Iterator[RandomTable]:
    """Those of names are made from the lists that name a rolled NPC."""
    yield from table(f"{game_id}/random_tables.json", tuple[RandomTable, ...])
    for each in table(f"{game_id}/personal_names.json", tuple[NameList, ...]):
        races = ", ".join(map(titled, each.races))
        given = [f"{name} {{Bynames: {races}}}" for name in each.parts[0]]
        for name, texts in ((f"Names: {races}", given), (f"Bynames: {races}", each.parts[1])):
            rows = tuple(Result(place, place, text) for place, text in enumerate(texts, 1))
            yield RandomTable(id=slug(name), name=name, basis="ours", dice=f"d{len(rows)}", rows=rows)
