"""`archersheet self-test`: the real window, on a temporary folder, from first start to reload."""

import os
import sys
import tempfile
from itertools import product
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from archersheet.campaign import log
from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.core.base.resources import MANUAL
from archersheet.ui import app
from archersheet.ui.menus import COMMANDS
from archersheet.ui.paper import layout, pages
from archersheet.ui.sheet.sheet import TABS, Sheet
from archersheet.ui.shell.window import MainWindow


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise Refusal(f"Self-test failed: {fault}.")


def _look_around(window: MainWindow) -> None:
    """Every page, since a bundle could lack a module that is imported only on first use."""
    start = window.workspace.place
    for place in window.sidebar.pages:
        window.go(place)
        QApplication.processEvents()
    window.go(start)
    for sheet, tab in product(window.findChildren(Sheet), reversed(TABS)):
        sheet.tabs.choose(tab)
        QApplication.processEvents()
    pdf = layout.as_pdf(
        pages.character_sheet(window.session.game, window.workspace.character, window.session.path), "A4"
    )
    _require(pdf.startswith(b"%PDF"), "no PDF was made")


def _play(window: MainWindow, screenshot: Path | None) -> None:
    _look_around(window)
    panel, before = window.workspace.panel, window.session.campaign
    supply = panel.scene and panel.scene.attack.supply
    _require(supply and len(panel.cards.shown) == 3, f"{before.title} does not open on a three-arrow spread")
    panel.advice.task.finish()
    _require(panel.advice.ranking, "no shots were ranked")
    QApplication.processEvents()
    if screenshot:
        _require(window.grab().save(str(screenshot), "PNG"), f"{screenshot} could not be written")
    window.commands["loose"].trigger()
    QApplication.processEvents()
    left = panel.scene and panel.scene.attack.supply
    _require(supply and left and supply.quantity - left.quantity == 3, "three arrows were not spent")
    _require(
        log.length(window.session.campaign.log) == log.length(before.log) + 1, "the volley was not logged"
    )


def _exercise(screenshot: Path | None) -> list[str]:
    for module in {command.module for command in COMMANDS.values()}:
        __import__(f"archersheet.ui.commands.{module}")
    _require((MANUAL / "players.md").is_file(), "the manual is missing")
    window = app.open_window()
    played: dict[Path, Campaign] = {}
    try:
        _require(window.autosave and len(window.others) == 1, "the first start did not open the samples")
        for path in (window.session.path, Path(window.others[0].path)):
            window.open(path)
            _play(window, None if played else screenshot)
            played[path] = window.session.campaign
        _require(window.close(), "the window would not close")
        window = app.open_window()
        for path, campaign in played.items():
            window.open(path)
            _require(window.session.campaign == campaign, f"{campaign.title} did not reload as it was saved")
    finally:
        window.close()
    return [campaign.title for campaign in played.values()]


def run(screenshot: Path | None) -> str:
    faults: list[str] = []

    def record(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        faults.append(f"{kind.__name__}: {error}")

    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARCHERSHEET_HOME"] = home
        sys.excepthook = record
        application = app.application()
        titles = _exercise(screenshot)
    _require(not faults, "; ".join(faults))
    return (
        f"Self-test passed on {application.platformName()}: loosed, "
        f"saved and reloaded {' and '.join(titles)}."
    )
