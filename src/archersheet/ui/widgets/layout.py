"""Rows, columns, cards and lists, so that a screen reads like its picture."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter
from archersheet.ui.widgets.text import Styled, heading, note, show_if
from archersheet.ui.widgets.theme import px

STRETCH = None
type Piece = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def fill[B: QBoxLayout](box: B, pieces: Sequence[Piece], spacing: int, margin: int = 0) -> B:
    box.setSpacing(px(spacing))
    box.setContentsMargins(*[px(margin)] * 4)
    _append(box, pieces)
    return box


def _append(box: QBoxLayout, pieces: Sequence[Piece]) -> None:
    """A piece may come with its share of the spare room."""
    for piece in pieces:
        item, share = piece if isinstance(piece, tuple) else (piece, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item, share)
        else:
            box.addLayout(item, share)


def row(*pieces: Piece, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return fill(QHBoxLayout(), pieces, spacing, margin)


def column(*pieces: Piece, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return fill(QVBoxLayout(), pieces, spacing, margin)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setFrameShape(QFrame.Shape.NoFrame)
    clear_viewport(area)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    dress_bars_when_needed(area)
    return area


def clear_viewport(area: QAbstractScrollArea) -> None:
    """One of our own. Asked for Qt's, PySide would load every kind of widget to learn which it is."""
    viewport = QWidget()
    area.setViewport(viewport)
    viewport.setAutoFillBackground(False)


def dress_bars_when_needed(area: QAbstractScrollArea) -> None:
    for bar in (area.verticalScrollBar(), area.horizontalScrollBar()):
        bar.rangeChanged.connect(lambda _, most, bar=bar: theme.dress(bar) if most else None)


def dress_views(root: QWidget) -> None:
    """Qt's own lists and text areas, wherever they have kept their frame."""
    for view in root.findChildren(QAbstractScrollArea):
        if view.frameShape() != QFrame.Shape.NoFrame:
            theme.dress(view)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


# The ground, the edge and the radius of each role of a card.
_CARDS = {
    "card": ("card", "line", 8),
    "inset": ("inset", "", 7),
    "warning": ("warning", "bad", 6),
    "tip": ("tint", "", 7),
    "side": ("side", "", 0),
    "notice": ("side_chosen", "", 6),
}


class Card(Styled, QFrame):
    def __init__(self, title: str = "", role: str = "card", margin: int = 9) -> None:
        super().__init__()
        self.role = role
        self.box = fill(QVBoxLayout(self), (), 4, margin)
        self.top = row()
        if title:
            self.setAccessibleName(title)
            self.box.addLayout(fill(self.top, (heading(title), STRETCH), 6))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.role in _CARDS:
            ground, edge, radius = _CARDS[self.role]
            with Painter(self) as painter:
                colours = theme.colours
                painter.plate(
                    QRectF(self.rect()), getattr(colours, ground), getattr(colours, edge, ""), px(radius)
                )

    def add(self, *pieces: Piece) -> None:
        _append(self.box, pieces)

    def add_tools(self, *tools: QWidget) -> None:
        for tool in tools:
            self.top.addWidget(tool)


class Row[V](QWidget):
    value: V

    def fill(self) -> None:
        raise NotImplementedError


class Rows[V](QWidget):
    """One widget for each value. Widgets are reused, and touched only when their value changes."""

    def __init__(self, make: Callable[[], Row[V]], empty: str = "", spacing: int = 0) -> None:
        super().__init__()
        self._make = make
        self.rows: list[Row[V]] = []
        self._empty = note(empty)
        self._box = fill(QVBoxLayout(self), (self._empty,), spacing)

    def show_values(self, values: Sequence[V]) -> None:
        show_if(self._empty, not values and self._empty.text())
        for index, value in enumerate(values):
            if is_new := index == len(self.rows):
                self.rows.append(self._make())
                self._box.addWidget(self.rows[-1])
            each = self.rows[index]
            if is_new or each.value != value:
                each.value = value
                each.fill()
            show_if(each, True)
        for spare in self.rows[len(values) :]:
            show_if(spare, False)


class Places[K, V]:
    """Keeps what has gone from a list in its place, so that the rest do not move under the pointer."""

    def __init__(self, gone: Callable[[V], V]) -> None:
        self._gone = gone
        self._shown: dict[K, V] = {}
        self._topic: object = None

    def kept(self, now: Mapping[K, V], topic: object) -> list[V]:
        """What is new goes last. Another topic starts afresh."""
        before = self._shown if topic == self._topic else {}
        self._topic = topic
        self._shown = {**{key: self._gone(value) for key, value in before.items()}, **now}
        return list(self._shown.values())


def _children[Q: QObject](parent: QObject, kind: type[Q]) -> list[Q]:
    return list(parent.findChildren(kind, options=Qt.FindChildOption.FindDirectChildrenOnly))


def _laid_out(layout: QLayout, widgets: Sequence[QWidget]) -> Iterator[QWidget]:
    """Never by itemAt: PySide keeps an item that Qt has freed, and crashes when its address is used again."""
    places = {each: layout.indexOf(each) for each in widgets}
    rest = [each for each in widgets if places[each] < 0]
    items: dict[int, QWidget | QLayout] = {place: each for each, place in places.items() if place >= 0}
    items |= {layout.indexOf(each): each for each in _children(layout, QLayout)}
    for place in sorted(items.keys() - {-1}):
        if isinstance(each := items[place], QLayout):
            yield from _laid_out(each, rest)
        else:
            yield each


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    children = _children(widget, QWidget)
    inside: Iterable[QWidget | None] = children
    if isinstance(widget, QSplitter):
        inside = map(widget.widget, range(widget.count()))
    elif isinstance(widget, QScrollArea):
        inside = [widget.widget()]
    elif (layout := widget.layout()) is not None:
        inside = _laid_out(layout, children)
    for each in filter(None, inside):
        yield from _in_reading_order(each)


def controls(root: QWidget) -> list[QWidget]:
    return [each for each in _in_reading_order(root) if each.isEnabled()]


def order_tabs(root: QWidget) -> None:
    """Qt tabs in the order of creation, and rows are made long after what lies below them."""
    for first, second in pairwise(controls(root)):
        QWidget.setTabOrder(first, second)


class Beside(QWidget):
    """Pieces side by side, or one above another where the room is less than `folds_at`."""

    def __init__(self, folds_at: int, *pieces: Piece, spacing: int = 8) -> None:
        super().__init__()
        self._folds_at = px(folds_at)
        self._shares = [piece[1] if isinstance(piece, tuple) else 0 for piece in pieces]
        self.box = row(*pieces, spacing=spacing)
        self.setLayout(self.box)
        self.setMinimumWidth(px(120))  # or the room could never become too little

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        is_folded = self.width() < self._folds_at
        if is_folded != (self.box.direction() == ways.TopToBottom):
            self.box.setDirection(ways.TopToBottom if is_folded else ways.LeftToRight)
            for place, share in enumerate(self._shares):
                self.box.setStretch(place, 0 if is_folded else share)
