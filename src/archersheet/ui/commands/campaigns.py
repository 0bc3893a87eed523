"""Making, opening, renaming, moving and deleting campaigns."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from archersheet.campaign import document
from archersheet.core.base.records import Refusal
from archersheet.core.model.interview import Option
from archersheet.games import GAME_NAMES, other_game
from archersheet.storage import library, pictures
from archersheet.storage.campaign_file import CampaignFile
from archersheet.ui.commands.recovery import show_start
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Action, Tick, menu_item
from archersheet.ui.widgets.dialogs import JSON_FILES, ask, ask_form, form, open_file, save_file
from archersheet.ui.widgets.fields import Picker, TextField
from archersheet.ui.widgets.lists import pick
from archersheet.ui.widgets.text import Label

_MOST_RECENT = 10
_ALONE = "I play alone, with no GM"


def new_campaign(window: MainWindow, *, with_hero: bool = False) -> None:
    name = TextField("Name", text="New campaign")
    game = Picker(
        "Game", options=GAME_NAMES.items(), chosen=window.session.campaign.game if window.autosave else None
    )
    from_sample = Tick("Start from the sample party")
    alone = Tick(_ALONE)

    def make() -> None:
        campaign = (
            library.sample(game.value) if from_sample.isChecked() else document.new_campaign(game.value, "")
        )
        window.open(library.create(replace(campaign, name=name.text(), alone=alone.isChecked())))
        if with_hero:  # once this dialog has closed
            QTimer.singleShot(0, window, partial(window.run, "new_character"))

    title, verb = (
        ("A campaign for your hero", "On to the hero…") if with_hero else ("New campaign", "Make it")
    )
    ask_form(window, title, verb, make, form(name, game), from_sample, alone)


def own_hero(window: MainWindow) -> None:
    new_campaign(window, with_hero=True)


def other_sample(window: MainWindow) -> None:
    """It is made again if it is gone."""
    game = other_game(window.session.campaign.game)
    kept = [
        Path(each.path)
        for each in library.known(window.settings.recent)
        if each.is_sample and each.game == game
    ]
    path = kept[0] if kept else library.create(library.sample(game))
    window.settings.visit(str(path)).is_sample = True
    window.open(path)


def play_alone(window: MainWindow) -> None:
    alone = Tick(_ALONE, on=window.session.campaign.alone)
    words = "The map shows what your hero sees. The forecast, the players' window and secrets are put away."

    def keep() -> None:
        window.session.edit("Playing alone", lambda campaign: replace(campaign, alone=alone.isChecked()))

    ask_form(window, "Playing alone", "Keep", keep, alone, Label(words, "muted", wrap=True))


def open_campaign(window: MainWindow) -> None:
    open_file(window, "Open a campaign", JSON_FILES, window.open)


def all_campaigns(window: MainWindow) -> None:
    window.list_campaigns()
    if not window.others:
        raise Refusal("There are no other campaigns. Use “Open campaign” for one in another folder.")
    options = [
        Option(visit.path, visit.name, f"{GAME_NAMES.get(visit.game, '')}  {visit.path}")
        for visit in window.others
    ]
    pick(window, "Find a campaign", options, lambda option: window.open(Path(option.id)), verb="Open")


def fill_recent(window: MainWindow, menu: QMenu) -> None:
    window.list_campaigns()
    menu.clear()
    menu.setToolTipsVisible(True)
    for visit in window.others[:_MOST_RECENT]:
        menu_item(menu, visit.name[:60], partial(window.open, Path(visit.path)), hint=visit.path)
    if not window.others:
        menu.addAction("No other campaigns").setEnabled(False)


def rename_campaign(window: MainWindow) -> None:
    name = TextField("Name", text=window.session.campaign.name)
    ask_form(
        window,
        "Rename the campaign",
        "Rename",
        lambda: window.session.edit("Rename the campaign", lambda c: replace(c, name=name.text())),
        form(name),
    )


def save_elsewhere(window: MainWindow) -> None:
    """Work goes on in the new file. The old one stays as it was last saved."""
    session = window.session

    def move(path: Path) -> None:
        if path.resolve() == session.path:
            raise Refusal("That is where it is kept now.")
        file = CampaignFile(path)
        try:
            pictures.carry(session.states, session.path, path)
            file.overwrite(session.campaign)
        except OSError, Refusal:
            file.close()
            raise
        window.save_to(session, file)
        window.say(f"From now on this campaign is saved as {path}")

    save_file(window, "Save the campaign elsewhere", session.campaign.title, ".json", move)


def cannot_save(window: MainWindow, then: Action, given_up: Action | None) -> None:
    def failure() -> str:
        return window.autosave.failure if window.autosave else ""

    def again() -> None:
        if window.autosave and not window.autosave.flush():
            raise Refusal(f"It is still not saved: {failure()}.")
        then()

    def elsewhere() -> None:
        save_elsewhere(window)
        again()

    text = f"The latest changes to “{window.session.campaign.title}” are not saved: {failure()}."
    answers = [("Save elsewhere…", elsewhere), ("Try again", again), ("Lose the changes", then)]
    dialog = ask(window, "Not saved", text, answers)
    if given_up:
        dialog.rejected.connect(given_up)


def delete_campaign(window: MainWindow) -> None:
    campaign, path = window.session.campaign, window.session.path

    def delete() -> None:
        if window.autosave:
            window.autosave.flush()
            window.autosave.file.delete(window.session.campaign)
        window.leave_campaign()
        window.settings.forget(str(path))
        window.settings.save()
        show_start(window)
        if window.others:
            window.open(Path(window.others[0].path))

    text = f"Delete “{campaign.title}”?\n\nIt can be brought back with File > Recover a deleted campaign."
    ask(window, "Delete the campaign", text, [("Delete", delete)], risky=True)
