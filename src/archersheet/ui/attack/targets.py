"""The targets of the attack panel: who they are, how far, and what the volley would do."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from archersheet.campaign.attack_setup import FightScene, OpenScene, Scene
from archersheet.core.base.records import FARTHEST
from archersheet.core.base.wording import counted, percent, signed
from archersheet.core.combat.attack import Movement, Switch, Target, toggled
from archersheet.core.model.character import Character
from archersheet.ui.widgets.buttons import Button, MenuButton, ShortButton, menu_item, remove_button
from archersheet.ui.widgets.fields import DecimalField
from archersheet.ui.widgets.layout import Row, Rows, column, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.attack.panel import AttackPanel


class Listed(NamedTuple):
    number: int
    target: Target[Character]
    prospects: str
    situation: str
    in_fight: bool


class TargetRow(Row[Listed]):
    def __init__(self, targets: "TargetList") -> None:
        super().__init__()
        self._panel = panel = targets.panel
        self.key = Label(role="muted", size=11)
        self.name = ShortButton("", lambda: targets.clicked(self.value.target.id), "text")
        self.name.setFixedWidth(px(112))
        self.distance = DecimalField(
            "Distance in yards", lambda yards: self._change("Distance", distance=yards), 0, FARTHEST, width=44
        )
        self._yards = Label("yd", "muted", 11)
        self._yards.setFixedWidth(px(24))
        self.prospects = ShortLabel(size=12)
        self.situation = MenuButton("", self._fill_menu, "link", size=12)
        self.situation.setMaximumWidth(px(130))
        self.remove = remove_button(
            lambda: panel.apply("Remove a target", lambda scene: scene.without_target(self.value.target.id))
        )
        self.setLayout(
            row(
                self.key,
                self.name,
                self.distance,
                self._yards,
                (self.prospects, 1),
                self.situation,
                self.remove,
                spacing=4,
            )
        )

    def _change(self, label: str, **fields: Any) -> None:
        self._panel.apply(label, lambda scene: scene.with_target(replace(self.value.target, **fields)))

    def _fill_menu(self, menu: QMenu) -> None:
        from archersheet.ui.attack.target_dialogs import edit_target

        scene, target = self._panel.scene, self.value.target
        if scene is None:
            return

        def toggle(switch: Switch) -> None:
            self._change(
                switch.name, switches=toggled(target.switches, switch, switch.id not in target.switches)
            )

        for switch in scene.game.planner.target_switches(in_melee=scene.attack.arm.melee):
            menu_item(
                menu,
                switch.name,
                partial(toggle, switch),
                checked=switch.id in target.switches,
                hint=switch.hint,
            )
        if not scene.game.combat.counts_actions:
            menu.addSeparator()
            for movement in get_args(Movement):
                change = partial(self._change, "Movement", movement=movement)
                menu_item(
                    menu,
                    movement.title(),
                    change,
                    checked=movement == target.movement,
                    hint="Limits how much aim counts",
                )
        menu.addSeparator()
        menu_item(menu, "Its numbers…", lambda: edit_target(self._panel, target))

    def fill(self) -> None:
        number, target, prospects, situation, in_fight = self.value
        name = target.body.title
        self.key.setText(str(number))
        self.name.relabel(name, f"Shoot at {name}")
        explain(
            self.name,
            f"{name}\nClick, or press {number}: every arrow goes here.\nShift+click, or Ctrl+{number}: "
            "the next arrow does.",
        )
        self.distance.setAccessibleName(f"Distance to {name} in yards")
        self.distance.show_value(target.distance)
        self.prospects.setText(prospects)
        self.situation.relabel(situation or "Details", f"Cover, movement and numbers of {name}")
        self.remove.setAccessibleName(f"Remove {name}")
        show_if(self.remove, not in_fight)


class TargetList(QWidget):
    def __init__(self, panel: "AttackPanel") -> None:
        super().__init__()
        self.panel = panel
        self._next_arrow = 1
        self._attacker = ""
        self.rows: Rows[Listed] = Rows(lambda: TargetRow(self), spacing=2)
        self.caption = ShortLabel(role="muted", size=12)
        self.add = Button("", lambda: panel.command.emit("add_target"), "link", size=12)
        self.reset = Button(
            "Heal them",
            lambda: panel.apply("Heal the targets", OpenScene.with_fresh_targets),
            "link",
            name="Heal the targets",
            size=12,
        )
        self.setLayout(column(self.rows, row(self.add, self.reset, (self.caption, 1)), spacing=2))
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for number in range(1, 10):
            for prefix in ("", "Ctrl+"):
                QShortcut(QKeySequence(f"{prefix}{number}"), self).activated.connect(
                    partial(self._pressed, number - 1, bool(prefix))
                )

    def _pressed(self, index: int, only_next: bool) -> None:
        """In a fight, the numbers past the list go on to the next nearest."""
        if scene := self.panel.scene:
            farther = scene.enemies if isinstance(scene, FightScene) else []
            ids = list(
                dict.fromkeys([*(each.id for each in scene.targets), *(each.id for each in farther[:9])])
            )
            if index < len(ids):
                self.pick(ids[index], only_next=only_next)

    def clicked(self, target_id: str) -> None:
        self.pick(
            target_id, only_next=bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
        )

    def pick(self, target_id: str, *, only_next: bool = False) -> None:
        first = self._next_arrow if only_next else 0
        self.panel.apply("Pick a target", lambda scene: scene.with_pick(target_id, first))
        self._next_arrow = first + 1

    def _prospects(self, scene: Scene, index: int) -> str:
        target, volley = scene.targets[index], self.panel.volley
        if not target.known:
            return "numbers unknown"
        if target.body.dead:
            return "dead"
        odds = (
            volley.odds(index) if volley and any(arrow.target == index for arrow in volley.arrows) else None
        )
        left = scene.game.health.wounds_left(target.body)
        if odds is None:
            return f"{counted(left, 'wound')} left"
        return f"loses {odds.expected_wounds:.1f} of {left}  ·  {percent(odds.kill_chance)} to kill"

    def refresh(self) -> None:
        scene = self.panel.scene
        if scene is None:
            return
        if scene.attacker.id != self._attacker or self.panel.report:
            self._attacker, self._next_arrow = scene.attacker.id, 1
        switches = scene.game.planner.target_switches(in_melee=scene.attack.arm.melee)
        in_fight, listed = bool(scene.encounter_id), []
        for index, target in enumerate(scene.targets):
            situation = [each.name for each in switches if each.id in target.switches]
            situation += ([target.movement] if target.movement != "stationary" else []) + (
                [signed(target.modifier)] if target.modifier else []
            )
            listed.append(
                Listed(index + 1, target, self._prospects(scene, index), ", ".join(situation), in_fight)
            )
        self.rows.show_values(listed)
        self.add.relabel("Another target…" if in_fight else "+ Add a target")
        show_if(
            self.reset, not in_fight and any(each.body.damage or each.body.dead for each in scene.targets)
        )
        arrows = len(scene.attack.arrows)
        caption = f"{arrows} arrows divide every range by {arrows}" if scene.mode.id == "spread" else ""
        self.caption.setText(
            caption
            if scene.targets
            else "No enemy is left standing."
            if in_fight
            else "A stock foe, a few numbers, or just a distance."
        )
