"""The players' window, for a second screen. It is handed their view, and never the campaign."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from archersheet.campaign.players.shown import PlayersView
from archersheet.ui.encounter.audience import Audience
from archersheet.ui.widgets.layout import column


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Archersheet: players")
        self.view = Audience(lines_high=42)
        self.setLayout(column(self.view, margin=12))
        self.resize(1100, 700)

    def show_view(self, view: PlayersView, campaign_path: Path) -> None:
        """The path is where the map's picture is found."""
        if view.fight:
            self.view.show_fight(view.fight, campaign_path)
        else:
            self.hide()
