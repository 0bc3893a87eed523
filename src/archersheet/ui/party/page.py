"""The party at a glance: a column for each who is here, and a row for each thing that a GM asks."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QTableView,
)

from archersheet.campaign import party
from archersheet.campaign.play.entries import at_the_table
from archersheet.core.base.wording import listed
from archersheet.core.game.checks import Attempt
from archersheet.core.game.presenter import SKILLS, Scores
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.base.page import Host, Page, Place
from archersheet.ui.party.testing import PartyTest
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS, Action, Button, MenuButton, menu_item
from archersheet.ui.widgets.guidance import EmptyState
from archersheet.ui.widgets.layout import column, row
from archersheet.ui.widgets.painting import CENTRE, LEFT, Painter
from archersheet.ui.widgets.text import ShortLabel, as_tooltip, note, show_if, title
from archersheet.ui.widgets.theme import px

_MOST_NPCS = 8

type Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole
_ROOT = QModelIndex()
_NARROWEST = 186
_REMARK = 104  # beside a test's bar, where there is room


class Heading(NamedTuple):
    title: str
    height: int = 24
    test: str = ""


class Cell(NamedTuple):
    text: str
    small: str = ""
    share: float | None = None  # drawn as a bar
    is_bad: bool = False
    is_barred: bool = False  # a test that the rules do not let them take
    scores: Scores = ()


_NAME, _WOUNDS, _CONDITIONS = Heading("", 50), Heading("Wounds", 30), Heading("Conditions", 36)
_PROFILE = "Profile"
_ACROSS = 7  # scores in a row
_MONEY, _XP = Heading("Money"), Heading("XP to spend")


class _Model(QAbstractTableModel):
    """A character's column is worked out when it is first seen, and kept until that character changes."""

    def __init__(self) -> None:
        super().__init__()
        self.characters: list[Character] = []
        self.headings: list[Heading] = []
        self._game: Game[Character] | None = None
        self._columns: dict[str, tuple[Character, dict[str, Cell]]] = {}

    def show_party(self, game: Game[Character], characters: list[Character]) -> bool:
        """True if the rows or columns are no longer the same."""
        self._columns = self._columns if game is self._game else {}
        scores = dict.fromkeys(label for each in characters[:8] for label, _ in game.presenter.card(each))
        most = len(game.presenter.figures(characters[0])) if characters else 0
        headings = [
            *(_NAME, _WOUNDS, _CONDITIONS),
            Heading(_PROFILE, 4 + 28 * math.ceil(most / _ACROSS)),
            *(Heading(label, 36) for label in scores if label != SKILLS),
            *(_MONEY, _XP),
            *(Heading(topic.title, test=topic.id) for topic in game.checks.most_used()),
            Heading(SKILLS, 96),
        ]
        is_reshaped = (headings, len(characters)) != (self.headings, len(self.characters))
        if is_reshaped:
            self.beginResetModel()
        self._game, self.characters, self.headings = game, characters, headings
        if is_reshaped:
            self.endResetModel()
        return is_reshaped

    def _column(self, game: Game[Character], character: Character) -> dict[str, Cell]:
        left, full = game.health.wounds_left(character), game.health.full_wounds(character)
        conditions = ", ".join(each.name for each in character.conditions)
        cells = {label: Cell(text) for label, text in game.presenter.card_in_words(character)}
        cells[_PROFILE] = cells[_PROFILE]._replace(scores=game.presenter.figures(character))
        cells[_NAME.title] = Cell(character.title, game.presenter.describe(character))
        cells[_WOUNDS.title] = Cell(f"{left} of {full}", "", left / max(1, full), left * 3 <= full)
        cells[_CONDITIONS.title] = Cell(conditions or "None", is_bad=bool(conditions))
        cells[_MONEY.title] = Cell(game.catalogue.money_text(character.money))
        cells[_XP.title] = Cell(f"{character.xp:,}")
        for heading in filter(lambda each: each.test, self.headings):
            check = game.checks.check(character, Attempt(heading.test))
            remark = check.objection or check.caption
            cells[heading.test] = Cell(check.figure, remark, check.chance, is_barred=bool(check.objection))
        return cells

    def cell(self, index: Index) -> Cell:
        character, heading = self.characters[index.column()], self.headings[index.row()]
        if self._game and self._columns.get(character.id, (None,))[0] is not character:
            self._columns[character.id] = character, self._column(self._game, character)
        return self._columns[character.id][1].get(heading.test or heading.title, Cell("None"))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.characters)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        if role not in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole, _ROLE.ToolTipRole):
            return None
        cell, heading = self.cell(index), self.headings[index.row()]
        whose = f"{self.characters[index.column()].title}, {heading.title}: " if heading.title else ""
        text = ". ".join(filter(None, (whose + cell.text, cell.small)))
        return (
            as_tooltip(text)
            if role == _ROLE.ToolTipRole
            else cell.text
            if role == _ROLE.DisplayRole
            else text
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical and role == _ROLE.DisplayRole:
            return f"  {self.headings[section].title}  "
        return None


class PartyTable(QTableView):
    def __init__(self, taken: Action) -> None:
        super().__init__()
        self._taken, self.cells = taken, _Model()
        self.cells.setParent(self)
        self.setModel(self.cells)
        self.setAccessibleName("The party")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.horizontalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(px(_NARROWEST))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().sectionClicked.connect(self._take_row)
        self.clicked.connect(lambda: taken())
        theme.dress(self)

    def _take_row(self, place: int) -> None:
        self.setCurrentIndex(self.cells.index(place, 0))
        if self.cells.headings[place].test:
            self._taken()

    def fit_rows(self) -> None:
        """A tall window gives every row more room."""
        headings = self.cells.headings
        scale = self.viewport().height() / max(1, sum(px(each.height) for each in headings))
        for place, heading in enumerate(headings):
            self.setRowHeight(place, int(px(heading.height) * max(0.92, min(scale, 1.5))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._taken()
        elif event.text().isalpha():
            event.ignore()  # a letter is a command
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = self.columnAt(0), self.columnAt(self.viewport().width() - 1)
        with Painter(self.viewport()) as painter:
            for place in range(max(0, first), last + 1 if last >= 0 else len(self.cells.characters)):
                for line, heading in enumerate(self.cells.headings):
                    index = self.cells.index(line, place)
                    box = QRectF(self.visualRect(index))
                    painter.bar(box.adjusted(0, 0, 1, 0), "" if line % 2 else theme.colours.inset, 0)
                    if self.hasFocus() and index == self.currentIndex():
                        painter.plate(box, "", theme.colours.accent, 4)
                    _draw(painter, box.adjusted(px(10), 0, -px(14), 0), heading, self.cells.cell(index))


def _draw(painter: Painter, box: QRectF, heading: Heading, cell: Cell) -> None:
    colours = theme.colours
    ink = colours.bad if cell.is_bad else colours.ink
    if heading is _NAME:
        top = box.adjusted(0, px(3), 0, -box.height() * 0.4)
        painter.write(top, cell.text, ink, 18, serif=True)
        painter.write(box.adjusted(0, box.height() * 0.55, 0, -px(3)), cell.small, colours.muted, 11)
    elif cell.share is not None:
        width, thick = px(56), px(7 if heading is _WOUNDS else 4)
        figure = QRectF(box.left(), box.top(), width, box.height())
        painter.write(figure, cell.text, colours.muted if cell.is_barred else ink, 13, LEFT, bold=True)
        rest = box.adjusted(width + px(4), 0, 0, 0)
        if heading.test and rest.width() >= px(_REMARK + 40):
            rest.setWidth(rest.width() - px(_REMARK))
            remark = QRectF(rest.right() + px(8), box.top(), px(_REMARK), box.height())
            painter.write(remark, cell.small, colours.muted, 11)
        bar = QRectF(rest.left(), box.center().y() - thick / 2, rest.width(), thick)
        colour = "" if heading is _WOUNDS else colours.muted
        painter.wound_bar(bar, round(cell.share * 1000), 1000, colour)
    elif cell.scores:
        wide, high = box.width() / _ACROSS, box.height() / math.ceil(len(cell.scores) / _ACROSS)
        for place, (name, score) in enumerate(cell.scores):
            middle = box.top() + (place // _ACROSS + 0.45) * high
            spot = QRectF(box.left() + place % _ACROSS * wide - px(8), middle, wide + px(8), px(14))
            painter.write(spot.translated(0, -px(12)), name, colours.muted, 9, CENTRE)
            painter.write(spot, score, ink, 12, CENTRE, bold=True)
    else:
        height = theme.metrics(12).height()
        lines = _lines(
            painter, cell.text, box.width(), max(1 + (heading.height > 30), int(box.height() // height))
        )
        for place, line in enumerate(lines):
            top_edge = box.center().y() + (place - len(lines) / 2) * height
            painter.write(QRectF(box.left(), top_edge, box.width(), height), line, ink, 12)


def _lines(painter: Painter, text: str, width: float, most: int) -> list[str]:
    """Broken after commas. The last has all the rest."""
    first, *parts = text[:800].split(", ")
    lines = [first]
    for part in parts:
        lines[-1] += ","
        if len(lines) < most and painter.width_of(f"{lines[-1]} {part},") > width:
            lines.append(part)
        else:
            lines[-1] += f" {part}"
    return lines


class PartyPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.table = PartyTable(self._take)
        self.others = ShortLabel(role="muted")
        self.hint = note("Click a test to have everyone take it. Click anything else to open that sheet.")
        self.npcs = note()
        self.empty = EmptyState(
            "No one is here",
            "The living characters who are at the table appear on this page.",
            [("New character…", partial(workspace.command.emit, "new_character"))],
        )
        tools = (
            MenuButton("Who is here", self._fill_attendance),
            Button("Award XP…", partial(workspace.command.emit, "award_xp")),
            Button("Test everyone…", partial(workspace.command.emit, "party_test"), "primary", key="Shift+T"),
        )
        top = row(title("The party"), (self.others, 1), *tools, spacing=10)
        self.setLayout(column(top, (self.table, 1), (self.empty, 1), self.npcs, self.hint))

    def _fill_attendance(self, menu: QMenu) -> None:
        def offer(
            within: QMenu, text: str, character: Character, to: party.Attendance, on: bool | None
        ) -> None:
            edit = partial(party.with_attendance, character_id=character.id, attendance=to)
            menu_item(within, text, partial(self.session.apply, f"{character.title}: {to}", edit), checked=on)

        living = [each for each in self.session.campaign.characters if not each.dead]
        for each in (each for each in living if each.attendance != "retired"):
            is_here = each.attendance == "present"
            offer(menu, each.title, each, "absent" if is_here else "present", is_here)
        menu.addSeparator()
        retired = menu.addMenu("Retired")
        for each in living:
            is_retired = each.attendance == "retired"
            offer(retired, each.title, each, "present" if is_retired else "retired", is_retired)

    def _take(self) -> None:
        index, cells = self.table.currentIndex(), self.table.cells
        if index.isValid() and (test := cells.headings[index.row()].test):
            PartyTest(self, self.session, cells.characters, test)
        elif index.isValid():
            self.workspace.go(Place("sheet", cells.characters[index.column()].id))

    def refresh(self) -> None:
        campaign = self.session.campaign
        here = at_the_table(campaign)
        if self.table.cells.show_party(self.session.game, here):
            self.table.fit_rows()
        self.table.viewport().update()
        groups: dict[str, list[str]] = {}
        for each in campaign.characters:
            groups.setdefault("dead" if each.dead else each.attendance, []).append(each.title)
        left_out = (
            f"{key.title()}: {listed(groups[key])}." for key in ("absent", "retired", "dead") if key in groups
        )
        self.others.setText("  ".join(left_out))
        health = self.session.game.health
        npcs = "; ".join(f"{each.title}, {health.text(each)}" for each in campaign.npcs[:_MOST_NPCS])
        self.npcs.say(npcs and f"NPCs, not of the party: {npcs}{'…' if campaign.npcs[_MOST_NPCS:] else '.'}")
        for widget in (self.table, self.hint):
            show_if(widget, here)
        show_if(self.empty, not here)
