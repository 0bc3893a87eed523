"""What the workspace asks of a page."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from archersheet.ui.shell.workspace import Workspace


class Page(QWidget):
    has_panel = False

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session

    def refresh(self) -> None:
        """Catch up with the campaign. Only the page in view is asked."""
        raise NotImplementedError

    def arrive(self, subject: str) -> None:
        """The user has just come here, perhaps by a link to one thing on the page."""
