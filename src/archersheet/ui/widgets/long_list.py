"""A table of any length, which costs only the rows in view."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS, Action
from archersheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, Painter, elided
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

type Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole
_ROOT = QModelIndex()


class Column[V](NamedTuple):
    title: str
    text: Callable[[V], str]
    width: int = 0  # those with none share what is left
    right: bool = False
    muted: bool = False


class _Model[V](QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[V]]) -> None:
        super().__init__()
        self.columns = columns
        self.values: Sequence[V] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.values)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        if role == _ROLE.DisplayRole or role == _ROLE.ToolTipRole:
            text = self.columns[index.column()].text(self.values[index.row()])[:500].replace("\n", " ")
            return text if role == _ROLE.DisplayRole else as_tooltip(text)
        if role == _ROLE.TextAlignmentRole:
            return RIGHT if self.columns[index.column()].right else LEFT
        if role == _ROLE.ForegroundRole and self.columns[index.column()].muted:
            return QColor(theme.colours.muted)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal:
            column = self.columns[section]
            if role == _ROLE.DisplayRole:
                return column.title
            if role == _ROLE.TextAlignmentRole:
                return RIGHT if column.right else LEFT
        return None


class _WholeWords(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        style = option.widget.style()
        room = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, option.widget).width()
        margin = style.pixelMetric(QStyle.PixelMetric.PM_FocusFrameHMargin) + 1  # as Qt leaves
        option.text = elided(option.text, option.fontMetrics, room - 2 * margin)


class LongList[V](QTableView):
    """Enter or a double click calls `taken`. `key` says which value is which, across edits."""

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[V]],
        key: Callable[[V], object] = lambda value: value,
        *,
        taken: Action | None = None,
        moved: Action | None = None,
        empty: str = "",
    ) -> None:
        super().__init__()
        self._key, self._taken, self._moved, self.empty = key, taken, moved, empty
        self._model = _Model(columns)
        self._model.setParent(self)
        self.setModel(self._model)
        self.setItemDelegate(_WholeWords(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme.dress(self)
        rows, heads = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(px(26))
        heads.setFont(theme.font(11))
        heads.setHighlightSections(False)
        heads.setSectionsClickable(False)
        heads.setVisible(any(column.title for column in columns))
        for place, column in enumerate(columns):
            modes = QHeaderView.ResizeMode
            heads.setSectionResizeMode(place, modes.Fixed if column.width else modes.Stretch)
            if column.width:
                heads.resizeSection(place, px(column.width))
        if taken:
            self.doubleClicked.connect(lambda: taken())
        if moved:
            self.selectionModel().currentRowChanged.connect(lambda: moved())

    @property
    def values(self) -> Sequence[V]:
        return self._model.values

    @property
    def chosen(self) -> V | None:
        row = self.currentIndex().row()
        return self.values[row] if 0 <= row < len(self.values) else None

    def show_values(self, values: Sequence[V], chosen: object = None) -> None:
        """`chosen` is a key. Without one, the same value stays chosen, or else its neighbour."""
        was, row = self.chosen, max(0, self.currentIndex().row())
        wanted = self._key(was) if chosen is None and was is not None else chosen
        if wanted is not None:
            row = next((place for place, each in enumerate(values) if self._key(each) == wanted), row)
        selection, scrolled = self.selectionModel(), self.verticalScrollBar().value()
        selection.blockSignals(True)
        self._model.beginResetModel()
        self._model.values = values
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(min(row, len(values) - 1), 0))
        selection.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)
        if chosen is not None:
            self.scrollTo(self.currentIndex())
        if self._moved:
            self._moved()

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(110))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._taken:
            if self.values:
                self._taken()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.values:
            with Painter(self.viewport()) as painter:
                painter.write(QRectF(self.viewport().rect()), self.empty, theme.colours.muted, 13, CENTRE)
