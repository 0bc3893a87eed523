"""Each game's own parts of the window."""

from archersheet.ui.base.looks import Looks


def looks_of(game_id: str) -> Looks:
    """The one place in the window that chooses between the games."""
    if game_id == "wfrp":
        from archersheet.ui.games.wfrp import LOOKS
    else:
        from archersheet.ui.games.lotr import LOOKS
    return LOOKS
