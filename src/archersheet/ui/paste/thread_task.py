"""Runs work on a thread, where it has no steps short enough to run between frames."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer

_POLL_MS = 50
_THREAD = ThreadPoolExecutor(1)


class ThreadTask(QObject):
    """Starting new work drops the old, so an answer to an earlier question never arrives."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._look: Callable[[], object] = self.cancel
        self._drop: Callable[[], object] = lambda: None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(lambda: self._look())

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start[T](self, work: Callable[[], T], done: Callable[[Callable[[], T]], object]) -> None:
        """`done` gets a function that gives the result, or raises what the work did."""
        self.cancel()
        future = _THREAD.submit(work)

        def look() -> None:
            if future.done():
                self.cancel()
                done(future.result)

        self._look, self._drop = look, future.cancel
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        self._drop()
