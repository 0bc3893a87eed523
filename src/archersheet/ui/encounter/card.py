"""A combatant's card: what a GM would otherwise work out beforehand."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt

from archersheet.campaign import turns
from archersheet.campaign.table import Table
from archersheet.core.base.wording import counted
from archersheet.core.combat.planning import attack_lines
from archersheet.ui.base.subject import Subject
from archersheet.ui.encounter.menu import fill_combatant_menu
from archersheet.ui.encounter.roster import state_of
from archersheet.ui.sheet.pieces import Conditions
from archersheet.ui.widgets.buttons import Button, MenuButton
from archersheet.ui.widgets.layout import STRETCH, Card, Row, Rows, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, ShortLabel, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.encounter.page import EncounterPage


class FactRow(Row[tuple[str, str]]):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.text = ShortLabel(role="muted", size=12), ShortLabel(size=12)
        self.name.setFixedWidth(px(104))
        self.setLayout(row(self.name, (self.text, 1)))

    def fill(self) -> None:
        self.name.setText(self.value[0])
        self.text.setText(self.value[1])


class CombatantCard(Card):
    def __init__(self, page: "EncounterPage") -> None:
        super().__init__(margin=8)
        self.setAccessibleName("The selected combatant")
        self._page = page
        self.subject = Subject(page.session)
        command = page.workspace.command.emit
        self.name, self.health, self.state = (
            ShortLabel(size=17, serif=True),
            Label(size=14, bold=True),
            ShortLabel(role="muted", size=12),
        )
        self.more = MenuButton(
            "More",
            lambda menu: fill_combatant_menu(menu, page),
            "small",
            name="More for the selected",
            size=12,
        )
        self.group = Button("", lambda: command("group_shoots"), "small", hint="Or press G", size=12)
        self.aim = Button("Aim", lambda: command("aim"), "small", hint="Or press A", size=12)
        self.manoeuvres = [
            Button(name, partial(self._manoeuvre, action, name), "small", size=12)
            for action, name in page.session.game.combat.manoeuvres.items()
            if action in ("dodge", "parry", "reload")
        ]
        self.close_in = Button(
            "Move up", lambda: command("close_in"), "small", hint="To its target. Or press U", size=12
        )
        damage = Button("Damage or heal…", lambda: command("damage"), "small", hint="Or press D", size=12)
        self.facts: Rows[tuple[str, str]] = Rows(FactRow)
        self.conditions = Conditions(self.subject)
        details = scrolling(holder(column(self.conditions, self.facts, STRETCH, spacing=3)))
        details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add(
            row(self.name, self.health, (self.state, 1), spacing=10),
            (details, 1),
            row(self.group, self.aim, self.close_in, *self.manoeuvres, STRETCH, damage, self.more, spacing=3),
        )
        self.setFixedHeight(px(196))

    def _manoeuvre(self, action: str, name: str) -> None:
        subject = self.subject
        subject.session.apply(
            name,
            lambda c: turns.act(
                c, subject.encounter_id, [subject.body_id], turns.doing(action), subject.session.dice()
            ),
        )

    def show_combatant(self, fight: Table, selected: Sequence[str]) -> None:
        if not selected:
            return
        combatant, body, game = fight[selected[0]], fight.body(selected[0]), fight.game
        self.subject.body_id, self.subject.encounter_id = combatant.id, fight.encounter.id
        self.name.setText(body.title + (f" and {len(selected) - 1} more" if len(selected) > 1 else ""))
        self.health.setText(game.health.text(body))
        self.state.setText(
            ", ".join([combatant.side, *self._round_state(fight, combatant), *state_of(fight, combatant)])
        )
        self.facts.show_values(attack_lines(game.planner, body) + game.presenter.card(body))
        self.conditions.refresh(body)
        is_one_in_a_fight = len(selected) == 1 and fight.encounter.round and not body.dead
        self.group.relabel(f"All {len(selected)} shoot", "The selected group shoots")
        show_if(self.group, len(selected) > 1)
        show_if(self.aim, is_one_in_a_fight and combatant.id == self._page.acting_id and game.planner.aims())
        show_if(
            self.close_in,
            is_one_in_a_fight and combatant.id == self._page.acting_id and fight.encounter.uses_map,
        )
        for button in self.manoeuvres:
            show_if(button, is_one_in_a_fight)

    @staticmethod
    def _round_state(fight: Table, combatant: Any) -> list[str]:
        state = combatant.readiness
        flags = {
            f"{counted(state.actions, 'action')} used": fight.encounter.round,
            f"dodging at {state.dodge_result}": state.dodge_result,
            f"parrying at {state.parry_result}": state.parry_result,
            f"{counted(state.blows_lost, 'blow')} used": state.blows_lost,
            f"{sum(state.fired.values())} gone from the magazine": state.fired,
            combatant.movement: combatant.movement != "stationary",
        }
        return [text for text, is_so in flags.items() if is_so]
