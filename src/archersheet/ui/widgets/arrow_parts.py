"""Where a roll's lines lie on a scale, and which of them a miss is owed to.

Chance lines are rolled under, on a scale to 100. Roll lines are added to the dice, which must reach the
sum of the tn lines.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from archersheet.core.base.wording import listed, number, signed
from archersheet.core.chance.lines import Line, total

Kind = Literal["base", "bonus", "penalty", "mark", "harder", "easier"]
_FLOOR = "least_chance"
_GOOD_THROW = 9  # a higher one may land at the end of the scale


class Part(NamedTuple):
    """A line's stretch of the scale. The last three kinds make up a target number."""

    line: Line
    kind: Kind
    start: float
    end: float

    @property
    def figure(self) -> str:
        return number(self.line.value) if self.kind in ("base", "mark") else signed(self.line.value)

    @property
    def text(self) -> str:
        label = self.line.label
        return f"{label} {self.figure}" if self.kind in ("base", "mark") else f"{self.figure} {label}"


class Reach(NamedTuple):
    parts: tuple[Part, ...]
    tip: int
    rolls_under: bool
    goal: int | None  # the target number
    is_blow: bool = False

    def passes(self, roll: int) -> bool | None:
        if self.rolls_under:
            return roll <= self.tip
        return None if self.goal is None else roll >= self.goal


class Scale(NamedTuple):
    """Shared by a volley's arrows, so that they can be compared."""

    low: float = 0
    high: float = 100


def _laid_out(lines: Sequence[Line], tip: int, kinds: tuple[Kind, Kind, Kind]) -> list[Part]:
    """What adds is stacked from 0, and what takes away eats back from the top as far as the tip."""
    parts, top = [], 0.0
    for index, line in enumerate(lines):
        if line.rule == _FLOOR:
            parts.append(Part(line, kinds[1], tip, tip))
        elif line.value >= 0:
            parts.append(Part(line, kinds[bool(index)], top, top + line.value))
            top += line.value
    taken = [line for line in lines if line.value < 0]
    squeeze = max(0, top - tip) / (-sum(line.value for line in taken) or 1)
    for line in taken:
        parts.append(Part(line, kinds[2], top + line.value * squeeze, top))
        top += line.value * squeeze
    return parts


def reach_of(lines: Iterable[Line]) -> Reach:
    lines = [line for line in lines if line.to in ("chance", "roll", "tn")]
    rolls_under = any(line.to == "chance" for line in lines)
    own, against = ([line for line in lines if (line.to == "tn") == is_tn] for is_tn in (False, True))
    tip = sum(line.value for line in own)
    tip = max(0, tip) if rolls_under else tip
    goal = total(against, "tn") if against else None
    parts = _laid_out(own, tip, ("base", "bonus", "penalty"))
    parts += _laid_out(against, goal or 0, ("mark", "harder", "easier"))
    return Reach(tuple(parts), tip, rolls_under, goal)


def scale_for(reaches: Sequence[Reach]) -> Scale:
    ends = [part.end for reach in reaches for part in reach.parts]
    if all(reach.rolls_under for reach in reaches):
        return Scale(0, max([100, *ends]))
    tips = [reach.tip for reach in reaches]
    return Scale(min(0, *tips), max(max(tips) + _GOOD_THROW, max(ends, default=0) + 2))


def to_blame(reach: Reach, roll: int) -> list[Line]:
    """The fewest hindrances without which a failed roll would have passed; none if they would not do."""
    if reach.rolls_under:
        short = roll - sum(part.line.value for part in reach.parts if part.line.rule != _FLOOR)
    else:
        short = (reach.goal or 0) - roll
    # Nearest the tip first, as the eye meets them on the way to the die.
    hindrances = [part.line for part in reversed(reach.parts) if part.kind in ("penalty", "harder")]
    for count in range(1, len(hindrances) + 1):
        if sum(abs(line.value) for line in hindrances[:count]) >= short:
            return hindrances[:count]
    return []


def _named(line: Line) -> str:
    label = line.label
    if label[1:].islower():
        label = label.lower()
    if label.endswith((" arrow", " shot", " blow")):
        return f"the {label}’s {signed(line.value)}"
    return f"{label} ({signed(line.value)})"


def failure_text(reach: Reach, roll: int) -> str:
    """ "Missed, for the second arrow’s −20", or "Missed by 23" if no penalty made the difference."""
    blamed = to_blame(reach, roll)
    if len(blamed) > 2:
        return f"Missed, for {len(blamed)} penalties together"
    if blamed:
        return f"Missed, for {listed(map(_named, blamed))}"
    return f"Missed by {roll - reach.tip if reach.rolls_under else (reach.goal or 0) - roll}"
