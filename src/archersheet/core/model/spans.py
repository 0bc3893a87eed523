"""Lengths of time as players say them: 3 rounds, 2h, a night, 1 week."""

import re
from typing import NamedTuple

from archersheet.core.base.records import LONGEST_NAME, Refusal
from archersheet.core.base.wording import counted

HOUR = 60
DAY = 24 * HOUR
_LONGEST = 366 * DAY
_MINUTES = {"minute": 1, "turn": 1, "hour": HOUR, "night": 8 * HOUR, "day": DAY, "week": 7 * DAY}
_SHORT = {"r": "round", "m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}
_PART = re.compile(r"(?:and\b|[\s,])*(?:([0-9]+)\s*|(?:an?|one|the)\s+)?([a-z]+?)s?(?![a-z])")


class Span(NamedTuple):
    rounds: int
    minutes: int
    text: str
    in_rounds: bool
    overnight: bool = False  # it ends on a morning, whenever it began


def read_span(text: str, round_seconds: int) -> Span:
    rest, seconds, said = text.strip().lower(), 0, []
    while len(text) <= LONGEST_NAME and (found := _PART.match(rest)):
        count, unit = int(found[1] or 1), _SHORT.get(found[2], found[2])
        if unit != "round" and unit not in _MINUTES:
            break
        if unit == "night" and count > 1:
            raise Refusal(f"With the days between? Write {count} days, or {count * 8} hours.")
        seconds += count * (round_seconds if unit == "round" else _MINUTES[unit] * 60)
        said.append(counted(count, unit))
        rest = rest[found.end() :]
    if rest or not seconds:
        raise Refusal("How long? Write it as 3 rounds, 2 hours, a night or 4 days.")
    if seconds > _LONGEST * 60:
        raise Refusal("At most a year passes at once.")
    in_rounds = all("round" in each for each in said)
    return Span(seconds // round_seconds, seconds // 60, " ".join(said), in_rounds, "1 night" in said)
