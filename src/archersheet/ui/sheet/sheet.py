"""A whole sheet: name and vitals, over tabs that are built when first opened."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, SheetTab, Subject
from archersheet.ui.sheet.common_parts import Conditions
from archersheet.ui.sheet.header import Portrait
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Tabs
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.guidance import Tip
from archersheet.ui.widgets.layout import STRETCH, Beside, column, holder, row, scrolling
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px

_LOWEST_WITH_FIXED_HEAD = 480


class _Name(TextField):
    def fit(self) -> None:
        self.fit_text(22, 14, serif=True)

    def sizeHint(self) -> QSize:
        return QSize(px(120), theme.metrics(22, serif=True).height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()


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
        self.name = _Name("Name", lambda name: subject.set("Name", name=name), hint="Name", flat=True)
        self.name.setTextMargins(px(2), 0, 0, 0)
        identity, self.vitals, conditions = (
            looks.identity(subject),
            looks.vitals(subject),
            Conditions(subject),
        )
        self._always = [identity, self.vitals, conditions]
        for part in (self.portrait, self.name, *self._always):
            part.setEnabled(not subject.is_preview)
        self.tabs = Tabs(list(SheetTab), self._turn)
        subject.tab_wanted.connect(self.tabs.choose)
        self._tabs: dict[str, Part[Character, object]] = {}
        self._stage = column(spacing=7)
        self.scroll_area = scrolling(holder(self._stage))
        who = row(self.portrait, (column(self.name, identity, spacing=0), 1))
        self._head = holder(
            column(
                Beside(560, (who, 1), row(self.vitals, STRETCH, spacing=0), spacing=6),
                conditions,
                Beside(530, (row(self.tabs, STRETCH), 1), row(*tools, STRETCH, spacing=4), spacing=4),
                *([tip] if tip else []),
                spacing=7,
            )
        )
        self._box = column(self._head, (self.scroll_area, 1), spacing=7)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), px(120))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low window the head scrolls away with the rest, or it would leave no room for it."""
        box = self._stage if self.height() < px(_LOWEST_WITH_FIXED_HEAD) else self._box
        if box.indexOf(self._head) < 0:
            had_focus = (
                self._head.focusWidget()
                if self._head.isAncestorOf(self.window().focusWidget() or self)
                else None
            )
            box.insertWidget(0, self._head)
            if had_focus:
                had_focus.setFocus()

    @property
    def tab(self) -> Part[Character, object]:
        name = self.tabs.current
        if name not in self._tabs:
            self._tabs[name] = self._make(name)
            self._tabs[name].setEnabled(not self.subject.is_preview)
            self._stage.addWidget(self._tabs[name], 1)
        return self._tabs[name]

    def _make(self, name: str) -> Part[Character, object]:
        if name == SheetTab.GEAR:
            from archersheet.ui.sheet.gear import GearTab

            return GearTab(self.subject)
        if name == SheetTab.ADVANCEMENT:
            from archersheet.ui.sheet.ledger import AdvancementTab

            return AdvancementTab(self.subject)
        if name == SheetTab.NOTES:
            from archersheet.ui.sheet.notes import NotesTab

            return NotesTab(self.subject)
        return self.subject.session.looks.front(self.subject)

    def _turn(self, name: str) -> None:
        # Hiding a tab finishes a number being typed there, and that edit may build the next tab.
        for other, part in list(self._tabs.items()):
            show_if(part, other == name)
        if self._tip:
            show_if(self._tip, name == SheetTab.FRONT and not self._tip.is_dismissed)
        self.refresh()
        # At once, or the last tab's scroll bar would cover this one's edge for a moment.
        self._stage.activate()
        QApplication.sendEvent(self.scroll_area, QEvent(QEvent.Type.LayoutRequest))
        self.scroll_area.verticalScrollBar().setValue(0)
        self.tab_changed.emit()

    def refresh(self) -> None:
        if self.subject.exists:
            character = self.subject.character
            self.portrait.show_character(character)
            self.name.show_value(character.name)
            self.name.fit()
            for part in (*self._always, self.tab):
                part.refresh(character)
