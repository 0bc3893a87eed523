"""A fight to look at and not to play in: the order, the map and what happened."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.states import plain_states
from archersheet.campaign.fight.table import Table
from archersheet.ui.encounter.feed import Feed
from archersheet.ui.encounter.map import Field
from archersheet.ui.encounter.overlays import recent_attacks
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
    """For the players it is built only from what they may know."""

    def __init__(self, *, for_players: bool) -> None:
        super().__init__()
        self._for_players = for_players
        self.heading = Label(size=24, serif=True, wrap=True)
        self.order, self.field, self.feed = Order(), Field(for_players=for_players), Feed()
        self._order_card, feed = Card(), Card()
        self._order_card.add((self.order, 1))
        feed.add((self.feed, 1))
        self.setLayout(
            column(self.heading, (row(self._order_card, (column((self.field, 5), (feed, 2)), 1)), 1))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A larger window has larger text, to be read across a room."""
        size = max(
            13,
            min(
                self.height() * 100 // px(4200 if self._for_players else 6000),
                self.width() * 100 // px(6400),
                34,
            ),
        )
        self.order.size_of_text = self.feed.size_of_text = size
        self._order_card.setFixedWidth(px(size * 18))
        self.heading.setFont(theme.font(round(size * 1.7), serif=True))

    def _lines(self, table: Table, stage: Stage) -> tuple[list[RosterLine], str]:
        encounter, is_open = table.encounter, not self._for_players
        turns = [
            (turn.combatant, turn.second, place <= encounter.turn)
            for place, turn in enumerate(encounter.order)
        ]
        turns = turns or [(key, False, False) for key in table.combatants]
        turns = [turn for turn in turns if is_open or table.is_seen(table[turn[0]])]
        # While a hidden foe acts, the marker stays on the last turn that the players saw.
        now = max((place for place, (_, _, is_past) in enumerate(turns) if is_past), default=-1)
        colours, lines = side_colours(table[key].side for key, _, _ in turns), []
        for place, (key, second, _) in enumerate(turns):
            who = stage[key]
            name = who.name if is_open else table.public_name(key)
            state = "second shot" if second else ", ".join(plain_states(who))
            wounds = (who.wounds, who.stats.full) if is_open or who.is_hero else None
            lines.append(
                RosterLine(
                    "",
                    name[:1].upper() + name[1:],
                    state,
                    wounds,
                    colours[who.side],
                    place == now,
                    not who.standing,
                    who.is_hero,
                )
            )
        return lines, turns[now][0] if now >= 0 else ""

    def show_fight(self, campaign: Campaign, path: Path, encounter_id: str) -> None:
        stage, table = Stage.of_encounter(campaign, encounter_id), Table(campaign, encounter_id)
        encounter, (lines, acting) = table.encounter, self._lines(table, stage)
        whose = next((f"  ·  {each.name}" for each in lines if each.is_now), "")
        before = "The fight is over" if encounter.ended else "Before the fight"
        self.heading.setText(f"Round {encounter.round}{whose}" if encounter.round else before)
        self.order.show_lines(lines)
        show_if(self.field, encounter.uses_map)
        self.field.recent = recent_attacks(campaign, table)
        self.field.show_fight(stage, path, acting)
        self.feed.show_log(campaign, encounter_id, for_players=self._for_players)
