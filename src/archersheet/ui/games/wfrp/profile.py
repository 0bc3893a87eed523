"""The profile in large figures. A click rolls a test, and Edit swaps in the table behind them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QContextMenuEvent

from archersheet.core.base.wording import counted, number
from archersheet.core.chance.lines import Line
from archersheet.games.wfrp.character import advancement
from archersheet.games.wfrp.character.model import WfrpCharacter, current, lasting, load
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, TESTABLE, Characteristic
from archersheet.ui.base.subject import SheetTab
from archersheet.ui.games.wfrp.typed import WfrpSubject
from archersheet.ui.sheet.common_parts import Tile, link, open_test
from archersheet.ui.sheet.figures import Figures, ScoreFields
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Action
from archersheet.ui.widgets.layout import holder, row
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.text import Label, explain, show_if
from archersheet.ui.widgets.theme import px

_MOST_DOTS = 5


def advances(book: Book, character: WfrpCharacter, key: Characteristic) -> tuple[int, int]:
    """How many are bought, and how many more the scheme allows."""
    step, points = advancement.step_of(book, key), character.advances.get(key, 0)
    return -(-points // step), max(0, character.scheme.get(key, 0) - points) // step


def draw_dots(painter: Painter, rect: QRectF, taken: int, left: int) -> None:
    """A filled dot for each advance bought, and a hollow one for each left."""
    count, colour = taken + left, theme.colours.accent
    if count > _MOST_DOTS:
        painter.write(rect, f"{taken}/{count}", colour, 10, CENTRE)
        return
    pitch = min(px(9), (rect.width() - 4) / max(1, count))
    for place in range(count):
        painter.stroke(colour)
        if place < taken:
            painter.setBrush(painter.pen().color())
        offset = QPointF((place - (count - 1) / 2) * pitch, 0)
        painter.drawEllipse(rect.center() + offset, pitch / 3.2, pitch / 3.2)


class _Shown(NamedTuple):
    value: int = 0
    ink: str = "ink"
    foot: str = ""
    dots: tuple[int, int] = (0, 0)


class _Score(Tile):
    def __init__(self, key: Characteristic, test: Action, edit: Action) -> None:
        self._short, name = CHARACTERISTICS[key]
        can_test = key in TESTABLE
        super().__init__(f"{'Test' if can_test else 'Change'} {name}", test if can_test else edit, 24, 72)
        self._edit = edit
        self.shown = _Shown()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._edit()

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        colours, (value, ink, foot, dots), width = theme.colours, self.shown, self.width()
        painter.translate(0, (self.height() - px(72)) / 2)
        figure = number(value)
        widest = "0" * max(2, len(figure))  # so that the whole row is of one size
        fitting = (
            each
            for each in (24, 22, 19, 16)
            if painter.width_of(widest, each, bold=True, serif=True) <= width * 0.8
        )
        size = next(fitting, 13)
        painter.write(QRectF(0, px(2), width, px(16)), self._short, colours.muted, 11, CENTRE, bold=True)
        painter.write(
            QRectF(0, px(17), width, px(29)),
            figure,
            getattr(colours, ink),
            size,
            CENTRE,
            bold=True,
            serif=True,
        )
        draw_dots(painter, QRectF(0, px(45), width, px(11)), *dots)
        if painter.width_of(foot, 9) <= width + 2:
            painter.write(
                QRectF(0, px(56), width, px(14)),
                foot,
                getattr(colours, "muted" if ink == "ink" else ink),
                9,
                CENTRE,
            )
        painter.resetTransform()


class Profile(Figures[WfrpCharacter, Book]):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Profile")
        self.spend = link("", lambda: subject.tab_wanted.emit(SheetTab.ADVANCEMENT))
        self.scores = {
            key: _Score(key, partial(open_test, self, subject, key), partial(self.edit, key))
            for key in CHARACTERISTICS
        }
        self.add_figures(holder(row(*self.scores.values(), spacing=3)), self.spend)
        self.overload = Label(role="bad", size=12, wrap=True)
        self.add(self.overload)

    def make_fields(self) -> ScoreFields[WfrpCharacter, Book]:
        from archersheet.ui.games.wfrp.profile_table import ProfileTable

        return ProfileTable(self.subject)

    def fill(self, character: WfrpCharacter) -> None:
        book, on_offer = self.subject.book, 0
        burden = load(book, character)
        too_much = f"Overloaded, at {burden.carried} of {burden.limit}"
        self.overload.say(
            f"{too_much}: Movement −{burden.slowed}. Store or drop something under Gear."
            if burden.slowed
            else ""
        )
        for key, tile in self.scores.items():
            now, usual, starter = (
                current(character, key),
                lasting(character, key).value,
                character.starter.get(key, 0),
            )
            if key == "m" and burden.slowed:
                slower = Line(too_much, burden.movement - now.value, "value")
                now = now._replace(value=burden.movement, lines=(*now.lines, slower))
            if now.value != usual:
                ink, foot = "bad" if now.value < usual else "good", f"was {usual}"
            elif now.overridden:
                ink, foot = "good", "by hand"
            else:
                ink, foot = "ink", f"from {starter}" if usual != starter else ""
            taken, left = advances(book, character, key)
            on_offer += left
            if (shown := _Shown(now.value, ink, foot, (taken, left))) != tile.shown:
                tile.shown = shown
                tile.update()
            bought = (
                f"\n{counted(taken, 'advance')} bought, {left} more in this career" if taken + left else ""
            )
            advice = (
                "Click to test it, or right-click to change it." if key in TESTABLE else "Click to change it."
            )
            explain(tile, f"{CHARACTERISTICS[key][1]}\n{now.explanation}{bought}\n{advice}")
        affordable = min(on_offer, character.xp // max(1, book.rules["advance_xp"]))
        self.spend.relabel(f"{character.xp:,} XP buys {counted(affordable, 'advance')}", "Spend XP")
        show_if(self.spend, affordable > 0)
