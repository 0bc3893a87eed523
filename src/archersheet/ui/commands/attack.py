"""The attack panel from the keyboard."""

from archersheet.campaign.fight.attack_setup import FightScene, OpenScene, Scene
from archersheet.core.base.records import Refusal
from archersheet.ui.attack.panel import AttackPanel
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.announcing import announce


def _shown(window: MainWindow) -> tuple[AttackPanel, Scene]:
    """A key must not shoot from a panel that the user cannot see."""
    if not window.workspace.page.has_panel:
        raise Refusal("Open a character or an encounter first.")
    window.workspace.show_panel()
    return window.workspace.panel, window.workspace.scene()


def _after(values: list[str], value: str) -> str:
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


def loose(window: MainWindow) -> None:
    panel, choice = window.workspace.panel, window.workspace.panel.dice_box.choice
    if panel.question.interruption or (choice and choice.insists):
        panel.question.bar_edits()
    _shown(window)
    if panel.objection and not panel.question.is_open:  # it is on screen already
        announce(panel, panel.objection)
        return
    panel.dice_box.go(asks=False)
    if panel.dice_box.problem:
        raise Refusal(panel.dice_box.problem)


def type_dice(window: MainWindow) -> None:
    _shown(window)[0].dice_box.setFocus()


def who_rolls(window: MainWindow) -> None:
    _shown(window)[0].question.who_rolls.click()


def overrule(window: MainWindow) -> None:
    from archersheet.ui.attack.overrule_dialog import OverruleDialog

    place = window.workspace.place
    OverruleDialog(window, window.session, place.subject if place.kind == "encounter" else "")


def next_weapon(window: MainWindow) -> None:
    panel, scene = _shown(window)
    panel.controls.set_weapon(
        _after([arm.id for arm in scene.game.planner.arms(scene.attacker)], scene.attack.arm.id),
    )


def next_mode(window: MainWindow) -> None:
    panel, scene = _shown(window)
    allowed = [mode.id for mode in scene.modes if not mode.objection] or [scene.mode.id]
    panel.controls.set_mode([mode.id for mode in scene.modes].index(_after(allowed, scene.mode.id)))


def aim(window: MainWindow) -> None:
    """In a fight, aiming takes the turn or an action. Otherwise this steps through the choices."""
    panel, scene = _shown(window)
    if isinstance(scene, FightScene) and scene.table.encounter.round:
        window.run("take_aim")
    elif scene.game.planner.aims() and scene.mode.aims:
        panel.choose(
            "Aim",
            aim=int(
                _after([str(each.value) for each in scene.game.planner.aims()], str(scene.attack.setup.aim))
            ),
        )
    else:
        raise Refusal("This attack cannot be aimed.")


def more_arrows(window: MainWindow) -> None:
    _shown(window)[0].controls.add_arrows(1)


def fewer_arrows(window: MainWindow) -> None:
    _shown(window)[0].controls.add_arrows(-1)


def best_shot(window: MainWindow) -> None:
    _shown(window)[0].advice.take_best()


def next_target(window: MainWindow) -> None:
    panel, scene = _shown(window)
    living = [
        each.id
        for each in (
            scene.enemies if isinstance(scene, FightScene) else [t for t in scene.targets if not t.body.dead]
        )
    ]
    if not living:
        raise Refusal("There is no target left.")
    panel.targets.pick(_after(living, scene.attack.setup.arrows[scene.already_loosed]))


def add_target(window: MainWindow) -> None:
    from archersheet.ui.attack import target_dialogs

    panel, scene = _shown(window)
    if isinstance(scene, FightScene):
        target_dialogs.choose_combatant(
            panel, scene, lambda target_id, only_next: panel.targets.pick(target_id, only_next=only_next)
        )
    elif isinstance(scene, OpenScene):
        target_dialogs.add_target(panel, window.session, scene)
