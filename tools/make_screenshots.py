"""Draws the pictures of the README and of the manual's first fight, from the samples, in the real window."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from archersheet.core.base.resources import MANUAL
from archersheet.storage import settings
from archersheet.ui import app
from tests.ui.fighting import acting, answer, enter, key_in, question, token
from tests.user import User

README = Path(__file__).parents[1] / "screenshots"
PICTURES = MANUAL / "pictures"
WIDEST = 640  # what Help > Manual shows without scrolling sideways
SEED = 6  # any in which a hero is asked to defend


def wait(user, seconds):
    """The ranking and the forecast are worked out after the page is drawn, and the dice roll in."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        user.settle()
        time.sleep(0.01)


def save_window(user, name):
    """A little taller than a small laptop's, so that the best shots are in view."""
    size = user.window.size()
    user.window.resize(1366, 830)
    wait(user, 8)
    user.window.grab().save(str(README / f"{name}.png"))
    user.window.resize(size)


def save_part(user, name, widget, height=None):
    wait(user, 1.5)
    image = widget.grab(QRect(0, 0, widget.width(), height or widget.height())).toImage()
    if image.width() > WIDEST:
        image = image.scaledToWidth(WIDEST, Qt.TransformationMode.SmoothTransformation)
    image.convertToFormat(QImage.Format.Format_RGB32).save(str(PICTURES / f"{name}.png"), quality=0)


def started(theme):
    preferences = settings.load()
    preferences.theme, preferences.dismissed_tips = theme, ["sheet", "encounter"]
    preferences.save()
    user = User(None, None)
    user.start()
    return user


def first_fight(user):
    """The steps of docs/first-fight.md."""
    page = enter(user)
    user.seed(SEED)
    user.press("N")
    user.click_at(page.field, token(user, "Goblin 1"))
    save_part(user, "ford", page.field)
    key_in(user, "23")
    key_in(user, "4")
    save_part(user, "arrow", page.panel, height=332)
    user.press("K", "L", "K", "B", "L", "K", "U", "K")
    while not question(user):
        assert not page.end.isVisible(), "No hero was asked to defend: try another seed."
        user.command("accept_proposal")
    save_part(user, "question", page.panel.question)
    answer(user)
    while page.table.encounter.round < 2 or acting(user) != "Ilse Brandt":
        user.command("accept_proposal")
        answer(user)
    save_window(user, "encounter")
    while not page.end.isVisible():
        user.command("accept_proposal")
        answer(user)
    user.press("Shift+N")
    save_part(user, "spoils", user.top)


def main():
    app.application()
    user = started("light")
    save_window(user, "sheet")
    first_fight(user)
    user.leave()
    user = started("dark")
    user.go("The North Downs")
    save_window(user, "lotr")
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARCHERSHEET_HOME"] = home
        main()
