"""The list of places to go: heroes, NPCs, encounters, the campaign's pages and other campaigns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
)

from archersheet.campaign.document import Campaign, game_of
from archersheet.core.model.character import Character
from archersheet.games import GAME_NAMES
from archersheet.storage.settings import Visit
from archersheet.ui.base.page import Place
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.layout import Card, clear_viewport, column, dress_bars_when_needed
from archersheet.ui.widgets.painting import RIGHT, Painter
from archersheet.ui.widgets.text import Label, as_tooltip
from archersheet.ui.widgets.theme import px

_OTHER_CAMPAIGNS = 4
_LONGEST_TITLE = 48

type SidebarLine = tuple[str, Place | None]  # without a place, a heading


class _State(NamedTuple):
    left: int
    full: int
    word: str  # "dead", "absent" or "retired"


class _Places(QListWidget):
    def __init__(self, taken: Callable[[int], object], draw: Callable[[Painter, int, QRectF], None]) -> None:
        super().__init__()
        self._taken, self._draw = taken, draw
        self.setAccessibleName("Places")
        self.setFrameShape(QFrame.Shape.NoFrame)
        clear_viewport(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        dress_bars_when_needed(self)
        self.itemClicked.connect(lambda item: taken(self.row(item)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self.viewport()) as painter:
            for row in range(max(0, self.indexAt(QPoint(1, event.rect().top())).row()), self.count()):
                rect = self.visualItemRect(self.item(row))
                if rect.top() > event.rect().bottom():
                    break
                self._draw(painter, row, QRectF(rect))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._taken(self.currentRow())
        else:
            super().keyPressEvent(event)


class Sidebar(Card):
    """The list of characters, encounters and other places to go."""

    def __init__(self, go: Callable[[Place], object]) -> None:
        super().__init__(role="side", margin=6)
        self._go = go
        self.lines: list[SidebarLine] = []
        self.here: Place | None = None
        self._states: dict[str, tuple[Character, _State]] = {}
        self._rules: object = None
        self.setFixedWidth(px(168))
        self._name = Label(role="on-side", size=18, serif=True, wrap=True)
        self._game = Label(role="side-muted", size=11, wrap=True)
        self.places = _Places(self._take, self._draw_line)
        self.status = Label(role="side-muted", size=12, wrap=True)
        self.status.setAccessibleName("Saving")
        self.status.setContentsMargins(px(8), px(4), 0, 0)
        title = column(self._name, self._game, spacing=0)
        title.setContentsMargins(px(8), px(6), 0, 0)
        self.box.setSpacing(0)
        self.add(title, (self.places, 1), self.status)

    @property
    def pages(self) -> list[Place]:
        return [place for _, place in self.lines if place and place.kind not in ("command", "campaign")]

    def _take(self, row: int) -> None:
        if 0 <= row < len(self.lines) and (place := self.lines[row][1]):
            self._go(place)

    def refresh(
        self,
        campaign: Campaign | None,
        pages: Sequence[tuple[str, str]],
        others: Sequence[Visit],
        here: Place | None,
    ) -> None:
        lines: list[SidebarLine] = []
        if campaign:
            lines += [
                ("Characters", None),
                *((each.title, Place("sheet", each.id)) for each in campaign.characters),
            ]
            lines += [("+ New character", Place("command", "new_character"))]
            lines += [("NPCs", None)] if campaign.npcs else []
            lines += [(each.title, Place("sheet", each.id)) for each in campaign.npcs]
            lines += [("Encounters", None)]
            lines += [(each.title, Place("encounter", each.id)) for each in campaign.encounters]
            lines += [("+ New encounter", Place("command", "new_encounter")), ("This campaign", None)]
            lines += [(name, Place(page)) for page, name in pages]
        lines += [("Other campaigns" if campaign else "Campaigns", None)]
        lines += [
            (visit.name or "Unnamed", Place("campaign", visit.path)) for visit in others[:_OTHER_CAMPAIGNS]
        ]
        lines += [("More…", Place("command", "all_campaigns"))] if len(others) > _OTHER_CAMPAIGNS else []
        lines += [("+ New campaign", Place("command", "new_campaign"))]
        name = campaign.title if campaign else "Archersheet"
        self._name.setText(name[:_LONGEST_TITLE] + ("…" if len(name) > _LONGEST_TITLE else ""))
        self._game.setText(GAME_NAMES[campaign.game] if campaign else "No campaign is open")
        if lines != self.lines or here != self.here:
            self._show(lines)
            self._mark(here)
        if campaign:
            self._show_wounds(campaign)

    def _show(self, lines: list[SidebarLine]) -> None:
        old, self.lines = self.lines, lines
        if [place for _, place in lines] != [place for _, place in old]:
            self.places.clear()
            self._states.clear()
            for text, place in lines:
                item = QListWidgetItem(text)
                item.setToolTip(as_tooltip(text) if place else "")
                item.setSizeHint(QSize(1, px(29 if place is None else 33 if place.kind == "sheet" else 25)))
                if place is None:
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                self.places.addItem(item)
        else:
            for row, (before, after) in enumerate(zip(old, lines, strict=True)):
                if before != after:
                    self.places.item(row).setText(after[0])
                    self.places.item(row).setToolTip(as_tooltip(after[0]))

    def _show_wounds(self, campaign: Campaign) -> None:
        game = game_of(campaign)
        if game is not self._rules:
            self._rules, self._states = game, {}
        rows = (row for row, (_, place) in enumerate(self.lines) if place and place.kind == "sheet")
        for row, each in zip(rows, campaign.people, strict=True):
            known = self._states.get(each.id)
            if known is None or known[0] is not each:
                word = "dead" if each.dead else "" if each.attendance == "present" else each.attendance
                state = _State(game.health.wounds_left(each), game.health.full_wounds(each), word)
                self._states[each.id] = each, state
                text = f"{state.left} of {state.full} Wounds{word and ', '}{word}"
                item = self.places.item(row)
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, text)
                item.setToolTip(as_tooltip(f"{each.title}\n{text}"))

    def _mark(self, here: Place | None) -> None:
        self.here = here
        for row, (_, place) in enumerate(self.lines):
            if place and place == here:
                self.places.setCurrentRow(row)
        self.places.viewport().update()

    def _draw_line(self, painter: Painter, row: int, rect: QRectF) -> None:
        (text, place), colours = self.lines[row], theme.colours
        words = rect.adjusted(px(8), 0, -px(8), 0)
        if place is None:
            painter.write(words.adjusted(0, px(11), 0, 0), text.upper(), colours.side_muted, 9, bold=True)
            return
        has_focus = self.places.hasFocus() and row == self.places.currentRow()
        if has_focus or place == self.here:
            ground = colours.side_chosen if place == self.here else ""
            painter.plate(rect, ground, colours.side_muted if has_focus else "", px(5))
        ink = colours.side_muted if place.kind == "command" else colours.side_ink
        if place.kind == "sheet" and place.subject in self._states:
            left, full, word = self._states[place.subject][1]
            bar = QRectF(words.left(), rect.bottom() - px(8), words.width(), px(3))
            shade = theme.DARK.bad if left * 3 <= full else theme.DARK.accent
            painter.wound_bar(bar, 0 if word == "dead" else left, full, shade, theme.DARK.line)
            words.setBottom(bar.top())
            if tail := word or (f"{left}/{full}" if left < full else ""):
                painter.write(words, tail, colours.side_muted, 10, RIGHT)
                words.setRight(words.right() - painter.width_of(tail, 10) - px(2))
            ink = colours.side_muted if word else ink
        painter.write(words, text, ink, 13)
