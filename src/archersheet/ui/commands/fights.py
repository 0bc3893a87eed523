"""Running a fight."""

from archersheet.campaign.fight import encounters, turns, volleys
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.ui.encounter.menu import fill_combatant_menu
from archersheet.ui.play.telling import announce
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import pop_up


def next_turn(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    key = page.encounter_id
    window.session.play(
        "Next turn", lambda campaign, dice, anyway: turns.next_turn(campaign, key, dice, anyway=anyway)
    )


def play_foes(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    key = page.encounter_id
    window.session.play(
        "Play the foes", lambda campaign, dice, anyway: turns.play_foes(campaign, key, dice, anyway=anyway)
    )


def accept_proposal(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    key = page.encounter_id
    if not page.table.encounter.round:
        raise Refusal("Start the fight first.")
    window.session.play(
        "Play a turn by its tactic",
        lambda campaign, dice, anyway: turns.play_foes(campaign, key, dice, just_one=True),
    )


def take_aim(window: MainWindow) -> None:
    window.workspace.encounter_page.act("Aim", turns.aiming)


def close_in(window: MainWindow) -> None:
    window.workspace.encounter_page.act("Move up", turns.closing)


def where_to_stand(window: MainWindow) -> None:
    window.workspace.show_panel()
    window.workspace.encounter_page.toggle_stands()


def flee(window: MainWindow) -> None:
    window.workspace.encounter_page.act("Flee", turns.fleeing)


def delay(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    page.act("Delay", turns.doing("delay"), [page.acting_id])


def step_in(window: MainWindow) -> None:
    """The selected one if it is delaying, and otherwise whoever has waited longest."""
    page = window.workspace.encounter_page
    waiting = [who.id for _, who, _ in page.stage.fight.order if who.paused == "delaying" and who.standing]
    if not waiting:
        raise Refusal("No one is delaying.")
    page.act("Step in", turns.doing("step-in"), [max(waiting, key=page.selected.__contains__)])


def hold_shot(window: MainWindow) -> None:
    window.workspace.encounter_page.act("Hold a shot", turns.doing("hold-shot"))


def select_group(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    if page.selected:
        group = encounters.alike(page.table, page.selected[0])
        page.select([each for each in group if page.table.is_standing(page.table[each])] or page.selected)


def _attack_together(window: MainWindow, target_id: str) -> None:
    page, before = window.workspace.encounter_page, window.session.campaign
    key, ids = page.encounter_id, list(page.selected)
    window.session.play(
        "The group attacks",
        lambda campaign, dice, anyway: volleys.attack_together(campaign, key, ids, dice, target_id),
    )
    if window.session.campaign is not before:
        window.say(log.latest(window.session.campaign.log).title)


def group_shoots(window: MainWindow) -> None:
    _attack_together(window, "")


def group_shoots_at_one(window: MainWindow) -> None:
    arrows = window.workspace.scene().attack.setup.arrows
    _attack_together(window, arrows[0] if arrows else "")


def combatant_menu(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    window.workspace.show_page()
    if page.selected:
        pop_up(page.card.more, lambda menu: fill_combatant_menu(menu, page, page.selected))


def end_fight(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    if not page.table.encounter.round:
        raise Refusal("This fight has not started.")
    announce(window.session, "End the fight", lambda campaign: turns.end_fight(campaign, page.encounter_id))
    if page.table.party():
        window.run("share_spoils")
