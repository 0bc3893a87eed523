"""An unexpected error gets a short dialog, and its details go to a file."""

import contextlib
import sys
import threading
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from archersheet import __version__
from archersheet.storage import files, folders


def record(error: BaseException) -> None:
    import traceback

    path = folders.error_log()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > files.MEGABYTE:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}  Archersheet {__version__} on {sys.platform}\n")
            log.writelines([*traceback.format_exception(error), "\n"])


class ErrorReporter(QObject):
    _raised = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._is_showing = False
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda args: self.report(
            args.exc_type, args.exc_value or args.exc_type(), None
        )

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        record(error)
        self._raised.emit(f"{kind.__name__}: {error}"[:300])

    def _show(self, summary: str) -> None:
        """One at a time: an error in painting would otherwise bury the window."""
        from archersheet.ui.widgets.dialogs import tell

        if not self._is_showing:
            self._is_showing = True
            text = (
                f"That did not work, and your campaign is at its last good state.\n\n{summary}\n\n"
                f"Details are in {folders.error_log()}"
            )
            tell(self._window, "Something went wrong", text).finished.connect(self._closed)

    def _closed(self) -> None:
        self._is_showing = False
