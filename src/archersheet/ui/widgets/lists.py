"""A list of options with a second column, and a dialog to search and pick from one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import folded, has_words, sort_key
from archersheet.core.model.interview import Option
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS, Action
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.layout import Piece, column, row
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.text import as_tooltip


class OptionList(QTreeWidget):
    def __init__(self, name: str, taken: Action | None = None, moved: Action | None = None) -> None:
        super().__init__()
        self.options: Sequence[Option] = ()
        self.empty = ""  # what it says when it has none
        self._taken, self._moved = taken, moved
        self.setAccessibleName(name)
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStretchLastSection(False)  # which would never be under 100 pixels
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        theme.dress(self)
        if taken:
            self.itemDoubleClicked.connect(lambda: taken())
        if moved:
            self.currentItemChanged.connect(lambda: moved())

    @property
    def chosen(self) -> Option | None:
        row = self.currentIndex().row()
        return self.options[row] if 0 <= row < len(self.options) else None

    def show_options(
        self, options: Sequence[Option], chosen: str | None = None, *, or_first: bool = True
    ) -> None:
        """The same option stays chosen if it is still there."""
        chosen = self.chosen.id if chosen is None and self.chosen else chosen
        self.blockSignals(True)
        if options != self.options:
            is_alike = all(old.id == new.id for old, new in zip(self.options, options, strict=False))
            scrolled = self.verticalScrollBar().value() if is_alike else 0
            self.options = options
            self.clear()
            self.addTopLevelItems([self._item(option) for option in options])
            if scrolled:  # so that no row moves from under the pointer
                self.doItemsLayout()
                self.verticalScrollBar().setValue(scrolled)
        legal = (row for row, option in enumerate(options) if not option.objection)
        row = next((row for row, option in enumerate(options) if option.id == chosen), next(legal, 0))
        if (item := self.topLevelItem(row)) and (or_first or chosen is not None):
            self.setCurrentItem(item)
        self.blockSignals(False)
        if self._moved:
            self._moved()

    @staticmethod
    def _item(option: Option) -> QTreeWidgetItem:
        detail = "  ·  ".join(filter(None, (option.detail, option.objection)))
        item = QTreeWidgetItem([option.name, detail])
        for place in (0, 1) if option.objection else (1,):
            item.setForeground(place, QColor(theme.colours.muted))
        item.setToolTip(1, as_tooltip(detail))
        return item

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._taken:
            self._taken()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.options:
            with Painter(self.viewport()) as painter:
                painter.write(QRectF(self.viewport().rect()), self.empty, theme.colours.muted, 13, CENTRE)


class SearchField(TextField):
    """Up and Down move in its list, so the hands never leave the keys."""

    def __init__(self, results: QWidget, edited: Action, hint: str = "Search") -> None:
        super().__init__("Search", lambda _: edited(), hint=hint)
        self._results = results

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self._results, event)
        else:
            super().keyPressEvent(event)

    def matching(self, options: Sequence[Option]) -> list[Option]:
        """Those with every word; an exact name first, then names that start so."""
        text = folded(self.text().strip())
        if not text:
            return list(options)
        return sorted(
            (each for each in options if has_words(f"{each.name} {each.detail}", text)),
            key=lambda each: (
                (name := folded(each.name)) != text,
                not name.startswith(text),
                text not in name,
            ),
        )


class PickDialog(Dialog):
    """With `free`, what was typed is offered too, as an option with no id.

    What it names, by any spelling or as `means` reads it, comes first instead.
    The options are sorted by name, unless they come `in_order`. Of sorted ones the first is no likelier
    than the rest, so none is chosen at first, and a stray Enter takes nothing.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        options: Sequence[Option],
        *,
        free: bool = False,
        means: Callable[[str], str] | None = None,
        moved: Action | None = None,
        width: int = 520,
        in_order: bool = False,
        beside: QWidget | None = None,
    ) -> None:
        super().__init__(parent, title, width + 380 * bool(beside), 540)
        self._beside = beside
        self._options = (
            options if in_order else sorted(options, key=lambda each: (bool(each.id), sort_key(each.name)))
        )
        self._free, self._means, self._in_order = free, means, in_order
        self._names = Names({each.id: each.name for each in options})
        self.results = OptionList(title, self.press_default, moved)
        self.search = SearchField(
            self.results, self._filter, "Search, or type your own" if free else "Search"
        )

    @property
    def chosen(self) -> Option:
        if self.results.chosen is None:
            is_listed = self.results.options
            raise Refusal("Type a name, or choose one." if is_listed else "Nothing matches that search.")
        return self.results.chosen

    def _filter(self) -> None:
        found, text = self.search.matching(self._options), self.search.text().strip()
        meant = text and (self._names.find(text) or (self._means and self._means(text)))
        if meant and (named := find(self._options, meant)):
            found = [named, *(each for each in found if each is not named)]
        elif self._free and text:
            found.append(Option("", text, "as typed"))
        self.results.empty = f"Nothing matches “{text[:40]}”." if text else ""
        self.results.show_options(
            found, found[0].id if text and found else None, or_first=self._in_order or len(found) == 1
        )

    def present(self, *pieces: Piece, leave: str = "Cancel", focus: QWidget | None = None) -> None:
        self._filter()
        picking = column(self.search, (self.results, 1), *pieces, spacing=10)
        whole = row((picking, 4), (self._beside, 3), spacing=12) if self._beside else picking
        super().present((whole, 1), leave=leave, focus=focus)


def pick(
    parent: QWidget,
    title: str,
    options: Sequence[Option],
    action: Callable[[Option], object],
    *pieces: Piece,
    verb: str = "Add",
    free: bool = False,
    means: Callable[[str], str] | None = None,
    in_order: bool = False,
) -> None:
    dialog = PickDialog(parent, title, options, free=free, means=means, in_order=in_order)
    dialog.add_button(verb, lambda: action(dialog.chosen))
    dialog.present(*pieces)
