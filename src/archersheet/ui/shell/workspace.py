"""One open campaign: the page in view, and the attack panel beside it."""

from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QWidget

from archersheet.campaign.document import someone
from archersheet.campaign.fight.attack_setup import OpenScene, Scene
from archersheet.core.base.records import Refusal, find
from archersheet.core.model.character import Character
from archersheet.storage.settings import Settings
from archersheet.ui.attack.panel import AttackPanel
from archersheet.ui.base.looks import PageKind
from archersheet.ui.base.page import Page, Place
from archersheet.ui.base.session import Session
from archersheet.ui.shell import pages
from archersheet.ui.widgets.arrow import ArrowView
from archersheet.ui.widgets.buttons import Tabs
from archersheet.ui.widgets.digit_keys import DigitKeys
from archersheet.ui.widgets.layout import STRETCH, column, dress_views, holder, row
from archersheet.ui.widgets.line_field import leave_field
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px
from archersheet.ui.widgets.untaken import finish_typing

if TYPE_CHECKING:
    from archersheet.ui.encounter.page import EncounterPage

_PAGE, _ATTACK = "Page", "Attack"
_SIDE_BY_SIDE = 1220  # the window's width
_BESIDE_A_MAP = 0.25
_NARROWEST_PANEL = 360


class _Gap(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Only the pointer shows that it can be dragged."""


class _Halves(QSplitter):
    def createHandle(self) -> QSplitterHandle:
        return _Gap(self.orientation(), self)


class Workspace(QWidget):
    """The page in view, and the attack panel beside it."""

    moved = Signal()
    command = Signal(str)

    def __init__(self, parent: QWidget | None, session: Session, settings: Settings) -> None:
        super().__init__(parent)
        self.session, self.settings = session, settings
        self.place = Place("sheet")
        self.character_id = ""
        self._pages: dict[str, Page] = {}
        self._stage = column()
        self._map_share = _BESIDE_A_MAP
        self._split_for: object = None
        self._keys: DigitKeys | None = None
        ArrowView.animated = settings.animated
        self.panel = AttackPanel(session, self.scene)
        self.panel.rule_wanted.connect(lambda rule: self.go(Place("rules", rule)))
        self.panel.command.connect(self.command)
        self.panel.question.turned.connect(self._follow_the_question)
        self.panel.question.objected.connect(self.show_panel)
        self._splitter = _Halves(childrenCollapsible=False, handleWidth=px(8))
        self._splitter.addWidget(holder(self._stage))
        self._splitter.addWidget(self.panel)
        self._splitter.splitterMoved.connect(self._remember_split)
        self._halves = Tabs((_PAGE, _ATTACK), lambda _: self._arrange())
        self._switch = holder(row(self._halves, STRETCH))
        self.setLayout(column(self._switch, (self._splitter, 1), spacing=4, margin=8))
        self._switch.hide()
        session.changed.connect(self.refresh)

    @cached_property
    def _kinds(self) -> dict[str, PageKind]:
        return {kind.id: kind for kind in pages.PAGES}

    @cached_property
    def campaign_pages(self) -> list[tuple[str, str]]:
        return [(kind.id, kind.title) for kind in self._kinds.values() if kind.title]

    @property
    def page(self) -> Page:
        return self._pages[self.place.kind]

    @property
    def encounter_page(self) -> EncounterPage:
        from archersheet.ui.encounter.page import EncounterPage

        if not isinstance(self.page, EncounterPage):
            raise Refusal("Open an encounter first.")
        return self.page

    @property
    def character(self) -> Character:
        return someone(self.session.campaign, self.character_id)

    def scene(self) -> Scene:
        if self.place.kind == "encounter":
            return self.encounter_page.scene()
        if not self.character_id:
            raise Refusal("Make a character, and their attacks appear here.")
        return OpenScene(self.session.campaign, self.character_id)

    def _make(self, kind: PageKind) -> Page:
        made = getattr(import_module(f"archersheet.ui.{kind.module}"), kind.page_class)
        page: Page = made(self) if kind.title else made(self, self.panel)
        dress_views(page)
        return page

    def go(self, place: Place) -> None:
        if problem := finish_typing():  # it belongs to the page that is leaving
            self.session.notice.emit(problem)
            return
        if focused := self.focusWidget():
            focused.clearFocus()
        self.place = place
        if place.kind == "sheet":
            self.character_id = place.subject
        self.refresh()
        self.show_page()
        self.page.arrive(self.place.subject)
        if self.panel.question.is_open:
            self.panel.question.take_keys()

    def _follow_the_question(self) -> None:
        self.refresh()
        if self.panel.question.is_open:
            self.show_panel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.panel.question.is_open:
            self.panel.question.cancel()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        campaign, (kind, subject) = self.session.campaign, self.place
        # On the party's own pages, what is done is not done to the NPC who was last in view.
        among = campaign.characters if kind in ("party", "log") else campaign.people
        if not find(among, self.character_id):
            self.character_id = among[0].id if among else ""
        if not (
            find(campaign.encounters, subject) if kind == "encounter" else kind in dict(self.campaign_pages)
        ):
            self.place = Place("sheet", self.character_id)
        if self.place.kind not in self._pages:
            self._pages[self.place.kind] = self._make(self._kinds[self.place.kind])
            self._stage.addWidget(self.page)
        for page in sorted(self._pages.values(), key=lambda page: page is self.page):
            show_if(page, page is self.page)
        self.page.refresh()
        self._arrange()
        if self.page.has_panel or self.panel.question.is_open:
            self.panel.refresh()
        self.moved.emit()

    def take_focus(self) -> None:
        (self._switch if self.panel.isHidden() else self.panel.loose_button).setFocus()

    def show_page(self) -> None:
        self._halves.choose(_PAGE)

    def show_panel(self) -> None:
        self._halves.choose(_ATTACK)

    def _digit_pressed(self, digit: int, with_ctrl: bool) -> None:
        """Dice are typed from either half."""
        self.show_panel()
        self.panel.digit_pressed(digit, with_ctrl)

    def _arrange(self) -> None:
        """Where there is no room for both, the page and the panel take turns."""
        if self.place.kind not in self._pages:
            return
        has_panel = self.page.has_panel and self.place != Place("sheet")  # which is nobody's
        has_panel = has_panel or self.panel.question.is_open
        is_narrow = has_panel and (self.window() or self).width() < px(_SIDE_BY_SIDE)
        show_if(self._switch, is_narrow)
        if is_narrow and self.isVisible() and not self._keys:
            self._keys = DigitKeys(self._switch, self._digit_pressed)
        shows_panel = has_panel and (not is_narrow or self._halves.current == _ATTACK)
        if is_narrow and not shows_panel and self.panel.isAncestorOf(self.focusWidget() or self):
            self._switch.setFocus()  # or Qt would hand the keys to the character's name
        show_if(self.panel, shows_panel)
        show_if(self._stage.parentWidget() or self, not (is_narrow and shows_panel))
        self._set_split()

    def _set_split(self) -> None:
        """Beside a map the panel is narrow, and each of the two widths is remembered."""
        is_map, width = self.place.kind == "encounter", self.width()
        if (is_map, width) != self._split_for:
            self._split_for = is_map, width
            share = self._map_share if is_map else self.settings.panel_share
            panel = max(px(_NARROWEST_PANEL), round(width * share))
            self._splitter.setSizes([max(1, width - px(24) - panel), panel])

    def _remember_split(self) -> None:
        share = max(0.1, min(self._splitter.sizes()[1] / self.width(), 0.9))
        if self.place.kind == "encounter":
            self._map_share = share
        else:
            self.settings.panel_share = share

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click that nothing wanted."""
        leave_field(self.window())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
