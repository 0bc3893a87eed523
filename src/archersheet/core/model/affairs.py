"""What a character keeps track of between fights."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from archersheet.core.base.records import ROWS, Balance, Count, Id, Name, Record, Score, Text

KEPT_PAYMENTS = 200  # the journal has them all
Heading = Literal["language", "psychology", "disorder", "companion"]


class Payment(Record, frozen=True):
    """One line of a purse's history."""

    day: date
    reason: Text
    amount: Balance  # below zero if it left the purse


class Particular(Record, frozen=True):
    """A line under one of a paper sheet's small headings."""

    id: Id
    heading: Heading
    name: Name
    note: Text = ""


class Care(Record, frozen=True):
    """What has been done for a set of wounds. It lapses when the damage changes in any other way."""

    damage: Count = 0
    tried: tuple[Id, ...] = ()
    stable: bool = False  # a healer has set it on the mend
    daily: Score = 0  # wounds mended by a day's rest under a healer
    rested: Count = 0  # minutes


class Affairs(Record, frozen=True):
    """The part of a character that matters between fights."""

    payments: Annotated[tuple[Payment, ...], Meta(max_length=KEPT_PAYMENTS)] = ()
    spells: Annotated[tuple[Id, ...], ROWS] = ()
    power: Score = 0  # magic points when rested
    power_spent: Score = 0
    power_from: Annotated[tuple[Id, ...], ROWS] = ()  # the careers whose points have been rolled
    particulars: Annotated[tuple[Particular, ...], ROWS] = ()
    care: Care = Care()
    luck: Score | None = None  # uses left today, rolled in secret at the first

    @property
    def magic_points(self) -> int:
        return max(0, self.power - self.power_spent)
