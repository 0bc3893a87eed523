"""The top of the attack panel: weapon, mode, number of arrows, aim and situation."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from archersheet.campaign.fight.attack_setup import Scene
from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.core.combat.attack_terms import Mode, Switch, supplies, toggled
from archersheet.ui.attack.host import AttackHost
from archersheet.ui.widgets.arrow_labels import width_of
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain, set_role, show_if
from archersheet.ui.widgets.theme import px

_MOST_MODE_BUTTONS = 5
_MOST_ACTIONS_OFFERED = 6
_WIDE_FROM = 440


def _mode_hint(mode: Mode) -> str:
    return f"Not allowed. {mode.objection}" if mode.objection else mode.hint


class Controls(QWidget):
    """The weapon, mode, count, aim and situation of the attack."""

    def __init__(self, host: AttackHost) -> None:
        super().__init__()
        self._host, self._room = host, 0
        self.asks_in_fights = False
        self.title = ShortLabel(size=22, serif=True)
        self.weapon = Picker("Weapon", self.set_weapon)
        self.weapon.setMaximumWidth(px(200))
        self._batch: Picker | None = None
        self.modes: list[Button] = []
        self._mode_menu: MenuButton | None = None
        self._mode_row = row(spacing=3)
        self.count = NumberField("Number of arrows", self.set_count, 1, width=26, flat=True, bold=True)
        self.fewer = Button("−", lambda: self.add_arrows(-1), name="One arrow fewer")
        self.more = Button("+", lambda: self.add_arrows(1), name="One arrow more")
        for button in (self.fewer, self.more):
            button.setFixedWidth(px(28))
        self.aim = MenuButton("", self._fill_aims, name="Aim")
        self.situation = MenuButton("", self._fill_situation, name="Situation")
        self.modifier = NumberField(
            "GM's modifier", lambda value: host.choose("Modifier", modifier=value), -HIGHEST_SCORE, width=42
        )
        self.modifier.with_sign = True
        self._modifier_name = Label("", "muted", 12)
        settings = row(
            row(self.fewer, self.count, self.more, spacing=0),
            self.aim,
            self.situation,
            STRETCH,
            self._modifier_name,
            self.modifier,
            spacing=4,
        )
        self._choices = column(row(self._mode_row, STRETCH, spacing=0), (settings, 1), spacing=5)
        self.box = column(row((self.title, 1), self.weapon), self._choices, spacing=5)
        self.setLayout(self.box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_count(self, count: int) -> None:
        scene = self._host.scene
        if scene and scene.mode.least <= count <= scene.mode.most:
            self._host.apply("Number of arrows", lambda scene: scene.with_count(count))

    def add_arrows(self, more: int) -> None:
        if scene := self._host.scene:
            self.set_count(len(scene.attack.arrows) + more)

    def set_weapon(self, arm_id: str) -> None:
        self._host.apply("Choose a weapon", lambda scene: scene.with_weapon(arm_id))

    def set_mode(self, index: int) -> None:
        self._host.apply("Choose a mode", lambda scene: scene.with_mode(scene.modes[index]))
        self._show_modes()  # a click on the chosen one changes nothing, but has unchecked it

    def _fill_modes(self, menu: QMenu) -> None:
        if scene := self._host.scene:
            for index, mode in enumerate(scene.modes):
                text = f"{mode.name} (not allowed)" if mode.objection else mode.name
                choose = partial(self.set_mode, index)
                menu_item(menu, text, choose, checked=mode is scene.mode, hint=_mode_hint(mode))

    def _fill_aims(self, menu: QMenu) -> None:
        if scene := self._host.scene:
            for aim in scene.game.planner.aims():
                choose = partial(self._host.choose, "Aim", aim=aim.value)
                menu_item(menu, aim.name, choose, checked=aim.value == scene.attack.setup.aim)

    def _fill_situation(self, menu: QMenu) -> None:
        host, scene = self._host, self._host.scene
        if scene is None:
            return
        setup = scene.attack.setup

        def toggle(switch: Switch) -> None:
            host.choose(
                switch.name, switches=toggled(setup.switches, switch, switch.id not in setup.switches)
            )

        for switch in scene.game.planner.switches(scene.attacker, scene.attack.arm):
            menu_item(
                menu,
                switch.name,
                partial(toggle, switch),
                checked=switch.id in setup.switches,
                hint=switch.hint,
            )
        menu.addSeparator()
        if scene.game.planner.counts_actions and not scene.encounter_id:
            used = menu.addMenu("Actions already used this round")
            for count in range(_MOST_ACTIONS_OFFERED + 1):
                choose = partial(host.choose, "Actions used", actions_spent=count)
                menu_item(used, str(count), choose, checked=count == setup.actions_spent)
        if scene.encounter_id and scene.game.health.locations():
            flip = partial(setattr, self, "asks_in_fights", not self.asks_in_fights)
            menu_item(menu, "Stop to ask about Accurate Fire", flip, checked=self.asks_in_fights)

    def refresh(self, scene: Scene) -> None:
        attack, planner, mode = scene.attack, scene.game.planner, scene.mode
        setup = attack.setup
        self.title.setText(scene.attacker.title if scene.encounter_id else "Attack")
        self.weapon.show_options([(arm.id, arm.name) for arm in planner.arms(scene.attacker)], setup.weapon)
        explain(self.weapon, attack.arm.name)
        self._show_batches(scene)
        self.count.least, self.count.most = mode.least, mode.most
        self.count.show_value(len(setup.arrows))
        for each in (self.fewer, self.count, self.more):
            show_if(each, mode.most > 1 and setup.arrows)
        aim = next((each for each in planner.aims() if each.value == setup.aim), None)
        self.aim.relabel(aim.name if aim else "", "Aim")
        explain(self.aim, f"{aim.name if aim else ''}. Aim helps only the first {attack.arm.noun}.")
        show_if(self.aim, aim and mode.aims)
        switches = planner.switches(scene.attacker, attack.arm) if setup.switches else []
        on = [each.name for each in switches if each.id in setup.switches]
        on += [f"Actions used: {setup.actions_spent}"] if setup.actions_spent else []
        self.situation.relabel(", ".join(on) or "Situation", "Situation")
        explain(self.situation, ", ".join(on) or "What helps or hinders the attacker")
        self.modifier.step = planner.modifier_step
        self.modifier.show_value(setup.modifier)
        self._show_modes()

    def _show_batches(self, scene: Scene) -> None:
        batches, supply = supplies(scene.attacker, scene.attack.arm), scene.attack.supply
        if len(batches) > 1 and supply:
            if self._batch is None:
                self._batch = Picker(
                    "Ammunition", lambda item: self._host.choose("Choose ammunition", ammunition=item)
                )
                self.box.insertWidget(1, self._batch)
            self._batch.show_options(
                [(item.id, f"{item.quantity} × {item.label}") for item in batches], supply.id
            )
        if self._batch:
            show_if(self._batch, len(batches) > 1)

    def fit_into(self, width: int) -> None:
        if width != self._room:
            self._room = width
            self._modifier_name.setText("GM’s modifier" if width >= px(_WIDE_FROM) else "GM")
            self._show_modes()

    def _show_modes(self) -> None:
        """Buttons while they fit, and otherwise a menu. A lone mode needs neither."""
        scene = self._host.scene
        if scene is None:
            return
        modes, chosen = scene.modes, scene.mode
        words = sum(width_of(mode.name, 13) + px(3) for mode in modes)
        padding = min(px(20), (self._room - words) // len(modes)) if self._room else px(20)
        needed = words + padding * len(modes)
        as_menu = len(modes) > _MOST_MODE_BUTTONS or padding < px(10)
        buttoned = [] if as_menu or len(modes) < 2 else modes
        while len(self.modes) < len(buttoned):
            self.modes.append(Button("", partial(self.set_mode, len(self.modes))))
            self.modes[-1].setCheckable(True)
            self._mode_row.addWidget(self.modes[-1])
        for button, mode in zip(self.modes, buttoned, strict=False):
            button.relabel(mode.name)
            button.setFixedWidth(width_of(mode.name, 13) + padding)
            button.setChecked(mode is chosen)
            set_role(button, "barred" if mode.objection else "")
            explain(button, _mode_hint(mode))
        for index, button in enumerate(self.modes):
            show_if(button, index < len(buttoned))
        if as_menu and self._mode_menu is None:
            self._mode_menu = MenuButton("", self._fill_modes, "chosen")
            self._mode_row.addWidget(self._mode_menu)
        if self._mode_menu:
            self._mode_menu.relabel(chosen.name, "Mode")
            explain(self._mode_menu, f"{chosen.name}. {_mode_hint(chosen)}")
            show_if(self._mode_menu, as_menu)
        taken = needed if buttoned else (width_of(chosen.name, 13) + px(36)) * as_menu
        texts = (self.aim, self.situation, self._modifier_name)
        settings = sum(each.sizeHint().width() + px(4) for each in texts if not each.isHidden())
        settings += px(56 if self.count.isHidden() else 140)
        in_one_row = taken + settings <= self._room or not taken
        direction = QBoxLayout.Direction.LeftToRight if in_one_row else QBoxLayout.Direction.TopToBottom
        if direction != self._choices.direction():
            self._choices.setDirection(direction)
