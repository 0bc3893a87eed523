"""Frozen records, and the limits on every value that is saved or read from a file."""

import os
from collections.abc import Iterable
from typing import Annotated, Protocol

from msgspec import Meta, Struct


class Refusal(Exception):
    """Something the rules or the limits do not allow. The message is for the user."""


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A value that can be saved. An unknown field is an error, so none is ever dropped."""


LONGEST_NAME = 200
LONGEST_TEXT = 100_000
HIGHEST_SCORE = 999
HIGHEST_COUNT = 9_999_999
FARTHEST = 9_999
MOST_ARROWS = 10
MOST_TARGETS = 20
MOST_ROWS = 5_000

Id = Annotated[str, Meta(max_length=LONGEST_NAME)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Score = Annotated[int, Meta(ge=0, le=HIGHEST_SCORE)]
Modifier = Annotated[int, Meta(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=HIGHEST_COUNT)]
Balance = Annotated[int, Meta(ge=-HIGHEST_COUNT, le=HIGHEST_COUNT)]
Yards = Annotated[float, Meta(ge=0, le=FARTHEST)]
Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Reach = Annotated[int, Meta(ge=1, le=FARTHEST)]
_DICE = r"\d{1,3}|([1-9]|1\d|20)?d([2-9]|[1-9]\d|100)([+-]\d{1,3})?"
DiceText = Annotated[str, Meta(pattern=rf"^({_DICE})\Z")]
OptionalDice = Annotated[str, Meta(pattern=rf"^({_DICE})?\Z")]
# A picture's name is its hash, so a campaign file cannot point anywhere else on the disk.
PictureName = Annotated[str, Meta(pattern=r"^([0-9a-f]{32}\.(png|jpg))?\Z")]
ROWS = Meta(max_length=MOST_ROWS)


class HasId(Protocol):
    @property
    def id(self) -> str: ...


def new_id() -> str:
    return os.urandom(6).hex()


def find[R: HasId](rows: Iterable[R], row_id: str) -> R | None:
    return next((row for row in rows if row.id == row_id), None)


def put[R: HasId](rows: tuple[R, ...], new: R) -> tuple[R, ...]:
    """Replace the row that has the same id, or add one at the end."""
    for index, row in enumerate(rows):
        if row.id == new.id:
            return (*rows[:index], new, *rows[index + 1 :])
    return (*rows, new)


def without[R: HasId](rows: tuple[R, ...], row_id: str) -> tuple[R, ...]:
    return tuple(row for row in rows if row.id != row_id)


def require_unique(rows: Iterable[HasId], what: str) -> None:
    """For `__post_init__`, where msgspec adds the place in the file to a ValueError."""
    seen = set()
    for row in rows:
        if row.id in seen:
            raise ValueError(f"Two {what} have the id `{row.id}`")
        seen.add(row.id)
