"""The players' window, for a second screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from archersheet.core.base.records import find
from archersheet.ui.base.session import Session
from archersheet.ui.encounter.audience import Audience
from archersheet.ui.widgets.layout import column


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._session, self._encounter_id = session, ""
        self.setWindowTitle("Archersheet: players")
        self.view = Audience(for_players=True)
        self.setLayout(column(self.view, margin=12))
        self.resize(1100, 700)
        session.changed.connect(self.refresh)

    def follow(self, encounter_id: str) -> None:
        if encounter_id != self._encounter_id or self.isHidden():
            self._encounter_id = encounter_id
            self.show()
            self.refresh()

    def refresh(self) -> None:
        campaign = self._session.campaign
        if not find(campaign.encounters, self._encounter_id):
            self.hide()
        if not self.isHidden():
            self.view.show_fight(campaign, self._session.path, self._encounter_id)
