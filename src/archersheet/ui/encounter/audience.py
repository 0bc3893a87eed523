"""A fight to look at and not to play in: the order, the map and what happened."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from archersheet.campaign.players.shown import Spectacle
from archersheet.ui.encounter.feed import Feed
from archersheet.ui.encounter.map import Field
from archersheet.ui.encounter.roster import RosterLine, draw_line
from archersheet.ui.encounter.tokens import side_colours
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.layout import Card, column, row
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.text import Label, show_if
from archersheet.ui.widgets.theme import px


class Order(Drawing):
    def __init__(self) -> None:
        super().__init__("Turn order")
        self.lines: list[RosterLine] = []
        self.size_of_text = 13

    def show_lines(self, lines: list[RosterLine]) -> None:
        self.lines = lines
        self.setAccessibleDescription("\n".join(f"{each.name} {each.state}".strip() for each in lines))
        self.update()

    def draw(self, painter: Painter) -> None:
        size = self.size_of_text
        height = px(size * 2.4)
        room = max(1, self.height() // height)
        now = next((place for place, each in enumerate(self.lines) if each.is_now), 0)
        first = max(0, min(now - room // 3, len(self.lines) - room))
        for place, line in enumerate(self.lines[first : first + room]):
            draw_line(painter, QRectF(0, place * height, self.width(), height), line, size, numbered=False)
        if not self.lines:
            painter.write(
                QRectF(0, 0, self.width(), height), "No one is in sight yet.", theme.colours.muted, size
            )


class Audience(QWidget):
    """A larger one has larger text, to be read across a room: it is so many lines of text high."""

    def __init__(self, lines_high: int = 60) -> None:
        super().__init__()
        self._lines_high = lines_high
        self.heading = Label(size=24, serif=True, wrap=True)
        self.question = Label(role="accent", bold=True, wrap=True)
        self.order, self.field, self.feed = Order(), Field(), Feed()
        self._order_card, feed = Card(), Card()
        self._order_card.add((self.order, 1))
        feed.add((self.feed, 1))
        self.setLayout(
            column(
                row((self.heading, 1), (self.question, 1)),
                (row(self._order_card, (column((self.field, 5), (feed, 2)), 1)), 1),
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = max(
            13, min(self.height() * 100 // px(self._lines_high * 100), self.width() * 100 // px(6400), 34)
        )
        self.order.size_of_text = self.feed.size_of_text = size
        self._order_card.setFixedWidth(px(size * 18))
        self.heading.setFont(theme.font(round(size * 1.7), serif=True))
        self.question.setFont(theme.font(round(size * 1.3), bold=True))

    def show_fight(self, fight: Spectacle, campaign_path: Path) -> None:
        tokens, lines = fight.chart.tokens, []
        colours = side_colours(each.side for each in tokens.values())
        for key, state, is_now, is_gone, is_hero in fight.order:
            who = tokens[key]
            name = who.name[:1].upper() + who.name[1:]
            lines.append(RosterLine("", name, state, who.wounds, colours[who.side], is_now, is_gone, is_hero))
        self.heading.setText(fight.heading)
        self.question.say(fight.question)
        self.order.show_lines(lines)
        show_if(self.field, fight.uses_map)
        self.field.show_chart(
            fight.chart, campaign_path, next((each.fighter for each in fight.order if each.is_now), "")
        )
        self.feed.show_rows(fight.feed)
