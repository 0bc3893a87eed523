"""The turn order. Only the rows in view are ever worked out, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from archersheet.campaign.document import Turn
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.states import states
from archersheet.campaign.fight.table import Table
from archersheet.core.base.wording import calling_name
from archersheet.ui.encounter.tokens import side_colours
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.painting import RIGHT, Painter
from archersheet.ui.widgets.theme import px

_ROW = 25


class RosterSpot(NamedTuple):
    combatant: str  # empty in the row that folds the fallen away
    turn: Turn | None  # None for those who are not in this round


class RosterLine(NamedTuple):
    initiative: str
    name: str
    state: str
    wounds: tuple[int, int] | None
    colour: str
    is_now: bool
    is_gone: bool
    is_hero: bool


def draw_line(painter: Painter, box: QRectF, line: RosterLine, size: int, *, numbered: bool = True) -> None:
    colours, unit = theme.colours, px(size * 10) / 10
    text = QRectF(box.left(), box.top(), box.width(), box.height() - unit * (0.5 if line.wounds else 0))
    if line.is_now:
        painter.plate(box.adjusted(1, 1, -1, -1), colours.tint, colours.accent)
    left, right = box.left() + unit * (2.3 if numbered else 0.6), box.right() - unit * 0.6
    painter.write(
        QRectF(box.left(), text.top(), unit * 1.8, text.height()),
        line.initiative,
        colours.muted,
        size - 2,
        RIGHT,
    )
    if line.wounds:
        figure = "{}/{}".format(*line.wounds)
        bar = QRectF(left, box.bottom() - unit * 0.65, right - left, unit * 0.3)
        painter.wound_bar(bar, 0 if line.is_gone else line.wounds[0], line.wounds[1], line.colour)
        width = painter.width_of(figure, size - 1)
        painter.write(
            QRectF(right - width, text.top(), width, text.height()), figure, colours.muted, size - 1, RIGHT
        )
        right -= width + unit * 0.3
    name, room = line.name, right - left - unit * 0.4 - painter.width_of(line.state, size - 2, bold=True)
    if line.is_hero and line.state and painter.width_of(name, size, bold=line.is_now) > room:
        name = calling_name(name)  # everyone knows a hero by the first name
    width = min(painter.width_of(name, size, bold=line.is_now), round(right - left))
    ink = colours.muted if line.is_gone else colours.ink
    painter.write(QRectF(left, text.top(), width, text.height()), name, ink, size, bold=line.is_now)
    left += width + unit * 0.4
    if right - left > unit * 1.5:
        painter.write(
            QRectF(left, text.top(), right - left, text.height()),
            line.state,
            colours.series[3],
            size - 2,
            bold=True,
        )


class _Rows(QStyledItemDelegate):
    """It gives the rows their height. The roster paints them."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(px(120), px(_ROW))


class Roster(QListView):
    """The turn order."""

    table: Table
    stage: Stage

    def __init__(self, selected: Callable[[Sequence[str]], object]) -> None:
        super().__init__()
        self._selected = selected
        self.places: list[RosterSpot] = []
        self._order: object = None
        self._is_following = self._shows_fallen = False
        self._fallen: list[str] = []
        self._last_selected: Sequence[str] = ()
        self._names = QStringListModel(self)
        self.setAccessibleName("Turn order")
        self.setModel(self._names)
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(px(200))
        self.clicked.connect(self._turn_the_fold)
        self.selectionModel().selectionChanged.connect(self._user_selected)

    def fit_into(self, height: int) -> None:
        """It keeps its height as fighters fall, so that nothing round it moves."""
        rows = max(2, min(len(self.table.combatants) - len(self.table.unseen()), height // px(_ROW)))
        self.setFixedHeight(rows * px(_ROW) + 2 * self.frameWidth())

    @property
    def _fold_words(self) -> str:
        return f"{'Hide' if self._shows_fallen else 'Show'} {len(self._fallen)} out of the fight"

    def _turn_the_fold(self, index: QModelIndex) -> None:
        if not self.places[index.row()].combatant:
            self._shows_fallen = not self._shows_fallen
            self.show_fight(self.table, self.stage, self._last_selected)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._turn_the_fold(self.currentIndex())
        super().keyPressEvent(event)

    def line(self, row: int) -> RosterLine:
        key, turn = self.places[row]
        if not key:
            return RosterLine("", self._fold_words, "", None, "", False, True, False)
        who, fight, now = self.stage[key], self.stage.fight, self.table.encounter.now
        words, actor = states(who, fight.round), self.stage[now.combatant] if now else who
        if who.standing and who.side != actor.side and not fight.sees(actor, who):
            words.append("out of sight")
        return RosterLine(
            str(turn.initiative) if turn else "",
            who.name,
            "second shot" if turn and turn.second else ", ".join(words),
            (who.wounds, who.stats.full),
            side_colours(fight.left)[who.side],
            turn is not None and turn == now,
            who.dead or bool(who.out),
            who.is_hero,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, selection = theme.colours, self.selectionModel()
        with Painter(self.viewport()) as painter:
            for row in range(max(0, self.indexAt(QPoint(4, 1)).row()), len(self.places)):
                index = self._names.index(row)
                box = QRectF(self.visualRect(index))
                if box.top() > self.viewport().height():
                    break
                if selection.isSelected(index):
                    painter.plate(box.adjusted(1, 1, -1, -1), colours.inset, colours.base)
                draw_line(painter, box, self.line(row), 13)
                if self.hasFocus() and index == self.currentIndex():
                    painter.plate(box.adjusted(1, 1, -1, -1), "", colours.good)

    def _chosen(self) -> list[str]:
        rows = sorted(index.row() for index in self.selectedIndexes())
        return list(dict.fromkeys(filter(None, (self.places[row].combatant for row in rows))))

    def _user_selected(self) -> None:
        if not self._is_following and self._chosen():
            self._selected(self._chosen())

    def show_fight(self, table: Table, stage: Stage, selected: Sequence[str]) -> None:
        self.table, self.stage, self._is_following = table, stage, True
        unseen, self._last_selected = table.unseen(), selected
        now, known = table.encounter.now, [stage[each] for each in table.combatants if each not in unseen]
        self._fallen = [who.id for who in known if now and (who.dead or who.out) and who.id != now.combatant]
        left_out = {*unseen, *self._fallen}
        order = [turn for turn in table.encounter.order if turn.combatant not in left_out]
        placed = left_out.union(turn.combatant for turn in order)
        rest = [who.id for who in known if who.id not in placed] + [""] * bool(self._fallen)
        rest += [each for each in self._fallen if self._shows_fallen or each in selected]
        if (order, rest) != self._order:
            self._order = order, rest
            self.places = [RosterSpot(turn.combatant, turn) for turn in order]
            self.places += [RosterSpot(each, None) for each in rest]
            scrolled = self.verticalScrollBar().value()
            self._names.setStringList(
                [stage[key].name if key else self._fold_words for key, _ in self.places]
            )
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        if set(self._chosen()) != set(selected):
            self._select(selected)
        if (row := self.currentIndex().row()) >= 0 and self.places[row].combatant:
            line = self.line(row)
            self.setAccessibleDescription(
                ", ".join(filter(None, (line.name, "{} of {} wounds".format(*line.wounds or ()), line.state)))
            )
        self._is_following = False
        self.viewport().update()

    def _select(self, ids: Sequence[str]) -> None:
        now, selection = self.table.encounter.now, QItemSelection()
        is_the_turn = now and list(ids) == [now.combatant]
        rows = (
            [row for row, place in enumerate(self.places) if place.turn == now]
            if is_the_turn
            else [row for row, place in enumerate(self.places) if place.combatant in ids]
        )
        for index in map(self._names.index, rows):
            selection.select(index, index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        for index in map(self._names.index, rows[:1]):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(index)
