"""The targets of the attack panel: who they are, how far, and what the volley would do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from archersheet.campaign.fight.attack_setup import FightScene, OpenScene, Scene
from archersheet.core.base.records import FARTHEST
from archersheet.core.base.wording import counted, percent, signed
from archersheet.core.combat.attack_terms import Movement, Switch, Target, toggled
from archersheet.core.model.character import Character
from archersheet.ui.attack.host import AttackHost
from archersheet.ui.widgets.arrow_labels import width_of
from archersheet.ui.widgets.buttons import Button, MenuButton, ShortButton, menu_item, remove_button
from archersheet.ui.widgets.fields import DecimalField
from archersheet.ui.widgets.layout import Row, Rows, column, row
from archersheet.ui.widgets.text import ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px
from archersheet.ui.widgets.untaken import finish_typing


class Listed(NamedTuple):
    number: int
    target: Target[Character]
    prospects: tuple[str, ...]
    situation: str
    in_fight: bool


class TargetRow(Row[Listed]):
    def __init__(
        self, host: AttackHost, clicked: Callable[[str], object], edit: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._host, self._edit = host, edit
        self.name = ShortButton("", lambda: clicked(self.value.target.id), "text")
        self.name.setFixedWidth(px(112))
        self.distance = DecimalField(
            "Distance in yards", lambda yards: self._change("Distance", distance=yards), 0, FARTHEST, width=44
        )
        self.prospects = ShortLabel(role="muted", size=12)
        self.prospects.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.prospects.setMinimumWidth(px(36))
        self.situation = MenuButton("", self._fill_menu, "link", size=12)
        self.situation.setMaximumWidth(px(130))
        self.remove = remove_button(self._remove)
        self.setLayout(
            row(
                self.name,
                self.distance,
                (self.prospects, 1),
                self.situation,
                self.remove,
                spacing=4,
            )
        )

    def _remove(self) -> None:
        if isinstance(scene := self._host.scene, OpenScene):
            self._host.apply("Remove a target", lambda _: scene.without_target(self.value.target.id))

    def _change(self, label: str, **fields: object) -> None:
        self._host.apply(label, lambda scene: scene.with_target(replace(self.value.target, **fields)))

    def _fill_menu(self, menu: QMenu) -> None:
        scene, target = self._host.scene, self.value.target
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
        if scene.game.planner.aim_minds_movement:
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
        menu_item(menu, "Its numbers…", partial(self._edit, target.id))

    def _show_prospects(self) -> None:
        """As many of their clauses as there is room for."""
        clauses, room = self.value.prospects, self.prospects.width()
        texts = (f"yards  ·  {', '.join(clauses[:count])}" for count in (2, 1))
        self.prospects.setText(next((text for text in texts if width_of(text, 12) <= room), "yards"))

    def event(self, event: QEvent) -> bool:
        is_done = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._show_prospects()
        return is_done

    def fill(self) -> None:
        number, target, _, situation, in_fight = self.value
        name = target.body.title
        self.name.relabel(f"{number}   {name}", f"Shoot at {name}")
        explain(
            self.name,
            f"{name}\nClick, or press {number}: every arrow goes here.\nShift+click, or Ctrl+{number}: "
            "the next arrow does.",
        )
        self.distance.setAccessibleName(f"Distance to {name} in yards")
        self.distance.show_value(target.distance)
        self._show_prospects()
        self.situation.relabel(situation or "Cover", f"Cover, movement and numbers of {name}")
        self.remove.setAccessibleName(f"Remove {name}")
        show_if(self.remove, not in_fight)


class TargetList(QWidget):
    numbers_wanted = Signal(str)
    folded = Signal()

    def __init__(self, host: AttackHost) -> None:
        super().__init__()
        self._host = host
        self._next_arrow = 1
        self._attacker = ""
        self.is_folded = False
        self._unfolded_by_hand = False
        self.rows: Rows[Listed] = Rows(
            lambda: TargetRow(host, self.clicked, self.numbers_wanted.emit), spacing=2
        )
        self.caption = ShortLabel(role="muted", size=12)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.add = Button("", lambda: host.run("add_target"), "link", size=12)
        self.reset = Button("", self._second_link, "link", size=12)
        self.setLayout(column(self.rows, row(self.add, self.reset, (self.caption, 1)), spacing=2))

    def _second_link(self) -> None:
        """Beside a sheet it heals the targets, and beside a map it folds them away."""
        if isinstance(scene := self._host.scene, OpenScene):
            self._host.apply("Heal the targets", lambda _: scene.with_fresh_targets())
        else:
            self._unfolded_by_hand = not self._unfolded_by_hand
            self.folded.emit()

    def pick_number(self, digit: int, only_next: bool) -> None:
        """In a fight, the numbers past the list go on to the next nearest."""
        if not finish_typing() and (scene := self._host.scene):
            farther = scene.enemies if isinstance(scene, FightScene) else []
            ids = list(
                dict.fromkeys([*(each.id for each in scene.targets), *(each.id for each in farther[:9])])
            )
            if digit <= len(ids):
                self.pick(ids[digit - 1], only_next=only_next)

    def clicked(self, target_id: str) -> None:
        self.pick(
            target_id, only_next=bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
        )

    def pick(self, target_id: str, *, only_next: bool = False) -> None:
        first = self._next_arrow if only_next else 0
        self._host.apply("Pick a target", lambda scene: scene.with_pick(target_id, first))
        self._next_arrow = first + 1

    def _prospects(self, scene: Scene, index: int) -> tuple[str, ...]:
        target, volley = scene.targets[index], self._host.volley
        if not target.known:
            return ("the GM knows its numbers",)
        if target.body.dead:
            return ("dead",)
        odds = (
            volley.odds(index) if volley and any(arrow.target == index for arrow in volley.arrows) else None
        )
        left = scene.game.health.wounds_left(target.body)
        if odds is None:
            return (f"{counted(left, 'wound')} left",)
        loss = f"loses {odds.expected_wounds:.1f} of {counted(left, 'wound')}" if left else "no wounds left"
        return loss, f"{percent(odds.kill_chance)} to kill"

    def refresh(self) -> None:
        scene = self._host.scene
        if scene is None:
            return
        if scene.attacker.id != self._attacker or self._host.report:
            self._attacker, self._next_arrow = scene.attacker.id, 1
        switches = scene.game.planner.target_switches(in_melee=scene.attack.arm.melee)
        in_fight, listed = bool(scene.encounter_id), []
        can_fold = isinstance(scene, FightScene) and scene.table.encounter.uses_map
        self.is_folded = can_fold and not self._unfolded_by_hand
        for index, target in enumerate(() if self.is_folded else scene.targets):
            situation = [each.name for each in switches if each.id in target.switches]
            situation += ([target.movement] if target.movement != "stationary" else []) + (
                [signed(target.modifier)] if target.modifier else []
            )
            listed.append(
                Listed(index + 1, target, self._prospects(scene, index), ", ".join(situation), in_fight)
            )
        self.rows.show_values(listed)
        self.add.relabel("Another target…" if in_fight else "+ Add a target")
        if in_fight:
            self.reset.relabel("Show ranges and cover" if self.is_folded else "Hide ranges and cover")
        else:
            self.reset.relabel("Heal them", "Heal the targets")
        are_hurt = not in_fight and any(each.body.damage or each.body.dead for each in scene.targets)
        show_if(self.reset, can_fold or are_hurt)
        arrows = len(scene.attack.arrows)
        caption = (
            f"{arrows} arrows divide every range by {arrows}"
            if scene.mode.id == "spread" and not can_fold
            else ""
        )
        self.caption.setText(caption if scene.targets else "No enemy" * in_fight)
