"""What a GM needs to know of a creature, as rows of a name and a few words."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import batched

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QPalette, QResizeEvent, QTextDocument

from archersheet.core.base.wording import counted
from archersheet.core.combat.volley_setup import attack_lines
from archersheet.core.game.presenter import Fact, Scores, in_words
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.theme import px

_LONGEST_NOTE = 600
_MORE = "… (the rest is on its sheet)"


def facts_of(game: Game[Character], body: Character) -> list[Fact]:
    known = game.catalogue.records("creature_traits") if body.creature_traits else {}
    traits = [(known[key].name, known[key].gist) for key in body.creature_traits if key in known]
    spells = ", ".join(each.name for each in game.magic.known(body)) if body.affairs.spells else ""
    if spells and body.affairs.power:
        spells += f"; {counted(body.affairs.magic_points, 'magic point')}"
    notes = body.notes.strip()
    notes = notes if len(notes) <= _LONGEST_NOTE else notes[:_LONGEST_NOTE].rsplit(" ", 1)[0] + _MORE
    return [
        ("Profile", game.presenter.figures(body)),
        *attack_lines(game.planner, body),
        *game.presenter.card(body),
        *traits,
        *([("Spells", spells)] if spells else []),
        *([("Notes", notes)] if notes else []),
    ]


def _as_figures(scores: Scores, room: int) -> str:
    """On as many even rows as they need. `room` is in letters."""
    wanted = sum(max(len(value), 0.75 * max(map(len, name.split()))) + 1 for name, value in scores)
    across = math.ceil(len(scores) / math.ceil(wanted / max(1, room)))
    rows, cell = [], '<td align="center" valign="bottom">'
    for some in batched(scores, across, strict=False):
        rows.append("".join(f"{cell}<small>{escape(name)}</small></td>" for name, _ in some))
        rows.append("".join(f"{cell}<big><b>{escape(value)}</b></big></td>" for _, value in some))
    return f'<table width="100%" cellspacing="0"><tr>{"</tr><tr>".join(rows)}</tr></table>'


def _paragraph(name: str, words: str | Scores, room: int) -> str:
    if not isinstance(words, str):
        return _as_figures(words, room) if words else ""
    together = re.sub(r"(?<![,;/]) (?=[+−/]|\d)", "\u00a0", escape(words)).replace("\n", "<br>")
    lead = f'<span style="font-weight:600">{escape(name)}:</span> ' if name else ""
    return f"<p>{lead}{together}</p>"


@lru_cache(64)
def _laid_out(facts: tuple[Fact, ...], size: int, width: int, font: str) -> QTextDocument:
    """Turns come round again, and laying text out is most of the cost of a card."""
    document = QTextDocument()
    document.setDefaultFont(theme.font(size))
    document.setDocumentMargin(0)
    document.setDefaultStyleSheet(f"p, table {{ margin: 0 0 {px(size - 11)}px 0 }}")
    room = int(width / theme.metrics(size).horizontalAdvance("0"))
    document.setHtml("".join(_paragraph(*each, room) for each in facts))
    document.setTextWidth(width)
    return document


class Facts(Drawing):
    """One paragraph for each, led by its name."""

    def __init__(self, size: int = 12) -> None:
        super().__init__("Facts")
        self._size = size
        self.facts: tuple[Fact, ...] = ()

    @property
    def _document(self) -> QTextDocument:
        return _laid_out(self.facts, self._size, self.width(), theme.font(self._size).key())

    def show_facts(self, facts: Sequence[Fact]) -> None:
        if tuple(facts) != self.facts:
            self.facts = tuple(facts)
            self.setAccessibleDescription(
                "\n".join(
                    f"{name}: {each if isinstance(each, str) else in_words(each)}" for name, each in facts
                )
            )
            self._fit()
            self.update()

    def _fit(self) -> None:
        self.setFixedHeight(math.ceil(self._document.size().height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _end_of_whole_lines(self) -> float:
        """A card that scrolls would else end in the upper half of a line."""
        document, bottom = self._document, self.visibleRegion().boundingRect().bottom() + 1
        layout = document.documentLayout()
        place = layout.hitTest(QPointF(0, bottom), Qt.HitTestAccuracy.FuzzyHit)
        block = document.findBlock(place)
        line = block.layout().lineForTextPosition(place - block.position())
        top = layout.blockBoundingRect(block).top() + line.y() if line.isValid() else 0
        return top if 0 < top < bottom < top + line.height() - 1 else self.height()

    def draw(self, painter: Painter) -> None:
        painter.setClipRect(0, 0, self.width(), math.floor(self._end_of_whole_lines()))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, theme.colours.ink)
        self._document.documentLayout().draw(painter, context)
