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
    """Waits first, since the ranking is worked out after the panel is drawn."""
    deadline = time.monotonic() + 1
    while time.monotonic() < deadline:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    window.grab().save(str(FOLDER / f"{name}.png"))


def opened(theme):
    preferences = settings.load()
    preferences.theme = theme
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
