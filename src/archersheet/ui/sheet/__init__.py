"""Character sheets. What looks different in each game is chosen here, and nowhere else."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from archersheet.core.game import Game

if TYPE_CHECKING:
    from archersheet.ui.base.page import Page
    from archersheet.ui.sheet.subject import Part, Subject
    from archersheet.ui.shell.workspace import Workspace


class Looks(NamedTuple):
    """A game's own parts of the window. The optional ones are None where the game has none."""

    identity: Callable[["Subject"], "Part"]
    vitals: Callable[["Subject"], "Part"]
    front: Callable[["Subject"], "Part"]
    advancement: Callable[["Subject"], "Part"]
    gear: Callable[["Subject"], "Part"] | None = None
    pages: Sequence[tuple[str, str]] = ()
    make_page: Callable[["Workspace"], "Page"] | None = None
    paste: Callable[["Workspace", str], object] | None = None


def looks_of(game: Game[Any]) -> Looks:
    if game.id == "wfrp":
        from archersheet.ui.games.wfrp import LOOKS
    else:
        from archersheet.ui.games.lotr import LOOKS
    return LOOKS
