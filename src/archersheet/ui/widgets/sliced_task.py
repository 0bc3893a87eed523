"""Runs long work in slices between frames. A busy thread would slow every frame instead."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from archersheet.core.base.slices import Work

_SLICE_SECONDS = 0.004


class SlicedTask(QObject):
    """Starting new work drops the old, so an answer to an earlier question never arrives."""

    def __init__(self, parent: QObject, delay_ms: int = 20) -> None:
        super().__init__(parent)
        self._delay = delay_ms
        self._job: Work[Callable[[], object]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._slice)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start[T](self, work: Work[T], done: Callable[[T], object] = lambda _: None) -> None:
        def job() -> Work[Callable[[], object]]:
            return partial(done, (yield from work))

        self._job = job()
        self._timer.start(self._delay)

    def cancel(self) -> None:
        self._job = None
        self._timer.stop()

    def finish(self) -> None:
        while self._job:
            self._slice()

    def _slice(self) -> None:
        if self._job is None:
            return
        work, self._job = self._job, None
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < deadline:
                next(work)
        except StopIteration as finished:
            finished.value()
        else:
            self._job = work
            self._timer.start(0)
