"""Writes the campaign shortly after each change, off the window's thread, and keeps trying."""

import gc
import threading
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import files
from archersheet.storage.campaign_file import CampaignFile
from archersheet.ui.base.session import Session

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 2000


class Autosave(QObject):
    state_changed = Signal()
    kept_their_version = Signal(Path)
    _finished = Signal()

    def __init__(self, session: Session, file: CampaignFile) -> None:
        super().__init__()
        self.session, self.file = session, file
        self.failure = ""
        self._opened = session.campaign
        self._saved: Campaign | None = session.campaign
        self._has_first_backup = False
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

    def _write(self, campaign: Campaign) -> None:
        is_new_failure = False
        try:
            if campaign is not self._saved and (kept := self.file.save(campaign)):
                self.kept_their_version.emit(kept)
            self._saved, self.failure = campaign, ""
        except OSError as error:
            is_new_failure, self.failure = not self.failure, files.reason(error)
        if not self._has_first_backup:
            self._has_first_backup = True
            self.file.back_up_as_opened(self._opened)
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
        """Save now. False if that failed."""
        self._wait()
        if self.file.is_missing:
            self._saved = None
        self._write(self.session.campaign)
        self.state_changed.emit()
        return self.is_saved

    def back_up(self) -> None:
        self._wait()
        self.file.back_up(self.session.campaign, now=True)

    def take_outside_changes(self) -> None:
        """With nothing unsaved here, a sound change on disk simply becomes a step to undo."""
        if self._worker or not self.is_saved:
            return
        if self.file.is_missing:
            self.flush()
            self._follow_up()
            return
        try:
            if self.file.changed_elsewhere() is None:
                return
            theirs = self.file.load(self.session.campaign.game)
        except (Refusal, OSError):
            return  # the next save keeps their bytes beside ours
        self.back_up()
        self._saved = theirs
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
