"""What a WFRP character can buy with XP."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QMenu

from archersheet.core.model.character import Offer
from archersheet.games.wfrp.character import advancement
from archersheet.games.wfrp.character.model import WfrpCharacter, lasting
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.ui.games.wfrp.career_path import CareerPath
from archersheet.ui.games.wfrp.profile import advances, draw_dots
from archersheet.ui.games.wfrp.skill_offers import SkillOffers
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.sheet.common_parts import Tile
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import MenuButton, menu_item
from archersheet.ui.widgets.layout import STRETCH
from archersheet.ui.widgets.painting import RIGHT, Painter
from archersheet.ui.widgets.text import explain, note, show_if
from archersheet.ui.widgets.theme import px

_ACROSS = 3


class _Advance(Tile):
    key: Characteristic
    lines = ("", "", "")
    dots = (0, 0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has bought one."""

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        colours, (name, change, gain) = theme.colours, self.lines
        top = QRectF(px(8), px(3), self.width() - px(16), px(19))
        painter.write(top, change, colours.accent if self.dots[1] else colours.muted, 13, RIGHT, bold=True)
        painter.write(
            top.adjusted(0, 0, -painter.width_of(change, 13, bold=True), 0), name, colours.ink, 13, bold=True
        )
        foot, wide = top.translated(0, px(18)), px(9) * min(sum(self.dots), 5) + 4
        draw_dots(painter, QRectF(foot.left() - 3, foot.top(), wide, foot.height()), *self.dots)
        painter.write(foot.adjusted(wide, 0, 0, 0), gain, colours.muted, 11, RIGHT)


class Advances(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Advances")
        self.add_tools(MenuButton("Outside the scheme", self._fill_menu, "link", size=12))
        self.terms, self._grid = note(), QGridLayout()
        self._grid.setSpacing(px(4))
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self.tiles: list[_Advance] = []
        self.add(self.terms, self._grid, STRETCH)
        subject.gains_changed.connect(self._show_gains)

    def _buy(self, key: Characteristic) -> None:
        self.subject.buy(self, advancement.advance(self.subject.book, self.subject.character, key))

    def _open(self, character: WfrpCharacter) -> list[Characteristic]:
        return [key for key in CHARACTERISTICS if advances(self.subject.book, character, key)[1]]

    def _fill_menu(self, menu: QMenu) -> None:
        within = self._open(self.subject.character)
        for key, (_, name) in CHARACTERISTICS.items():
            if key not in within:
                menu_item(menu, f"{name}…", partial(self._buy, key))

    def _new_tile(self) -> None:
        tile = _Advance("", lambda: self._buy(tile.key), 110, 43)
        self._grid.addWidget(tile, *divmod(len(self.tiles), _ACROSS))
        self.tiles.append(tile)

    def shooting_offers(self, character: WfrpCharacter) -> list[Offer[WfrpCharacter]]:
        book = self.subject.book
        offers = (advancement.advance(book, character, key) for key in self._open(character))
        return [offer for offer in offers if advancement.may_affect_shooting(book, offer)]

    def _show_gains(self) -> None:
        if self.subject.exists:
            self.fill(self.subject.character)

    def fill(self, character: WfrpCharacter) -> None:
        """A tile stays when its last advance is bought, so that the others keep their places."""
        book, within = self.subject.book, self._open(character)
        keys = [key for key in CHARACTERISTICS if character.scheme.get(key)]
        self.terms.setText(
            f"Click one to buy it for {book.rules['advance_xp']} XP."
            if within
            else "None is left. A new career opens more."
        )
        while len(self.tiles) < len(keys):
            self._new_tile()
        for place, tile in enumerate(self.tiles):
            show_if(tile, place < len(keys))
        for tile, key in zip(self.tiles, keys, strict=False):
            offer, now, name = (
                advancement.advance(book, character, key),
                lasting(character, key).value,
                CHARACTERISTICS[key][1],
            )
            gain = self.subject.gains.get(offer.key, "")
            tile.key, tile.dots = key, advances(book, character, key)
            change = f"{now} → {now + advancement.step_of(book, key)}"
            tile.lines = (
                (name, change, gain if gain.startswith("+") else "")
                if key in within
                else (name, str(now), "all bought")
            )
            tile.setAccessibleName(f"Buy {name}")
            worth = f"\nThe best shot at the present target: {gain}." if gain else ""
            explain(tile, (offer.objection or f"{offer.name} for {offer.price} XP.") + worth)
            tile.update()


class Spending(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, bare=True)
        self.parts = [Advances(subject), SkillOffers(subject), CareerPath(subject)]
        self.box.setSpacing(px(8))
        self.add(*self.parts[:-1], (self.parts[-1], 1))
