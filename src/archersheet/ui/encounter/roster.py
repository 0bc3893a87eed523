"""The turn order. Only the rows in view are ever worked out, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from archersheet.campaign.document import PARTY, Combatant, Turn
from archersheet.campaign.table import Table
from archersheet.core.model.character import Character
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import LEFT, RIGHT
from archersheet.ui.widgets.theme import px

_ROW = 23


class Place(NamedTuple):
    combatant: str
    turn: Turn | None  # None for those who are not in this round


def state_of(fight: Table, combatant: Combatant[Character]) -> list[str]:
    state, body = combatant.readiness, fight.body(combatant.id)
    if body.dead:
        return []
    flags = {
        f"arrives in round {combatant.arrives}": not fight.is_present(combatant),
        "hidden": combatant.hidden,
        "surprised": state.surprised,
        **{each.name.lower(): True for each in body.in_force},
        f"loading {max(state.loading.values(), default=0)}": state.loading,
        "aiming": combatant.setup.aim,
        "acted": state.acted,
    }
    return [text for text, is_so in flags.items() if is_so]


class _Rows(QStyledItemDelegate):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(px(120), px(_ROW))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        fight, colours, box = self._roster.fight, theme.colours, QRectF(option.rect)
        combatant_id, turn = self._roster.places[index.row()]
        combatant, body = fight[combatant_id], fight.body(combatant_id)
        is_now = turn is not None and index.row() == fight.encounter.turn
        if is_now or option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box.adjusted(1, 1, -1, 0), colours.accent if is_now else colours.tint)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(colours.good)
            painter.drawRect(box.adjusted(1, 1, -2, -1))

        def write(
            left: float,
            right: float,
            text: str,
            colour: str,
            size: int,
            align: Qt.AlignmentFlag = LEFT,
            *,
            bold: bool = False,
        ) -> float:
            painter.setFont(theme.font(size, bold=bold))
            painter.setPen(colours.on_accent if is_now else colour)
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(right - left))
            painter.drawText(QRectF(left, box.top(), right - left, box.height()), align, shown)
            return painter.fontMetrics().horizontalAdvance(shown)

        write(
            0,
            px(28),
            ("▸" if is_now else "") + (str(turn.initiative) if turn else ""),
            colours.muted,
            10,
            RIGHT,
        )
        write(
            px(33),
            px(46),
            "●" if combatant.side == PARTY else "◆",
            colours.accent if combatant.side == PARTY else colours.bad,
            10,
        )
        end = (
            box.right()
            - px(9)
            - write(
                0,
                box.right() - px(5),
                fight.game.health.text(body),
                colours.muted if body.dead else colours.ink,
                11,
                RIGHT,
            )
        )
        start = px(50) + write(
            px(46), end, body.title, colours.muted if body.dead else colours.ink, 12, bold=is_now
        )
        write(
            start,
            end,
            "second shot" if turn and turn.second else ", ".join(state_of(fight, combatant)),
            colours.muted,
            10,
        )


class Roster(QListView):
    fight: Table

    def __init__(self, selected: Callable[[Sequence[str]], object]) -> None:
        super().__init__()
        self._selected = selected
        self.places: list[Place] = []
        self._order: object = None
        self._is_following = False
        self._names = QStringListModel(self)
        self.setAccessibleName("Turn order")
        self.setModel(self._names)
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(px(200))
        self.selectionModel().selectionChanged.connect(self._user_selected)

    def _chosen(self) -> list[str]:
        rows = sorted(index.row() for index in self.selectedIndexes())
        return list(dict.fromkeys(self.places[row].combatant for row in rows))

    def _user_selected(self) -> None:
        if not self._is_following and self._chosen():
            self._selected(self._chosen())

    def show_fight(self, fight: Table, selected: Sequence[str]) -> None:
        self.fight, self._is_following = fight, True
        order = fight.encounter.order
        if (order, list(fight.combatants)) != self._order:
            self._order = order, list(fight.combatants)
            ordered = {turn.combatant for turn in order}
            self.places = [Place(turn.combatant, turn) for turn in order] + [
                Place(each, None) for each in fight.combatants if each not in ordered
            ]
            scrolled = self.verticalScrollBar().value()
            self._names.setStringList([fight.body(place.combatant).title for place in self.places])
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        if set(self._chosen()) != set(selected):
            self._select(selected)
        self._is_following = False
        self.viewport().update()

    def _select(self, ids: Sequence[str]) -> None:
        now, selection = self.fight.encounter.now, QItemSelection()
        is_the_turn = now and list(ids) == [now.combatant]
        rows = (
            [self.fight.encounter.turn]
            if is_the_turn
            else [row for row, place in enumerate(self.places) if place.combatant in ids]
        )
        for index in map(self._names.index, rows):
            selection.select(index, index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        for index in map(self._names.index, rows[:1]):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(index)
