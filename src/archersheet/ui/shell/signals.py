"""Lets a signal that would end the process, as at logout or shutdown, close the window first."""

import os
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QSocketNotifier


def on_termination(parent: QObject, action: Callable[[], object]) -> None:
    """The action runs from the event loop: a Python handler could interrupt an edit, or not run at all."""
    if sys.platform == "win32":  # which asks through commitDataRequest instead
        return
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: None)

    def arrived() -> None:
        os.read(reading, 64)
        action()

    QSocketNotifier(reading, QSocketNotifier.Type.Read, parent).activated.connect(arrived)
