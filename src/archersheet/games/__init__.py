"""The games. Each is imported only when a campaign or a shot asks for it."""

from typing import Any

from archersheet.core.base.records import Refusal
from archersheet.core.game import Game

GAME_NAMES = {"wfrp": "WFRP 1st edition", "lotr": "The Lord of the Rings RPG"}


def game_type(game_id: str) -> type[Game[Any]]:
    if game_id == "wfrp":
        from archersheet.games.wfrp.game import Wfrp

        return Wfrp
    if game_id == "lotr":
        from archersheet.games.lotr.game import Lotr

        return Lotr
    raise Refusal(f"`{game_id}` is not a game that Archersheet plays: use {' or '.join(GAME_NAMES)}.")
