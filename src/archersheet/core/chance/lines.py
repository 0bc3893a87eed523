"""Modifier lines. Every total is the sum of its lines, so picture, odds and roll agree."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from archersheet.core.base.records import Balance, Id, Record, Text
from archersheet.core.base.wording import number, signed

Applies = Literal["chance", "damage", "roll", "tn", "value"]


class Line(Record, frozen=True):
    """One named modifier. Every total is the sum of its lines."""

    label: Text
    value: Balance
    to: Applies
    rule: Id = ""


def total(lines: Iterable[Line], to: Applies = "value") -> int:
    so_far = 0
    for line in lines:
        if line.to == to:
            so_far += line.value
    return so_far


def recite(lines: Iterable[Line], separator: str = ", ") -> str:
    """The first line is the base, and the rest are added to it."""
    return separator.join(
        f"{line.label} {signed(line.value) if index else number(line.value)}"
        for index, line in enumerate(lines)
    )


class Derived(NamedTuple):
    """A number on a sheet, with its working."""

    value: int
    lines: tuple[Line, ...]
    overridden: bool = False

    @property
    def explanation(self) -> str:
        return f"{recite(self.lines, chr(10))}\n= {number(self.value)}"


def derive(lines: Iterable[Line], override: int | None = None) -> Derived:
    return _derive(tuple(lines), override)


@lru_cache(1024)
def _derive(lines: tuple[Line, ...], override: int | None) -> Derived:
    kept = [line for index, line in enumerate(lines) if line.value or not index]
    if override is not None:
        kept.append(Line("Set by hand", override - total(kept), "value"))
    return Derived(total(kept), tuple(kept), override is not None)
