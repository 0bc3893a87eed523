"""The games. Each is imported only when a campaign or a shot asks for it."""

from functools import cache
from typing import cast

from archersheet.core.base.records import Refusal
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character

GAME_NAMES = {"wfrp": "WFRP 1st edition", "lotr": "The Lord of the Rings RPG"}


def other_game(game_id: str) -> str:
    return next(each for each in GAME_NAMES if each != game_id)


@cache
def game_type(game_id: str) -> type[Game[Character]]:
    """Shared code sees plain characters. The casts hold because a campaign has only its own game's."""
    if game_id == "wfrp":
        from archersheet.games.wfrp.game import Wfrp

        return cast("type[Game[Character]]", Wfrp)
    if game_id == "lotr":
        from archersheet.games.lotr.game import Lotr

        return cast("type[Game[Character]]", Lotr)
    raise Refusal(f"`{game_id}` is not a game that Archersheet plays: use {' or '.join(GAME_NAMES)}.")
