"""Attributes as medallions and reactions as shields. A click rolls a test, and Edit swaps in their fields."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QContextMenuEvent, QPainterPath

from archersheet.core.base.wording import counted, signed
from archersheet.games.lotr.character.model import LotrCharacter, modifier, reaction
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS, Attribute
from archersheet.ui.base.subject import SheetTab
from archersheet.ui.games.lotr.typed import LotrSubject
from archersheet.ui.sheet.common_parts import Tile, link, open_test
from archersheet.ui.sheet.figures import Figures, ScoreFields
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Action
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import Beside, column, row
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.text import Label, explain, show_if
from archersheet.ui.widgets.theme import px

_HEIGHT = 78


def _shield(box: QRectF) -> QPainterPath:
    box = box.adjusted(px(2), px(1), -px(2), px(1))
    path, waist = QPainterPath(box.topLeft()), box.top() + box.height() * 0.45
    path.lineTo(box.topRight())
    path.lineTo(box.right(), waist)
    path.quadTo(box.right(), box.bottom() - px(8), box.center().x(), box.bottom())
    path.quadTo(box.left(), box.bottom() - px(8), box.left(), waist)
    path.closeSubpath()
    return path


class _Badge(Tile):
    def __init__(self, key: str, test: Action, edit: Action) -> None:
        super().__init__(f"Test {key.title()}", test, 48, _HEIGHT)
        self._key, self._edit = key, edit
        self._shown = "", "", False, False

    def show_score(
        self, figure: str, foot: str, working: str, *, favoured: bool, by_hand: bool = False
    ) -> None:
        advice = "Favoured. " * favoured + "Click to test it, or right-click to change it."
        explain(self, f"{self._key.title()}\n{working}\n{advice}")
        if (shown := (figure, foot, favoured, by_hand)) != self._shown:
            self._shown = shown
            self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._edit()

    def draw(self, painter: Painter) -> None:
        colours, (figure, foot, favoured, by_hand), width = theme.colours, self._shown, self.width()
        box, shape = QRectF(width / 2 - px(22), px(2), px(44), px(44)), QPainterPath()
        if self._key in REACTIONS:
            shape = _shield(box)
        else:
            shape.addEllipse(box)
        painter.paint(colours.tint if favoured or (self.isEnabled() and self.underMouse()) else colours.inset)
        painter.drawPath(shape)
        painter.stroke(*((colours.accent, 2.5) if favoured else (colours.base, 1)))
        painter.drawPath(shape)
        ink, lift = colours.good if by_hand else colours.ink, QPointF(0, -px(2) * (self._key in REACTIONS))
        painter.write(
            box.translated(lift), figure, ink, 19 if len(figure) < 3 else 15, CENTRE, bold=True, serif=True
        )
        name = self._key.title()
        size = next((each for each in (11, 10) if painter.width_of("Nimbleness", each) + px(4) <= width), 9)
        painter.write(QRectF(0, px(47), width, px(16)), name, colours.ink, size, CENTRE)
        painter.write(QRectF(0, px(62), width, px(15)), foot, colours.accent, 11, CENTRE, bold=True)


class _Fields(ScoreFields[LotrCharacter, Book]):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, bare=True)
        self.fields: dict[str, NumberField] = {
            key: NumberField(key.title(), partial(self._set, key), width=0, size=15, bold=True)
            for key in ATTRIBUTES
        }
        for key in REACTIONS:
            self.fields[key] = subject.overridable(key, key.title(), -99, width=0, size=15, bold=True)
            self.fields[key].with_sign = True
        cells = []
        for name, field in self.fields.items():
            caption = Label(name.title(), "muted", 10)
            caption.setAlignment(CENTRE)
            cells.append((column(caption, field, spacing=2), 1))
        self.add(Beside(560, (row(*cells[:6], spacing=2), 6), (row(*cells[6:], spacing=2), 4)))
        self.first = self.fields[ATTRIBUTES[0]]

    def field_for(self, key: str) -> NumberField:
        return self.fields[key]

    def _set(self, key: Attribute, score: int) -> None:
        self.subject.set(key.title(), attributes={**self.subject.character.attributes, key: score})

    def fill(self, character: LotrCharacter) -> None:
        for attribute in ATTRIBUTES:
            self.fields[attribute].show_value(character.attributes.get(attribute, 0))
        for key in REACTIONS:
            self.fields[key].show_derived(reaction(self.subject.book, character, key))


class Scores(Figures[LotrCharacter, Book]):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, "Attributes and reactions")
        self.spend = link("", lambda: subject.tab_wanted.emit(SheetTab.ADVANCEMENT), "Spend XP")
        self.add_tools(self.spend)
        self.counts = {
            key: subject.number(key, key.title(), width=30, bold=True) for key in ("renown", "corruption")
        }
        for name, field in self.counts.items():
            self.add_tools(Label(name.title(), "muted", 12), field)
        self.badges: dict[str, _Badge] = {
            key: _Badge(key, partial(open_test, self, subject, key), partial(self.edit, key))
            for key in (*ATTRIBUTES, *REACTIONS)
        }
        groups = [row(*(self.badges[key] for key in keys), spacing=0) for keys in (ATTRIBUTES, REACTIONS)]
        self.add_figures(Beside(530, (groups[0], 6), (groups[1], 4)))

    def make_fields(self) -> ScoreFields[LotrCharacter, Book]:
        return _Fields(self.subject)

    def fill(self, character: LotrCharacter) -> None:
        book = self.subject.book
        for attribute in ATTRIBUTES:
            score, bonus = (
                character.attributes.get(attribute, 0),
                signed(modifier(book, character, attribute)),
            )
            working = f"A score of {score} gives a modifier of {bonus}."
            self.badges[attribute].show_score(
                str(score), bonus, working, favoured=attribute in character.favoured
            )
        for key in REACTIONS:
            found, favoured = reaction(book, character, key), key in character.favoured
            foot = "by hand" if found.overridden else "favoured" * favoured
            self.badges[key].show_score(
                signed(found.value), foot, found.explanation, favoured=favoured, by_hand=found.overridden
            )
        picks = character.picks
        self.spend.relabel(f"{counted(picks, 'pick')} to spend" if picks > 0 else "Can advance", "Spend XP")
        show_if(self.spend, picks > 0 or character.xp >= book.rules["advancement_xp"])
        for count, field in self.counts.items():
            field.show_value(getattr(character, count))
