"""The sheet or the encounter in view, as a PDF or on paper."""

from collections.abc import Callable

from PySide6.QtCore import QLocale

from archersheet.campaign.players.view import players_view
from archersheet.core.base.records import Refusal, find
from archersheet.ui.commands.exchange import export
from archersheet.ui.paper import pages
from archersheet.ui.paper.fight_sheet import fight_sheet
from archersheet.ui.paper.layout import Paper, as_pdf, making_pdf, print_on
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.dialogs import Dialog, ask_form, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import Label


def _in_view(window: MainWindow) -> Paper:
    workspace, campaign = window.workspace, window.session.campaign
    if workspace.place.kind == "encounter" and (
        encounter := find(campaign.encounters, workspace.place.subject)
    ):
        return fight_sheet(campaign, window.session.path, encounter)
    # A hero's sheet is for its player, and an NPC's for the GM.
    character = find([*players_view(campaign).party, *campaign.npcs], workspace.character_id)
    if character is None:
        raise Refusal("Open a character or an encounter first.")
    return pages.character_sheet(window.session.game, character, window.session.path)


def export_pdf(window: MainWindow) -> None:
    export_paper(window, _in_view(window))


def export_paper(window: MainWindow, paper: Paper) -> None:
    usual = "Letter" if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem else "A4"
    size = Picker(
        "Paper", options=[("A4", "A4"), ("Letter", "Letter")], chosen=window.settings.paper or usual
    )

    def save(pdf: bytes) -> None:
        export(window, "Export as PDF", paper.title, ".pdf", [pdf])

    def write() -> None:
        window.settings.paper = ("A4", "Letter")[size.currentIndex()]
        if paper.is_long:
            _with_progress(window, paper, size.value, save)
        else:
            save(as_pdf(paper, size.value))

    ask_form(window, "Export as PDF", "Export…", write, form(size))


def _with_progress(window: MainWindow, paper: Paper, size: str, save: Callable[[bytes], None]) -> None:
    dialog, progress = Dialog(window, "Making the PDF"), Label("Laying out the pages…")
    task = SlicedTask(dialog)

    def done(pdf: bytes) -> None:
        dialog.accept()
        save(pdf)

    dialog.rejected.connect(task.cancel)
    dialog.present(progress)
    task.start(
        making_pdf(paper, size, lambda page, count: progress.setText(f"Page {page:,} of {count:,}")), done
    )


def print_page(window: MainWindow) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    paper, printer = _in_view(window), QPrinter(QPrinter.PrinterMode.HighResolution)
    if QPrintDialog(printer, window).exec():
        print_on(printer, paper)
