"""Keeps the players' window on the right fight, and hands it their view after each edit."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from archersheet.campaign.players.view import players_view
from archersheet.core.base.records import find
from archersheet.ui.attack.question import Question
from archersheet.ui.base.session import Session
from archersheet.ui.encounter.players import PlayersWindow


class SecondScreen(QObject):
    def __init__(self, parent: QWidget, session: Session, question: Question) -> None:
        super().__init__(parent)
        self._session, self._encounter_id = session, ""
        self._question = question
        self.window = PlayersWindow(parent)
        session.changed.connect(self.refresh)
        question.dice_box.moved.connect(self.refresh)

    def open(self, in_view: str) -> None:
        """On a fight that is running, if any is, since one that is being prepared is the GM's."""
        running = [each.id for each in self._session.campaign.encounters if each.round]
        likely = (each for each in (in_view, self._encounter_id, *running) if each in running)
        self._encounter_id = next(likely, in_view)
        self.window.show()
        self.refresh()

    def follow(self, running: str) -> None:
        if running != self._encounter_id:
            self._encounter_id = running
            self.refresh()

    def refresh(self) -> None:
        if not self.window.isHidden():
            question, box = self._question, self._question.dice_box
            campaign = question.so_far or self._session.campaign
            asked = (box.choice or box.wanted) if question.is_open else None
            fight = self._encounter_id if find(campaign.encounters, self._encounter_id) else ""
            self.window.show_view(players_view(campaign, fight=fight, asked=asked), self._session.path)
