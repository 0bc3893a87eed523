"""Rolling an encounter: a ground, a grade, and the search that runs between frames."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from archersheet.campaign.fight import grounds, meetings
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.slices import Work
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import note


class RollEncounter(Dialog):
    def __init__(self, parent: QWidget, session: Session, show: Callable[[str], object]) -> None:
        super().__init__(parent, "Roll an encounter", 480)
        self._session, self._show, self._task = session, show, SlicedTask(self, 0)
        ready = [(each.id, each.name) for each in grounds.ready_grounds().values()]
        self.ground = Picker("Ground", options=ready)
        for grade in meetings.GRADES:
            button = self.add_button(grade.title(), partial(self._start, grade), closes=False)
            if grade == "fair":
                self.make_default(button)
        ranges = (f"{name} {each.least:.0%} to {each.most:.0%}" for name, each in meetings.GRADES.items())
        self.status = note(f"The chance to win, for the heroes present as they are now: {', '.join(ranges)}.")
        self.finished.connect(self._task.cancel)
        self.present(form(self.ground), self.status)

    def _start(self, grade: str) -> None:
        if not self._task.is_busy:
            self._task.start(self._roll(grade))

    def _roll(self, grade: str) -> Work[None]:
        session, made, words = self._session, new_id(), self.status.text()
        self.status.setText(f"Looking for a fight that is {grade}…")
        try:
            campaign = yield from meetings.roll(session.campaign, made, self.ground.value, grade, session.rng)
            session.edit("Roll an encounter", lambda _: campaign)
        except Refusal as reason:
            self.status.setText(words)
            self.problem.say(str(reason))
        else:
            self.accept()
            self._show(made)
            session.notice.emit(log.latest(campaign.log).title)
