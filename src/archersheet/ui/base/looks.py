"""The parts of the window that each game supplies."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from archersheet.ui.base.page import Host, Page
    from archersheet.ui.base.subject import Part, Subject


class Looks(NamedTuple):
    """A game's own parts of the window. The optional ones are None where the game has none."""

    identity: Callable[["Subject"], "Part"]
    vitals: Callable[["Subject"], "Part"]
    front: Callable[["Subject"], "Part"]
    advancement: Callable[["Subject"], "Part"]
    gear: Callable[["Subject"], "Part"] | None = None
    pages: Sequence[tuple[str, str]] = ()
    make_page: Callable[["Host"], "Page"] | None = None
    paste: Callable[["Host", str], object] | None = None
