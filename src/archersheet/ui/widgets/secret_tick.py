"""The tick that keeps something from the players."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.text import explain

_KEY = "F2"


class SecretTick(Tick):
    """One key changes it, wherever the focus is."""

    def __init__(self, action: Callable[[bool], object] | None = None, *, on: bool = False) -> None:
        super().__init__(f"Secret ({_KEY})", action, on=on, name="Secret")
        explain(self, "The players' window and their journal show nothing that is secret.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys where they were
        QShortcut(QKeySequence(_KEY), self, self.click, autoRepeat=False)
