"""The players' window, for a second screen. It is built only from what players may know."""

from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from archersheet.campaign import log
from archersheet.campaign.document import PARTY
from archersheet.campaign.table import Table
from archersheet.core.base.records import find
from archersheet.ui.base.session import Session
from archersheet.ui.encounter.map import Field
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, show_if
from archersheet.ui.widgets.theme import px

_RESULTS_SHOWN = 8
_ENTRIES_SEARCHED = 100
_TURNS_SHOWN = 24


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._session, self._encounter_id = session, ""
        self.setWindowTitle("Archersheet: players")
        self.round = Label(size=26, serif=True)
        self.field = Field()
        self.order, self.results = Label(size=16, wrap=True), Label(size=16, wrap=True)
        cards = Card("Order"), Card("What happened")
        for card, text in zip(cards, (self.order, self.results), strict=True):
            card.add(scrolling(holder(column(text, STRETCH))))
        cards[0].setFixedWidth(px(280))
        self.setLayout(
            column(self.round, (row(cards[0], (column((self.field, 3), (cards[1], 1)), 1)), 1), margin=12)
        )
        self.resize(1000, 680)
        session.changed.connect(self.refresh)

    def follow(self, encounter_id: str) -> None:
        if encounter_id != self._encounter_id or self.isHidden():
            self._encounter_id = encounter_id
            self.show()
            self.refresh()

    def refresh(self) -> None:
        campaign = self._session.campaign
        if not find(campaign.encounters, self._encounter_id):
            self.hide()
        if self.isHidden():
            return
        fight = Table(campaign, self._encounter_id)
        encounter = fight.encounter
        # While a hidden foe acts, the marker stays on the last turn that the players saw.
        seen = [
            (place, turn)
            for place, turn in enumerate(encounter.order)
            if fight.is_seen(fight[turn.combatant])
        ]
        now = max((index for index, (place, _) in enumerate(seen) if place <= encounter.turn), default=-1)
        first = max(0, min(now - 3, len(seen) - _TURNS_SHOWN))
        lines = [
            ("▸ " if index == now else "")
            + self._line(fight, turn.combatant)
            + (", second shot" if turn.second else "")
            for index, (_, turn) in islice(enumerate(seen), first, first + _TURNS_SHOWN)
        ]
        self.round.setText(
            f"Round {encounter.round}"
            if encounter.round
            else "The fight is over"
            if encounter.ended
            else "Before the fight"
        )
        self.order.setText("\n".join(lines) or "The order appears when the fight starts.")
        show_if(self.field, encounter.uses_map)
        self.field.show_fight(fight, self._session.path, seen[now][1].combatant if now >= 0 else "")
        recent = islice(log.newest_first(campaign.log), _ENTRIES_SEARCHED)
        public = [entry.public for entry in recent if entry.public and entry.encounter == encounter.id]
        self.results.setText("\n".join(public[:_RESULTS_SHOWN]) or "Nothing yet.")

    @staticmethod
    def _line(fight: Table, combatant_id: str) -> str:
        body = fight.body(combatant_id)
        is_known = body.dead or (fight[combatant_id].side == PARTY and fight[combatant_id].body is None)
        return f"{body.title}  ({fight.game.health.text(body)})" if is_known else str(body.title)
