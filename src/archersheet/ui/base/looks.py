"""The parts of the window that each game supplies."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from archersheet.ui.base.page import Host, RecordPart
    from archersheet.ui.base.subject import Part, Subject

# Only here is the game forgotten: a campaign's looks and its characters are always of one game.
type Maker = Callable[["Subject[Any, Any]"], "Part[Any, Any]"]


class PageKind(NamedTuple):
    """A page is a class in a module of `ui`, which is given the workspace.

    One with no title is about a character or an encounter, and is given the attack panel too.
    """

    id: str
    title: str
    module: str
    page_class: str


class Looks(NamedTuple):
    """A game's own parts of the window. The optional ones are None where the game has none."""

    identity: Maker
    vitals: Maker
    front: Maker
    advancement: Maker
    making: str  # the button that leads to `make`
    make: Callable[[Host, str, str, str], object]  # given a name, a race and a career, any of them empty
    gear: Maker | None = None
    records: Mapping[str, Callable[[Host], RecordPart]] = {}  # by kind
    fletch: Callable[[QWidget, Subject[Any, Any]], object] | None = None
