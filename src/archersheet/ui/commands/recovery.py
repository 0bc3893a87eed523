"""Backups, and what to do when a campaign will not open."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from archersheet.campaign.document import Campaign, logged
from archersheet.core.base.records import Refusal
from archersheet.core.model.interview import Option
from archersheet.storage import backups, campaign_format, exchange, library
from archersheet.storage.backups import Backup
from archersheet.storage.campaign_file import InUse
from archersheet.storage.envelope import NotDamaged
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Action, Button
from archersheet.ui.widgets.dialogs import Dialog, ask, on_file
from archersheet.ui.widgets.guidance import EmptyState
from archersheet.ui.widgets.lists import OptionList, pick
from archersheet.ui.widgets.text import note


def _when(backup: Backup) -> str:
    return f"{backup.time:%Y-%m-%d %H:%M}"


def _holds(backup: Backup) -> str:
    return ("Before the upgrade: " if backup.is_original else "") + backup.label.holds


def show_start(window: MainWindow, problem: str = "", answers: Sequence[tuple[str, Action]] = ()) -> None:
    """What the window shows while no campaign is open."""
    usual = [
        ("New campaign…", "new_campaign"),
        ("Open…", "open_campaign"),
        ("Recover a deleted one…", "recover_deleted"),
    ]
    answers = [*answers, *((text, partial(window.run, command)) for text, command in usual)]
    text = problem or "Make a new campaign, or open one that you have."
    page = EmptyState("No campaign is open", text, answers)
    window.list_campaigns()
    window.show_content(page)
    page.findChildren(Button)[0].setFocus()


def _open_copy(window: MainWindow, campaign: Campaign, original: Path, how: str) -> None:
    on_file(window, "Open a copy", original, lambda _: window.open(library.copy_of(campaign, original, how)))


def cannot_open(window: MainWindow, path: Path, reason: Refusal) -> None:
    text = f"{path} cannot be opened. {reason} Nothing there has been changed."
    answers: list[tuple[str, Action]] = []
    if isinstance(reason, InUse):
        answers.append(
            (
                "Work on a copy",
                lambda: on_file(
                    window,
                    "Open a copy",
                    path,
                    lambda _: _open_copy(window, campaign_format.load(path), path, "copy"),
                ),
            )
        )
    elif not isinstance(reason, NotDamaged) and (good := backups.last_good(path)):
        backup, campaign = good
        text += (
            f"\n\nThe last good backup is from {_when(backup)}. It holds: {backup.label.holds}. "
            "It opens as a new file."
        )
        answers.append(("Open the backup", partial(_open_copy, window, campaign, path, "restored")))
    answers.append(("Try again", partial(window.open, path)))
    if window.autosave:
        ask(window, "The campaign cannot be opened", text, answers, "Close")
    else:
        show_start(window, text, answers)


def restore(window: MainWindow) -> None:
    session = window.session
    if window.autosave:
        window.autosave.back_up_before_loss()
    found = {backup.path.name: backup for backup in backups.of(session.path)}
    if not found:
        raise Refusal("There are no backups of this campaign yet.")
    dialog, dates = Dialog(window, "Restore from a backup", 760, 460), OptionList("Backups")
    dates.show_options([Option(key, _when(backup), _holds(backup)) for key, backup in found.items()])

    def chosen() -> Backup:
        return found[dates.chosen.id] if dates.chosen else next(iter(found.values()))

    def whole() -> None:
        session.replace(
            "Restore the campaign",
            logged(chosen().load(session.campaign.game), f"Restored from the backup of {_when(chosen())}"),
        )
        window.say("Restored. Undo brings back what was here.")

    def one() -> None:
        old = chosen().load(session.campaign.game)
        characters = {character.id: character for character in old.people}

        def bring(option: Option) -> None:
            traveller = exchange.traveller_of(old, session.path, characters[option.id])
            session.edit(
                f"Restore {option.name}",
                lambda c: exchange.arrive(
                    c, traveller, f"is restored from {_when(chosen())}", replacing=option.id
                ),
            )
            dialog.accept()
            window.say(f"{option.name} is restored. Undo brings back what was here.")

        options = [
            Option(key, each.title, f"{session.game.presenter.describe(each)}, {each.xp} XP")
            for key, each in characters.items()
        ]
        pick(dialog, "Restore one character", options, bring, verb="Restore")

    dialog.add_button("Restore the whole campaign", whole)
    dialog.add_button("Restore one character…", one, closes=False)
    dialog.present(
        note("The first is the campaign as it is now. Restoring is one step that can be undone."), (dates, 1)
    )


def recover_deleted(window: MainWindow) -> None:
    found = {str(backup.path): backup for backup in backups.of_missing_campaigns()}
    if not found:
        raise Refusal("No deleted campaign is among the backups.")
    options = [
        Option(key, backup.label.name, f"{_when(backup)}; {backup.label.holds}")
        for key, backup in found.items()
    ]
    pick(
        window,
        "Recover a deleted campaign",
        options,
        lambda option: window.open(library.recover(found[option.id])),
        verb="Recover",
        in_order=True,
    )
