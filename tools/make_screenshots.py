"""Draws the README's pictures from the samples, in the real window."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from archersheet.storage import settings
from archersheet.ui import app
from archersheet.ui.base.page import Place

FOLDER = Path(__file__).parents[1] / "screenshots"


def save(window, name):
    """Waits first, since the ranking and the forecast are worked out after the page is drawn."""
    deadline = time.monotonic() + 6
    while time.monotonic() < deadline:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    window.grab().save(str(FOLDER / f"{name}.png"))


def opened(theme):
    preferences = settings.load()
    preferences.theme, preferences.dismissed_tips = theme, ["sheet", "encounter"]
    preferences.save()
    window = app.open_window()
    window.resize(1366, 738)
    return window


def main():
    FOLDER.mkdir(exist_ok=True)
    app.application()
    window = opened("light")
    save(window, "sheet")
    window.go(Place("encounter", window.session.campaign.encounters[0].id))
    window.session.rng.seed(4)
    window.run("next_turn")
    page = window.workspace.page
    while page.table.encounter.round < 2 or window.workspace.scene().attacker.name != "Ilse Brandt":
        window.run("accept_proposal")
        while choice := page.panel.dice_box.choice:
            page.panel.dice_box.pick(choice.best)
    save(window, "encounter")
    window.close()
    window = opened("dark")
    window.open(Path(window.others[0].path))
    save(window, "lotr")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARCHERSHEET_HOME"] = home
        main()
