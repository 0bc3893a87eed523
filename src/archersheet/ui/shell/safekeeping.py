"""Says whether the disk holds what the screen shows, and keeps any trouble with it in view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from archersheet.storage import files, folders
from archersheet.storage.campaign_file import Clash
from archersheet.ui.base.page import Place
from archersheet.ui.shell import errors
from archersheet.ui.shell.autosave import Autosave
from archersheet.ui.shell.banner import Banner
from archersheet.ui.widgets.buttons import Action
from archersheet.ui.widgets.layout import column, discard
from archersheet.ui.widgets.untaken import untaken

LOOK_EVERY_MS = 2000


class Safekeeping(QWidget):
    status_changed = Signal(str)
    copy_made = Signal()

    def __init__(self, go: Callable[[Place], object]) -> None:
        super().__init__()
        self._go = go
        self.autosave: Autosave | None = None
        self._banners: dict[str, Banner] = {}  # made when wanted, as most evenings need none
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self._watch = QTimer(self, interval=LOOK_EVERY_MS)
        self._watch.timeout.connect(self._look)
        self._watch.start()
        untaken().changed.connect(self.refresh)

    def follow(self, autosave: Autosave | None) -> None:
        """The one before is closed."""
        if self.autosave:
            self.autosave.state_changed.disconnect(self.refresh)
            self.autosave.clashed.disconnect(self._show_clash)
            self.autosave.close()
            if failure := self.autosave.file.backup_failure:
                errors.record(failure)
        self.autosave = autosave
        if autosave:
            autosave.state_changed.connect(self.refresh)
            autosave.clashed.connect(self._show_clash)
        self.refresh()

    def check_file(self) -> None:
        if self.autosave and not untaken().fields and self.autosave.look_at_file():
            self.autosave.flush()

    def _look(self) -> None:
        """Acts only on a second look, and while the user is here: another program may still be at work."""
        if self.autosave and self.autosave.is_disturbed and self.isActiveWindow():
            self.check_file()
        elif self.autosave:
            self.autosave.look_at_file()

    @property
    def status(self) -> str:
        if self.autosave is None:
            return ""
        if untaken().problem or (self.autosave.failure and not self.autosave.is_saved):
            return "NOT SAVED"
        if untaken().fields or untaken().drafts:
            return "Typing…"
        if not self.autosave.is_saved:
            return "Saving…"
        return "Changed on disk" if self.autosave.is_disturbed else "Saved"

    def refresh(self) -> None:
        autosave = self.autosave
        self.status_changed.emit(self.status)
        failure = autosave.failure if autosave and not autosave.is_saved else ""
        self._say(
            "save",
            failure
            and f"Not saved: {failure}. Your work is kept in this window, "
            "and saving is tried again every few seconds.",
            ("Save elsewhere…", partial(self._go, Place("command", "save_elsewhere"))),
        )
        if autosave and (error := autosave.file.backup_failure):
            if "backup" not in self._banners:
                errors.record(error)
            text = f"Backups have stopped: {folders.backups()} cannot be written ({files.reason(error)})."
            self._say("backup", text, ("Try again", autosave.back_up))
        else:
            self._say("backup", "")

    def _show_clash(self, clash: Clash) -> None:
        """It outlasts a change of campaign, since that may be the very save that found it."""
        if self.autosave is None:
            return
        answers: list[tuple[str, Action]] = []
        name = self.autosave.file.path.name
        if clash.was_missing:
            text = (
                f"“{name}” was renamed, moved or deleted while it was open, so it has been written again. "
                "Your changes go there, and not to the renamed or moved file."
            )
        elif clash.damage:
            text = f"Another program left “{name}” unreadable. {clash.damage} Yours is saved again."
        else:
            text = f"Another program changed “{name}”. Yours is saved."
            answers.append(("Open that version", partial(self._open, str(clash.kept))))
        if clash.kept:
            text += f" The other version is kept beside it as “{clash.kept.name}”."
            self.copy_made.emit()
        self._say("clash", text, *answers, ("Dismiss", partial(self._say, "clash", "")))

    def _open(self, path: str) -> None:
        self._say("clash", "")
        self._go(Place("campaign", path))

    def _say(self, topic: str, text: str, *answers: tuple[str, Action]) -> None:
        shown = self._banners.get(topic)
        if text == (shown.text if shown else ""):
            return
        if shown:
            discard(self._banners.pop(topic))
        if text:
            self._banners[topic] = Banner(self, text, answers)
            self._column.addWidget(self._banners[topic])

    def restyle(self) -> None:
        """Sizes are fixed when widgets are made."""
        for topic, banner in list(self._banners.items()):
            self._say(topic, "")
            self._say(topic, banner.text, *banner.answers)
        self.refresh()
