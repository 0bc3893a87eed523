"""Writes the campaign shortly after each change, off the window's thread, and keeps trying."""

import gc
import threading

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import files
from archersheet.storage.campaign_file import CampaignFile
from archersheet.ui.base.session import Session

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 2000


def _is_smaller(after: Campaign, before: Campaign) -> bool:
    return len(after.people) < len(before.people) or len(after.encounters) < len(before.encounters)


class Autosave(QObject):
    """Saves the session soon after each edit, on a thread."""

    state_changed = Signal()
    clashed = Signal(object)  # a Clash
    _finished = Signal()

    def __init__(self, session: Session, file: CampaignFile) -> None:
        super().__init__()
        self.session, self.file = session, file
        self.failure = ""
        self.is_disturbed = False  # the file has gone or changed, and nothing has been done about it yet
        self._saved: Campaign | None = session.campaign
        self._opened: Campaign | None = session.campaign  # until it is backed up
        self._latest = session.campaign
        self._before_deletions: list[Campaign] = []
        self._worker: threading.Thread | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)
        self._finished.connect(self._follow_up, Qt.ConnectionType.QueuedConnection)
        session.changed.connect(self._schedule)
        self._timer.start(RETRY_AFTER_MS)

    @property
    def is_saved(self) -> bool:
        return self._saved is self.session.campaign

    def _schedule(self) -> None:
        before, self._latest = self._latest, self.session.campaign
        if (
            _is_smaller(self._latest, before) and not self.session.history.canRedo()
        ):  # taking back a new one is no deletion
            self._before_deletions.append(before)
        # The timer is not put back by later changes, or steady typing would never be saved.
        if not self._timer.isActive() or self._timer.remainingTime() > SAVE_AFTER_MS:
            self._timer.start(SAVE_AFTER_MS)
        self.state_changed.emit()

    def _start(self) -> None:
        if self._worker is None:
            gc.disable()  # a sweep on that thread would delete Qt objects that belong to this one
            self._worker = threading.Thread(target=self._work, args=(self.session.campaign,), name="autosave")
            self._worker.start()

    def _work(self, campaign: Campaign) -> None:
        try:
            self._write(campaign)
        except Exception:
            self.failure = "an unexpected error"
            raise
        finally:
            self._finished.emit()

    def _back_up_what_is_owed(self) -> None:
        if self._opened:
            self.file.back_up_as_opened(self._opened)
            self._opened = None
        while self._before_deletions:
            self.file.back_up_before_loss(self._before_deletions.pop(0))

    def _write(self, campaign: Campaign) -> None:
        is_new_failure = False
        self._back_up_what_is_owed()
        try:
            if campaign is not self._saved:
                if clash := self.file.save(campaign):
                    self.clashed.emit(clash)
                self.is_disturbed = False
            self._saved, self.failure = campaign, ""
        except OSError as error:
            is_new_failure, self.failure = not self.failure, files.reason(error)
        # The backups may be on a disk that still works.
        self.file.back_up(campaign, now=is_new_failure)

    def _wait(self) -> None:
        if self._worker:
            self._worker.join()
            self._worker = None
            gc.enable()

    def _follow_up(self) -> None:
        self._wait()
        if not self.is_saved and not self._timer.isActive():
            self._timer.start(RETRY_AFTER_MS if self.failure else 0)
        self.state_changed.emit()

    def flush(self) -> bool:
        """Save now. False if that failed, and then it is tried again as usual."""
        self._wait()
        self._settle_outside_changes()
        self._write(self.session.campaign)
        if not self.is_saved:  # a passing fault is no reason to ask the user anything
            self._write(self.session.campaign)
        self._follow_up()
        return self.is_saved

    def back_up(self) -> None:
        self._wait()
        self._back_up_what_is_owed()
        self.file.back_up(self.session.campaign, now=True)
        self.state_changed.emit()

    def back_up_before_loss(self) -> None:
        self._before_deletions.append(self.session.campaign)
        self.back_up()

    def look_at_file(self) -> bool:
        """Whether it has gone or changed while nothing here was waiting to be saved."""
        is_disturbed = self.is_saved and self.file.is_disturbed
        if is_disturbed != self.is_disturbed:
            self.is_disturbed = is_disturbed
            self.state_changed.emit()
        return is_disturbed

    def _settle_outside_changes(self) -> None:
        """A sound change on disk becomes a step to undo. Anything else calls for a save."""
        if not self.look_at_file():
            return
        try:
            theirs = self.file.load(self.session.campaign.game)
        except Refusal:
            self._saved = None
            return
        self.back_up_before_loss()
        self._saved, self.is_disturbed = theirs, False
        self.session.replace("Changes made to the file elsewhere", theirs)
        self.session.notice.emit(
            "The file was changed elsewhere, and is shown as it is now. Undo brings yours back."
        )

    def close(self) -> None:
        self.session.changed.disconnect(self._schedule)
        self._finished.disconnect(self._follow_up)
        self._timer.timeout.disconnect(self._start)
        self.back_up()
        self.file.close()
