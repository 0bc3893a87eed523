"""What the workspace asks of a page, and what a page may ask back."""

from typing import NamedTuple, Protocol

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from archersheet.storage.settings import Settings
from archersheet.ui.base.session import Session


class Place(NamedTuple):
    """A page with its subject, a `command` with its id, or a `campaign` with its path."""

    kind: str
    subject: str = ""


class Host(Protocol):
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
