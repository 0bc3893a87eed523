"""The top of the attack panel: weapon, mode, number of arrows, aim and conditions."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign.attack_setup import Scene
from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.core.combat.attack import Mode, Switch, supplies, toggled
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain, set_role, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.attack.panel import AttackPanel


class Controls(QWidget):
    def __init__(self, panel: "AttackPanel") -> None:
        super().__init__()
        self._panel = panel
        self.title = ShortLabel(size=20, serif=True)
        self.weapon = Picker("Weapon", self.set_weapon)
        self.batch = Picker("Ammunition", lambda item: panel.choose("Choose ammunition", ammunition=item))
        for picker in (self.weapon, self.batch):
            picker.setMaximumWidth(px(230))
        self.modes: list[Button] = []
        self._mode_row = row(spacing=3)
        self.count = NumberField("Number of arrows", self.set_count, 1, width=26, flat=True, bold=True)
        self.fewer = Button("−", lambda: self.set_count(int(self.count.value) - 1), name="One arrow fewer")
        self.more = Button("+", lambda: self.set_count(int(self.count.value) + 1), name="One arrow more")
        self._counter = holder(row(self.fewer, self.count, self.more, spacing=1))
        self.aim = Picker("Aim", lambda aim: panel.choose("Aim", aim=int(aim)))
        self.conditions = MenuButton("Conditions", self._fill_conditions, name="Conditions")
        self.modifier = NumberField(
            "GM's modifier", lambda value: panel.choose("Modifier", modifier=value), -HIGHEST_SCORE, width=44
        )
        self.modifier.with_sign = True
        self.actions_spent = NumberField(
            "Actions already used this round",
            lambda value: panel.choose("Actions used", actions_spent=value),
            0,
            99,
            width=30,
        )
        self._actions = holder(row(Label("Actions used", "muted", 12), self.actions_spent, spacing=4))
        self.setLayout(
            column(
                row((self.title, 1), self.batch, self.weapon),
                row(self._mode_row, STRETCH, self._counter, spacing=3),
                row(
                    self.aim,
                    self.conditions,
                    STRETCH,
                    self._actions,
                    Label("GM", "muted", 12),
                    self.modifier,
                    spacing=4,
                ),
                spacing=5,
            )
        )

    def set_count(self, count: int) -> None:
        scene = self._panel.scene
        if scene and scene.mode.least <= count <= scene.mode.most:
            self._panel.apply("Number of arrows", lambda scene: scene.with_count(count))

    def set_weapon(self, arm_id: str) -> None:
        self._panel.apply("Choose a weapon", lambda scene: scene.with_weapon(arm_id))

    def set_mode(self, index: int) -> None:
        self._panel.apply("Choose a mode", lambda scene: scene.with_mode(scene.modes[index]))
        if self._panel.scene:
            self._show_modes(self._panel.scene.modes, self._panel.scene.mode)

    def _fill_conditions(self, menu: QMenu) -> None:
        panel, scene = self._panel, self._panel.scene
        if scene is None:
            return
        chosen = scene.attack.setup.switches

        def toggle(switch: Switch) -> None:
            panel.choose(switch.name, switches=toggled(chosen, switch, switch.id not in chosen))

        for switch in scene.game.planner.switches(scene.attacker, scene.attack.arm):
            menu_item(
                menu, switch.name, partial(toggle, switch), checked=switch.id in chosen, hint=switch.hint
            )
        if scene.encounter_id and scene.game.health.locations():
            menu.addSeparator()
            flip = partial(setattr, panel, "asks_in_fights", not panel.asks_in_fights)
            menu_item(menu, "Stop to ask about Accurate Fire", flip, checked=panel.asks_in_fights)

    def refresh(self, scene: Scene) -> None:
        attack, game, mode = scene.attack, scene.game, scene.mode
        setup = attack.setup
        self.title.setText(scene.attacker.title if scene.encounter_id else "Attack")
        self.weapon.show_options(
            [(arm.id, arm.name) for arm in game.planner.arms(scene.attacker)], setup.weapon
        )
        explain(self.weapon, attack.arm.name)
        batches = supplies(scene.attacker, attack.arm)
        if len(batches) > 1 and attack.supply:
            self.batch.show_options(
                [(item.id, f"{item.quantity} × {item.label}") for item in batches], attack.supply.id
            )
        show_if(self.batch, len(batches) > 1)
        self._show_modes(scene.modes, mode)
        self.count.least, self.count.most = mode.least, mode.most
        self.count.show_value(len(setup.arrows))
        show_if(self._counter, mode.most > 1 and setup.arrows)
        aims = [] if attack.arm.melee else game.planner.aims()
        self.aim.show_options([(str(aim.value), aim.name) for aim in aims], str(setup.aim))
        self.aim.setEnabled(mode.aims)
        explain(self.aim, "Aim helps the first arrow only." if mode.aims else "A snap shot cannot be aimed.")
        show_if(self.aim, aims)
        on = (
            [
                each.name
                for each in game.planner.switches(scene.attacker, attack.arm)
                if each.id in setup.switches
            ]
            if setup.switches
            else []
        )
        self.conditions.relabel(", ".join(on) or "Conditions", "Conditions")
        self.modifier.step = 1 if game.combat.counts_actions else 10
        self.modifier.show_value(setup.modifier)
        self.actions_spent.show_value(setup.actions_spent)
        show_if(self._actions, game.combat.counts_actions and not scene.encounter_id)

    def _show_modes(self, modes: list[Mode], chosen: Mode) -> None:
        while len(self.modes) < len(modes):
            self.modes.append(Button("", partial(self.set_mode, len(self.modes))))
            self.modes[-1].setCheckable(True)
            self._mode_row.addWidget(self.modes[-1])
        for button, mode in zip(self.modes, modes, strict=False):
            button.relabel(mode.name)
            button.setChecked(mode is chosen)
            set_role(button, "barred" if mode.objection else "")
            explain(button, f"Not allowed. {mode.objection}" if mode.objection else mode.hint)
        for index, button in enumerate(self.modes):
            show_if(button, index < len(modes))
