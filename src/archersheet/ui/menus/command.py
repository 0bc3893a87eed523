"""How a menu command is declared."""

from typing import Literal, NamedTuple

from PySide6.QtGui import QKeySequence

Needs = Literal["", "campaign", "character", "encounter"]
Key = QKeySequence.StandardKey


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
            return [QKeySequence(each) for each in self.keys.split()]
        standard = QKeySequence.keyBindings(self.keys)
        extra = {Key.Redo: "Ctrl+Y Ctrl+Shift+Z", Key.Quit: "Ctrl+Q", Key.ZoomIn: "Ctrl+="}.get(self.keys, "")
        return standard + [key for key in map(QKeySequence, extra.split()) if key not in standard]


class Submenu(NamedTuple):
    """`id` is a function of the named module, which fills the menu each time that it opens."""

    module: str
    id: str
    text: str


type Items = list[Command | Submenu | None]
