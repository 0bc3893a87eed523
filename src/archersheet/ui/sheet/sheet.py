"""A whole sheet: name and vitals, over tabs that are built when first opened."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.header import Portrait
from archersheet.ui.sheet.pieces import Conditions
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Tabs
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.guidance import Tip
from archersheet.ui.widgets.layout import STRETCH, Beside, column, holder, row, scrolling
from archersheet.ui.widgets.text import show_if

TABS = ("Sheet", "Gear", "Advancement", "Notes")


class Sheet(QWidget):
    """`tools` stand beside the tabs, and `tip` below them."""

    tab_changed = Signal()

    def __init__(
        self,
        subject: Subject[Character, object],
        *,
        tools: Sequence[QWidget] = (),
        tip: Tip | None = None,
    ) -> None:
        super().__init__()
        self.subject, self._tip = subject, tip
        looks = subject.session.looks
        self.portrait = Portrait(subject)
        self.name = TextField("Name", lambda name: subject.set("Name", name=name), hint="Name", flat=True)
        self.name.setFont(theme.font(22, serif=True))
        self.name.setTextMargins(theme.px(2), 0, 0, 0)
        identity, self.vitals, conditions = (
            looks.identity(subject),
            looks.vitals(subject),
            Conditions(subject),
        )
        self._always = [identity, self.vitals, conditions]
        for part in (self.portrait, self.name, *self._always):
            part.setEnabled(not subject.is_preview)
        self.tabs = Tabs(TABS, self._turn)
        subject.tab_wanted.connect(self.tabs.choose)
        self._tabs: dict[str, Part[Character, object]] = {}
        self._stage = column(spacing=0)
        self.scroll_area = scrolling(holder(self._stage))
        who = row(self.portrait, (column(self.name, identity, spacing=0), 1))
        self.setLayout(
            column(
                Beside(600, (who, 1), row(self.vitals, STRETCH, spacing=0), spacing=6),
                conditions,
                Beside(580, (row(self.tabs, STRETCH), 1), row(*tools, STRETCH, spacing=4), spacing=4),
                *([tip] if tip else []),
                (self.scroll_area, 1),
                spacing=7,
            )
        )

    @property
    def tab(self) -> Part[Character, object]:
        name = self.tabs.current
        if name not in self._tabs:
            self._tabs[name] = self._make(name)
            self._tabs[name].setEnabled(not self.subject.is_preview)
            self._stage.addWidget(self._tabs[name], 1)
        return self._tabs[name]

    def _make(self, name: str) -> Part[Character, object]:
        if name == "Gear":
            from archersheet.ui.sheet.gear import GearTab

            return GearTab(self.subject)
        if name == "Advancement":
            from archersheet.ui.sheet.ledger import AdvancementTab

            return AdvancementTab(self.subject)
        if name == "Notes":
            from archersheet.ui.sheet.notes import NotesTab

            return NotesTab(self.subject)
        return self.subject.session.looks.front(self.subject)

    def _turn(self, name: str) -> None:
        # Hiding a tab finishes a number being typed there, and that edit may build the next tab.
        for other, part in list(self._tabs.items()):
            show_if(part, other == name)
        if self._tip:
            show_if(self._tip, name == TABS[0] and not self._tip.is_dismissed)
        self.refresh()
        self.scroll_area.verticalScrollBar().setValue(0)
        self.tab_changed.emit()

    def refresh(self) -> None:
        if self.subject.exists:
            character = self.subject.character
            self.portrait.show_character(character)
            self.name.show_value(character.name)
            for part in (*self._always, self.tab):
                part.refresh(character)
