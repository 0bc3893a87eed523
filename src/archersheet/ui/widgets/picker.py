"""A drop-down list."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QComboBox

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Painter


class Picker(QComboBox):
    """Options are pairs of an id and a name."""

    def __init__(
        self,
        name: str,
        picked: Callable[[str], object] | None = None,
        options: Iterable[tuple[str, str]] = (),
        chosen: str | None = None,
    ) -> None:
        super().__init__()
        self._options: list[tuple[str, str]] = []
        self.setAccessibleName(name)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(theme.px(70))
        self.show_options(options, chosen)
        if picked:
            self.activated.connect(lambda: picked(self.value))

    @property
    def value(self) -> str:
        return self._options[self.currentIndex()][0] if self._options else ""

    def show_options(self, options: Iterable[tuple[str, str]], chosen: str | None = None) -> None:
        options, chosen = list(options), self.value if chosen is None else chosen
        if options != self._options:
            self._options = []
            self.clear()
            self._options = options
            self.addItems([name for _, name in options])
            self.updateGeometry()
        self.setCurrentIndex(next((index for index, option in enumerate(options) if option[0] == chosen), 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change the values that pass under the pointer."""
        event.ignore()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        widest = max((metrics.horizontalAdvance(name) for _, name in self._options[:200]), default=0)
        return QSize(min(widest, theme.px(420)) + theme.px(34), metrics.height() + theme.px(8))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.px(70), 999))

    def showPopup(self) -> None:
        theme.dress(self)
        view = self.view()
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + theme.px(24), theme.px(600)))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.colours, QRectF(self.rect())
        ink = colours.ink if self.isEnabled() else colours.base
        with Painter(self) as painter:
            edge = colours.good if self.hasFocus() else colours.line
            painter.plate(rect, colours.card if self.isEnabled() else "", edge, theme.px(6))
            painter.write(rect.adjusted(theme.px(9), 0, -theme.px(22), 0), self.currentText(), ink, 13)
            painter.chevron(QPointF(rect.right() - theme.px(13), rect.center().y() + 1), ink)
