"""The manual, the list of keys, and what this app is."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QKeySequence, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from archersheet import __version__
from archersheet.core.base.resources import MANUAL
from archersheet.core.model.interview import Option
from archersheet.storage import folders
from archersheet.ui.menus import COMMANDS, OTHER_KEYS
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.dialogs import Dialog, tell
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.lists import OptionList, PickDialog
from archersheet.ui.widgets.theme import px

_PAGES = {
    "players": "For players",
    "gms": "For GMs",
    "house-rules": "House rules and own content",
    "rules": "Rules and rulings",
    "files": "Files and limits",
    "command-line": "The command line",
    "install": "Installing",
    "speed": "Measured speed",
    "architecture": "Architecture",
    "credits": "Credits",
}


def manual(window: MainWindow) -> None:
    dialog, text = Dialog(window, "Manual", 1000, 700), QTextBrowser(openLinks=False)
    text.setAccessibleName("Manual page")

    def show() -> None:
        if contents.chosen:
            text.setSource(
                QUrl.fromLocalFile(MANUAL / f"{contents.chosen.id}.md"),
                QTextDocument.ResourceType.MarkdownResource,
            )

    def follow(link: QUrl) -> None:
        if (page := link.fileName().removesuffix(".md")) in _PAGES:
            contents.show_options(contents.options, page)

    contents = OptionList("Contents", moved=show)
    contents.setFixedWidth(px(220))
    contents.setColumnHidden(1, True)
    contents.show_options([Option(*each) for each in _PAGES.items()])
    text.anchorClicked.connect(follow)
    text.document().setDocumentMargin(px(14))
    dialog.present((row(contents, (text, 1)), 1), leave="Close")


def shortcuts(window: MainWindow) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    options = [
        Option(
            command.id,
            command.shortcuts[0].toString(native),
            command.text.replace("&", ""),
        )
        for command in COMMANDS.values()
        if command.shortcuts
    ]
    PickDialog(
        window,
        "Keyboard shortcuts",
        options + [Option(keys, keys, text) for keys, text in OTHER_KEYS.items()],
        width=640,
    ).present(leave="Close")


def about(window: MainWindow) -> None:
    text = (
        f"Archersheet {__version__}\n\nAn unofficial fan tool. The games belong to their publishers, "
        "and no rule book was "
        "consulted for their numbers. It uses no network.\n\nIt is built on Qt, "
        "used under the LGPL version 3; see Credits in the manual."
        f"\n\nCampaigns and backups are kept in {folders.home()}"
    )
    tell(window, "About Archersheet", text)
