"""Characters, packs, profiles and the log, in and out."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from archersheet.campaign import own_content
from archersheet.campaign.document import someone
from archersheet.campaign.journal import log
from archersheet.campaign.players.view import as_known
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.model.character import Character
from archersheet.storage import campaign_format, envelope, exchange, files, library, maps
from archersheet.ui.base.page import Place
from archersheet.ui.commands import grounds
from archersheet.ui.commands.play import in_view
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.dialogs import JSON_FILES, Dialog, ask, on_file, open_file, save_file
from archersheet.ui.widgets.fields import NotesField
from archersheet.ui.widgets.text import note


def export(window: MainWindow, title: str, name: str, suffix: str, chunks: list[bytes]) -> None:
    def write(path: Path) -> None:
        library.require_no_campaign(path)
        files.write(path, chunks)
        window.say(f"Exported as {path}")

    save_file(window, title, name, suffix, write)


def export_character(window: MainWindow) -> None:
    session, character = window.session, window.workspace.character

    def write(body: Character) -> None:
        chunks = exchange.character_file(session.campaign, session.path, body)
        export(window, "Export the character", body.title, ".json", chunks)

    if secrets := listed(each.name for each in character.conditions if each.secret):
        answers = [
            ("Leave that out", partial(write, as_known(character))),
            ("Put it in", partial(write, character)),
        ]
        ask(window, "Export the character", f"The players do not know of this: {secrets}.", answers)
    else:
        write(character)


def export_pack(window: MainWindow) -> None:
    from archersheet.ui.library.pack_dialog import PackDialog

    campaign = window.session.campaign
    name = f"{campaign.title} pack"
    PackDialog(
        window,
        campaign,
        lambda pack: export(window, "Export a pack", name, ".json", exchange.pack_file(pack)),
    )


def _take_character(window: MainWindow, path: Path) -> None:
    session = window.session
    traveller = exchange.read_character(session.campaign, files.read(path, exchange.LARGEST))
    twin = exchange.twin_of(session.campaign, traveller.character)

    def take(replacing: str = "") -> None:
        landed = exchange.with_portrait_kept(traveller, session.path)
        session.edit(
            f"Import {landed.character.title}", lambda c: exchange.arrive(c, landed, "is imported", replacing)
        )
        window.go(Place("sheet", log.latest(session.campaign.log).about[0]))
        window.say(". ".join(log.latest(session.campaign.log).text.splitlines()[:4]))

    if twin:
        ask(
            window,
            "Import a character",
            f"{twin.title} is already in this campaign.",
            [("Keep both", take), ("Replace", partial(take, twin.id))],
        )
    else:
        take()


def _take_pack(window: MainWindow, path: Path) -> None:
    session = window.session
    content, rules = exchange.read_pack(session.campaign, files.read(path, exchange.LARGEST))
    changes = own_content.merge(session.campaign, content, rules, replacing=True).changes
    if not changes:
        raise Refusal("This campaign already has everything in it.")
    dialog, listing = Dialog(window, "Import a pack", 560, 420), NotesField("What would change")
    listing.setPlainText("\n".join(changes))
    listing.setReadOnly(True)
    dialog.add_button(
        "Import", lambda: session.edit("Import a pack", lambda c: own_content.with_pack(c, content, rules))
    )
    dialog.present(note("Importing makes these changes, as one step that can be undone."), (listing, 1))


def import_character(window: MainWindow) -> None:
    open_file(window, "Import a character", JSON_FILES, partial(_take_character, window))


def import_pack(window: MainWindow) -> None:
    open_file(window, "Import a pack", JSON_FILES, partial(_take_pack, window))


def paste(window: MainWindow, text: str | None) -> None:
    from archersheet.ui.paste.dialog import PasteDialog

    PasteDialog(window.workspace, text)


def copy_profile(window: MainWindow) -> None:
    ids, encounter_id = in_view(window)
    QApplication.clipboard().setText(
        "\n".join(
            window.session.game.presenter.profile_text(someone(window.session.campaign, each, encounter_id))
            for each in ids
        )
    )
    window.say("The profile is copied as text.")


def take_file(window: MainWindow, path: Path) -> None:
    """A file dropped on the window goes wherever its kind belongs."""

    def take(path: Path) -> None:
        if path.suffix.lower() in (".csv", ".tsv", ".txt", ".md", ".html", ".htm"):
            paste(window, files.text_of(files.read(path, files.LARGEST_TEXT)))
            return
        if path.suffix.lower() in maps.SUFFIXES or maps.is_map(
            data := files.read(path, campaign_format.LARGEST)
        ):
            grounds.take_map(window, path)
            return
        kind = envelope.opened(data)[0]
        {"campaign": MainWindow.open, "character": _take_character, "pack": _take_pack}[kind](window, path)

    on_file(window, "Import", path, take)
