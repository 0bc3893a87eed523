"""What was understood of a paste. All of it can be typed over."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QTableView

from archersheet.core.base.records import Refusal
from archersheet.core.pasting.entries import split
from archersheet.core.pasting.reader import Draft, Reader
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.fields import NotesField
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Painter
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

type Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole
_ROOT = QModelIndex()
_TO_CHECK = "To check"
_KEPT = "kept as written"


class Drafts(QAbstractTableModel):
    """A name, the scores, what kind of block it is, and what to check in it."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.rows: list[Draft] = []
        self._reader = reader
        self._keys = ["", *reader.scores, "", ""]
        self._headings = ["Name", *reader.scores.values(), "Kind", _TO_CHECK]
        self._checked: dict[int, tuple[Draft, str]] = {}

    def show_drafts(self, drafts: Sequence[Draft]) -> None:
        self.beginResetModel()
        self.rows = list(drafts)
        self.endResetModel()

    def change(self, row: int, draft: Draft) -> None:
        self.rows[row] = draft
        self.dataChanged.emit(self.index(row, 0), self.index(row, len(self._keys) - 1))

    def to_check(self, row: int) -> str:
        """Worked out only for the rows that are looked at."""
        draft, reader = self.rows[row], self._reader
        if row not in self._checked or self._checked[row][0] is not draft:
            try:
                gaps = reader.gaps(draft) if draft.cells and not draft.is_scheme else []
            except Refusal:
                gaps = []  # the card says why
            counts = (("to take", len(reader.offers(draft))), ("not understood", len(reader.unknown(draft))))
            words = (*(f"no {each.lacking}" for each in gaps), *(f"{n} {what}" for what, n in counts if n))
            self._checked[row] = draft, ", ".join(words)
        return self._checked[row][1]

    def open_cells(self) -> list[tuple[int, int]]:
        return [
            (row, column)
            for row, draft in enumerate(self.rows)
            for column, key in enumerate(self._keys)
            if key and draft.number(key) is None
        ]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> object:
        is_heading = orientation == Qt.Orientation.Horizontal and role == _ROLE.DisplayRole
        return self._headings[section] if is_heading else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if self._headings[index.column()] == _TO_CHECK else flags | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        draft, key = self.rows[index.row()], self._keys[index.column()]
        is_check = self._headings[index.column()] == _TO_CHECK
        if role in (_ROLE.DisplayRole, _ROLE.EditRole, _ROLE.ToolTipRole):
            kind = "scheme" if draft.is_scheme else "profile"
            text = draft.cells.get(key, "") if key else kind if index.column() else draft.name
            text = self.to_check(index.row()) if is_check else text
            return as_tooltip(text) if role == _ROLE.ToolTipRole else text
        if role == _ROLE.TextAlignmentRole and index.column() and not is_check:
            return CENTRE
        if role == _ROLE.BackgroundRole and key and draft.cells.get(key) and draft.number(key) is None:
            return QColor(theme.colours.warning)
        return None

    def setData(self, index: Index, value: object, role: int = _ROLE.EditRole) -> bool:
        draft, key, text = self.rows[index.row()], self._keys[index.column()], str(value).strip()
        if key:
            draft = draft._replace(cells={**draft.cells, key: "0" if text in ("-", "–") else text})
        elif index.column():
            draft = draft._replace(is_scheme=text.lower().startswith("s"))
        else:
            draft = draft._replace(name=text)
        self.change(index.row(), draft)
        return True


class DraftTable(QTableView):
    def __init__(self, drafts: Drafts) -> None:
        super().__init__()
        drafts.setParent(self)
        self.setModel(drafts)
        self.setAccessibleName("What was read")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(26))
        heads = self.horizontalHeader()
        heads.setHighlightSections(False)
        for column in range(1, drafts.columnCount()):
            heading = str(drafts.headerData(column, Qt.Orientation.Horizontal))
            heads.resizeSection(column, max(px(46), theme.metrics(13).horizontalAdvance(heading) + px(24)))
        heads.resizeSection(drafts.columnCount() - 2, px(68))
        heads.resizeSection(drafts.columnCount() - 1, px(290))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The name takes what is left, but in a narrow dialog the table scrolls instead."""
        super().resizeEvent(event)
        others = self.horizontalHeader().length() - self.columnWidth(0)
        self.setColumnWidth(0, max(px(150), event.size().width() - others))

    def finish_editing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)


class EntryList(NotesField):
    """One entry a line, each with what it will become beside it."""

    def __init__(self, title: str, reader: Reader, edited: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__(title, lambda _: edited(self.entries), "One a line", most=0)
        self._title, self._reader = title, reader
        self._given: set[str] = set()
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)

    def show_entries(self, entries: Sequence[str]) -> None:
        self._given = set(entries)
        self.show_value("\n".join(entries))
        self.setAccessibleDescription(". ".join(f"{each}: {self.meaning(each)}" for each in entries[:30]))

    def _divided(self, line: str) -> list[str]:
        """A typed line may hold several."""
        if line in self._given or '{"' in line:
            return [line]
        found = []
        for piece in split(line, ";"):
            parts = split(piece, ",")
            is_list = len(parts) > 2 or any(self._reader.understood(self._title, each) for each in parts[1:])
            found += parts if is_list else [piece]
        return found

    @property
    def entries(self) -> tuple[str, ...]:
        return tuple(each for line in self.toPlainText().split("\n") for each in self._divided(line))

    def meaning(self, line: str) -> str:
        return "; ".join(self._reader.understood(self._title, each) or _KEPT for each in self._divided(line))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        block, view, colours = self.firstVisibleBlock(), self.viewport().rect(), theme.colours
        with Painter(self.viewport()) as painter:
            while block.isValid():
                line = self.blockBoundingGeometry(block).translated(self.contentOffset())
                if line.top() > view.bottom():
                    break
                is_being_typed = self.hasFocus() and block == self.textCursor().block()
                meaning = self.meaning(block.text()[:1000])
                free = view.width() - self.fontMetrics().horizontalAdvance(block.text()[:200]) - px(8)
                width = min(painter.width_of(meaning, 11) + px(14), max(free, px(70)))
                if meaning and (width <= free or not is_being_typed):
                    box = QRectF(view.right() - width, line.top(), width + 1, self.fontMetrics().height() + 1)
                    painter.bar(box, self.palette().base().color().name(), 0)
                    colour = colours.muted if meaning == _KEPT else colours.good
                    painter.write(box.adjusted(px(6), 0, -px(6), 0), meaning, colour, 11, RIGHT)
                block = block.next()
