"""The keys of a shot file that both games have."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from archersheet.core.base.records import Id, Modifier, Record, Refusal, Score
from archersheet.core.model.rules import RuleValue

MOST_DICE = 1000


class ShotFile(Record, frozen=True, kw_only=True):
    """What both games' files for the `shoot` command share."""

    game: Id
    weapon: Id
    rules: dict[Id, RuleValue] = {}
    arrows: Annotated[tuple[Score, ...], Meta(max_length=100)] = (0,)
    modifier: Modifier = 0
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(max_length=MOST_DICE)] | None = None


def require_known(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        raise Refusal(f"There is no {what} called `{name}`. There are: {', '.join(known)}.")
