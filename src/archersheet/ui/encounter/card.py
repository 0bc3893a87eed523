"""A fighter's card: what a GM would otherwise work out beforehand."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from archersheet.campaign.fight.states import round_so_far, states
from archersheet.core.combat.tactics import STYLES, style_of
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Subject
from archersheet.ui.cards.facts import Facts, facts_of
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.menu import fill_combatant_menu, fill_tactic_menu
from archersheet.ui.sheet.common_parts import Conditions
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import MenuButton
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.painting import WoundBar
from archersheet.ui.widgets.text import Label, ShortLabel, explain
from archersheet.ui.widgets.theme import px


class CombatantCard(Card):
    def __init__(self, host: FightHost, name: str) -> None:
        super().__init__(margin=8)
        self.setAccessibleName(name)
        self._host = host
        self.ids: list[str] = []
        self._style = ""
        self.subject: Subject[Character, object] = Subject(host.session)
        self.name, self.part = ShortLabel(size=17, serif=True), Label(role="muted", size=12)
        self.bar, self.health = WoundBar(), Label(size=12, bold=True)
        self.state = Label(role="muted", size=12, wrap=True)
        self.tactic = MenuButton("", lambda menu: fill_tactic_menu(menu, host, self.ids), "small", size=12)
        self.more = MenuButton(
            "More",
            lambda menu: fill_combatant_menu(menu, host, self.ids),
            "small",
            name=f"More for {name.lower()}",
            size=12,
        )
        self.facts = Facts()
        self.conditions = Conditions(self.subject)
        details = scrolling(holder(column(self.state, self.conditions, self.facts, STRETCH, spacing=3)))
        details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._head = column((row((self.bar, 1), self.health), 1), row((self.tactic, 1), self.more, spacing=3))
        self.add(
            row((self.name, 1), self.part),
            self._head,
            (details, 1),
        )

    def show_fighters(self, ids: Sequence[str], part: str) -> None:
        self.ids, host = list(ids), self._host
        fight, who, combatant = host.stage.fight, host.stage[ids[0]], host.table[ids[0]]
        self.subject.body_id, self.subject.encounter_id = who.id, host.encounter_id
        self.name.setText(who.name + (f" and {len(ids) - 1} more" if len(ids) > 1 else ""))
        self.part.setText(part)
        self.bar.show_wounds(who.wounds, who.stats.full)
        self.health.setText("dead" if who.dead else f"{who.wounds} of {who.stats.full} wounds")
        named = {each.name.lower() for each in who.conditions}  # these have their own line
        words = [each for each in states(who, fight.round) if each not in named and not who.dead]
        words += round_so_far(fight, who) + (
            [f"the players see “{combatant.alias}”"] if combatant.alias else []
        )
        text = ", ".join(words)
        self.state.say(text[:1].upper() + text[1:])
        self.conditions.refresh(who.body)
        self.facts.show_facts(facts_of(host.table.game, who.body))
        self._style = STYLES[style_of(fight, who)]
        self._name_the_tactic()
        self.tactic.setAccessibleName(f"Tactic of {who.name}: {self._style}")
        explain(self.tactic, self._style)

    def _name_the_tactic(self) -> None:
        text, room = f"Tactic: {self._style.lower()}", self.width() - self.more.sizeHint().width() - px(56)
        fits = theme.metrics(12).horizontalAdvance(text) <= room
        self.tactic.relabel(text if fits else "Tactic", self.tactic.accessibleName())

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        self._head.setDirection(ways.LeftToRight if self.width() > px(440) else ways.TopToBottom)
        self._name_the_tactic()
