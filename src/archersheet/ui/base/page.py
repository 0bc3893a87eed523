"""What the workspace asks of a page, and what a page may ask back."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from archersheet.core.game.presenter import Fact
from archersheet.core.model.content import Entry
from archersheet.storage.settings import Settings
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.buttons import Button


class Place(NamedTuple):
    """A page with its subject, a `command` with its id, or a `campaign` with its path."""

    kind: str
    subject: str = ""


class Host(Protocol):
    """What a page may ask of the workspace."""

    session: Session
    settings: Settings
    place: Place
    character_id: str

    @property
    def command(self) -> SignalInstance:
        """Emit a command's id to run it."""

    def go(self, place: Place) -> None: ...

    def refresh(self) -> None: ...

    def window(self) -> QWidget: ...


class Page(QWidget):
    """One of the things that the sidebar leads to."""

    has_panel = False

    def __init__(self, workspace: Host) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session

    def refresh(self) -> None:
        """Catch up with the campaign. Only the page in view is asked."""
        raise NotImplementedError

    def start_typing(self) -> None:
        """What is shown here is blank, and the user is about to type it in."""

    def arrive(self, subject: str) -> None:
        """The user has just come here, perhaps by a link to one thing on the page."""


class RecordPart(QWidget):
    """What one kind of record adds to its card in the Library."""

    is_shown: ClassVar[bool] = False  # under the card, in place of See also
    deed: Button | None = None  # stands above the card, and Enter presses it
    record: Entry

    def __init__(self, workspace: Host) -> None:
        super().__init__()
        self.workspace = workspace

    def show_record(self, record: Entry, wanted: str) -> Sequence[Fact]:
        """`wanted` is what it was looked for by. Any facts that come back replace the card's own."""
        self.record = record
        return ()
