"""The manual, the list of keys, and what this app is."""

import re

from PySide6.QtCore import Qt, QUrl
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

# Play comes first, and then every other page by its title.
_FIRST = (
    "first-fight",
    "players",
    "shooting",
    "tests",
    "evening",
    "preparing",
    "gms",
    "ground",
    "forecast",
    "journal",
    "alone",
    "house-rules",
    "rules",
    "files",
)


def _pages() -> dict[str, str]:
    titles = {
        path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in MANUAL.glob("*.md")
    }
    order = [*(name for name in _FIRST if name in titles), *sorted(titles, key=titles.__getitem__)]
    return {name: titles[name] for name in order}


def _scroll_to_heading(text: QTextBrowser, anchor: str) -> None:
    """Qt gives Markdown's headings no anchors."""
    block, top = text.document().begin(), 0.0
    while block.isValid() and not top:
        words = re.sub(r"[^\w -]", "", block.text().lower())
        if block.blockFormat().headingLevel() and words.replace(" ", "-") == anchor:
            top = text.document().documentLayout().blockBoundingRect(block).top()
        block = block.next()
    text.verticalScrollBar().setValue(round(top))


def manual(window: MainWindow) -> None:
    """It is kept once opened, so that a reader can try a step and come back to the same line."""
    if kept := window.findChild(Dialog, "manual"):
        kept.show()
        return
    dialog, text = Dialog(window, "Manual", 1000, 700), QTextBrowser(openLinks=False)
    dialog.setObjectName("manual")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, on=False)
    text.setAccessibleName("Manual page")
    pages = _pages()

    def show() -> None:
        if contents.chosen:
            text.setSource(
                QUrl.fromLocalFile(MANUAL / f"{contents.chosen.id}.md"),
                QTextDocument.ResourceType.MarkdownResource,
            )

    def follow(link: QUrl) -> None:
        if (page := link.fileName().removesuffix(".md")) in pages:
            contents.show_options(contents.options, page)
        if page in pages or not page:
            _scroll_to_heading(text, link.fragment())

    contents = OptionList("Contents", moved=show)
    contents.setFixedWidth(px(260))
    contents.setColumnHidden(1, True)
    contents.show_options([Option(*each) for each in pages.items()])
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
