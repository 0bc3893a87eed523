"""Names for people whom the GM has not named."""

from random import Random

from archersheet.core.base.records import Record
from archersheet.core.base.resources import table


class NameList(Record, frozen=True):
    """A name is one from each of the parts. A race that no list claims uses the game's first."""

    races: tuple[str, ...]
    parts: tuple[tuple[str, ...], ...]


def rolled_name(game_id: str, race: str, rng: Random) -> str:
    lists = table(f"{game_id}/personal_names.json", tuple[NameList, ...])
    own = next((each for each in lists if race in each.races), lists[0])
    return " ".join(map(rng.choice, own.parts))
