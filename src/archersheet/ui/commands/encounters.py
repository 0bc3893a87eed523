"""Preparing an encounter."""

from archersheet.campaign.fight import encounters
from archersheet.campaign.play.entries import at_the_table
from archersheet.core.base.records import Refusal, new_id
from archersheet.ui.base.page import Place
from archersheet.ui.encounter import joining
from archersheet.ui.play.telling import announce
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.layout import controls


def new_encounter(window: MainWindow) -> None:
    made = new_id()
    window.session.edit("New encounter", lambda campaign: encounters.add_encounter(campaign, made))
    window.go(Place("encounter", made))
    controls(window.workspace.encounter_page.invitation)[0].setFocus()


def roll_encounter(window: MainWindow) -> None:
    from archersheet.ui.encounter.rolled import RollEncounter

    RollEncounter(window, window.session, lambda made: window.go(Place("encounter", made)))


def slip_away(window: MainWindow) -> None:
    from archersheet.campaign.fight import meetings

    key = window.workspace.encounter_page.encounter_id
    announce(window.session, "Slip away", lambda campaign: meetings.slip_away(campaign, key))


def duplicate_encounter(window: MainWindow) -> None:
    original, made = window.workspace.encounter_page.encounter_id, new_id()
    window.session.edit(
        "Duplicate the encounter", lambda campaign: encounters.duplicate_encounter(campaign, original, made)
    )
    window.go(Place("encounter", made))


def delete_encounter(window: MainWindow) -> None:
    encounter = window.workspace.encounter_page.table.encounter
    window.session.edit(
        f"Delete {encounter.title}", lambda campaign: encounters.delete_encounter(campaign, encounter.id)
    )
    window.say(f"{encounter.title} is deleted. Undo brings it back.")


def add_party(window: MainWindow) -> None:
    session, key = window.session, window.workspace.encounter_page.encounter_id
    ids = [character.id for character in at_the_table(session.campaign)]
    if session.campaign.characters and not ids:
        raise Refusal("Every character is dead, absent or retired. Add > Choose characters lists them all.")
    session.play(
        "Add the party",
        lambda campaign, dice, anyway: encounters.add_characters(campaign, key, ids, dice, anyway=anyway),
    )


def add_characters(window: MainWindow) -> None:
    joining.add_people(window, window.session, window.workspace.encounter_page.encounter_id)


def add_npcs(window: MainWindow) -> None:
    joining.add_people(window, window.session, window.workspace.encounter_page.encounter_id, npcs=True)


def add_foes(window: MainWindow) -> None:
    joining.add_foes(window, window.session, window.workspace.encounter_page.encounter_id)


def toggle_forecast(window: MainWindow) -> None:
    window.workspace.encounter_page.toggle_forecast()


def balance(window: MainWindow) -> None:
    from archersheet.ui.encounter.balance import BalanceDialog

    BalanceDialog(window.workspace.encounter_page)


def watch_one(window: MainWindow) -> None:
    from archersheet.ui.encounter.watch import WatchDialog

    WatchDialog(window.workspace.encounter_page)


def see_as_players(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    page.see_as_players(not page.is_as_players)


def players_window(window: MainWindow) -> None:
    from archersheet.ui.encounter.second_screen import SecondScreen

    page = window.workspace.encounter_page
    page.players = page.players or SecondScreen(page, window.session, page.panel.question)
    page.players.open(page.encounter_id)
