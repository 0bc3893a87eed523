"""How a menu command is declared."""

import sys
from typing import Literal, NamedTuple

from PySide6.QtGui import QKeySequence

Needs = Literal["", "campaign", "character", "encounter"]
Key = QKeySequence.StandardKey
# A Mac keeps Command+M for Minimise and Command+H for Hide. Qt calls its Control key Meta.
_ON_A_MAC = {"Ctrl+M": "Meta+M", "Ctrl+H": "Meta+H"}


class Command(NamedTuple):
    """`id` is a function of the named module in `ui/commands`, which takes the window."""

    module: str
    id: str
    text: str
    keys: str | QKeySequence.StandardKey = ""
    needs: Needs = "campaign"

    @property
    def shortcuts(self) -> list[QKeySequence]:
        if isinstance(self.keys, str):
            instead = _ON_A_MAC if sys.platform == "darwin" else {}
            return [QKeySequence(instead.get(each, each)) for each in self.keys.split()]
        standard = QKeySequence.keyBindings(self.keys)
        extra = {Key.Redo: "Ctrl+Y Ctrl+Shift+Z", Key.Quit: "Ctrl+Q", Key.ZoomIn: "Ctrl+="}.get(self.keys, "")
        return standard + [key for key in map(QKeySequence, extra.split()) if key not in standard]


class Submenu(NamedTuple):
    """`id` is a function of the named module, which fills the menu each time that it opens."""

    module: str
    id: str
    text: str


type Items = list[Command | Submenu | None]
