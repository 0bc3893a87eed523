"""The list of places to go: characters, encounters, the campaign's pages and other campaigns."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from archersheet.campaign.document import Campaign
from archersheet.games import GAME_NAMES
from archersheet.storage.settings import Visit
from archersheet.ui.base.page import Place
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.layout import column
from archersheet.ui.widgets.text import Label, as_tooltip

_OTHER_CAMPAIGNS = 6
_LONGEST_TITLE = 48


Line = tuple[str, Place | None]  # without a place, a heading


class _Places(QListWidget):
    def __init__(self, taken: Callable[[int], object]) -> None:
        super().__init__()
        self._taken = taken
        self.setAccessibleName("Places")
        self.setProperty("role", "side")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.itemClicked.connect(lambda item: taken(self.row(item)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._taken(self.currentRow())
        else:
            super().keyPressEvent(event)


class Sidebar(QFrame):
    def __init__(self, go: Callable[[Place], object]) -> None:
        super().__init__()
        self._go = go
        self.lines: list[Line] = []
        self.here: Place | None = None
        self.setProperty("role", "side")
        self.setFixedWidth(theme.px(176))
        self._name = Label(role="on-side", size=18, serif=True, wrap=True)
        self._game = Label(role="side-muted", size=11, wrap=True)
        self.places = _Places(self._take)
        self.status = Label(role="side-muted", size=12)
        self.status.setAccessibleName("Saving")
        self.setLayout(
            column(
                column(self._name, self._game, spacing=0, margin=8),
                (self.places, 1),
                column(self.status, margin=6),
                spacing=0,
                margin=6,
            )
        )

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
        lines: list[Line] = []
        if campaign:
            lines += [
                ("Characters", None),
                *((each.title, Place("sheet", each.id)) for each in campaign.characters),
            ]
            lines += [("+ New character", Place("command", "new_character")), ("Encounters", None)]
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

    def _show(self, lines: list[Line]) -> None:
        if [place for _, place in lines] != [place for _, place in self.lines]:
            self.places.clear()
            for text, place in lines:
                self.places.addItem(self._item(text, place))
        else:
            for row, (old, new) in enumerate(zip(self.lines, lines, strict=True)):
                if old != new:
                    self.places.item(row).setText(new[0])
                    self.places.item(row).setToolTip(as_tooltip(new[0]))
        self.lines = lines

    @staticmethod
    def _item(text: str, place: Place | None) -> QListWidgetItem:
        item = QListWidgetItem(text if place else text.upper())
        if place is None:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setFont(theme.font(10, bold=True))
            item.setSizeHint(QSize(0, theme.px(34)))
            item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        else:
            item.setToolTip(as_tooltip(text))
        if place is None or place.kind == "command":
            item.setForeground(QColor(theme.LIGHT.side_muted))
        return item

    def _mark(self, here: Place | None) -> None:
        self.here = here
        selection = self.places.selectionModel()
        selection.clearSelection()
        for row, (_, place) in enumerate(self.lines):
            if place and place == here:
                selection.setCurrentIndex(
                    self.places.model().index(row, 0), QItemSelectionModel.SelectionFlag.Select
                )
