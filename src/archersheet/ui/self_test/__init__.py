"""`archersheet self-test`: every part, then the real window and the commands, on a temporary folder."""

import os
import subprocess
import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path
from types import TracebackType

import msgspec
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.storage import backups
from archersheet.ui import app
from archersheet.ui.self_test import parts
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Tabs


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise Refusal(f"Self-test failed: {fault}.")


def _look_around(window: MainWindow) -> None:
    start = window.workspace.place
    for place in window.sidebar.pages:
        window.go(place)
        QApplication.processEvents()
    window.go(start)
    for tabs in window.workspace.page.findChildren(Tabs):
        for name in reversed(tabs.buttons):
            tabs.choose(name)
            QApplication.processEvents()


def _print(window: MainWindow) -> None:
    from PySide6.QtPrintSupport import QPrinter

    from archersheet.ui.paper import layout, pages

    paper = pages.character_sheet(window.session.game, window.workspace.character, window.session.path)
    _require(layout.as_pdf(paper, "A4").startswith(b"%PDF"), "no PDF was made")
    printer, printed = QPrinter(), window.session.path.with_suffix(".pdf")
    printer.setOutputFileName(str(printed))
    layout.print_on(printer, paper)
    _require(printed.is_file(), "nothing was printed to a file")


def _loose(window: MainWindow) -> None:
    def supply() -> int:
        return sum(item.quantity for item in window.workspace.character.items)

    before, entries = supply(), log.length(window.session.campaign.log)
    window.commands["loose"].trigger()
    QApplication.processEvents()
    _require(before - supply() == 3, "three arrows were not spent")
    _require(log.length(window.session.campaign.log) == entries + 1, "the volley was not logged")


def _play(screenshot: Path | None) -> dict[Path, Campaign]:
    window = app.open_window()
    played: dict[Path, Campaign] = {}
    try:
        _require(window.autosave and len(window.others) == 1, "the first start did not open the samples")
        for path in (window.session.path, Path(window.others[0].path)):
            window.open(path)
            _look_around(window)
            if screenshot and not played:
                _require(window.grab().save(str(screenshot), "PNG"), f"{screenshot} could not be written")
            _print(window)
            _loose(window)
            played[path] = window.session.campaign
        _require(window.close(), "the window would not close")
        window = app.open_window()
        for path, campaign in played.items():
            window.open(path)
            _require(window.session.campaign == campaign, f"{campaign.title} did not reload as it was saved")
            _require(backups.last_good(path), f"{campaign.title} has no backup that opens")
    finally:
        window.close()
    return played


def _command(*arguments: str) -> None:
    """In a process of its own, as a user would run it."""
    program = [sys.executable] if parts.IS_BUNDLE else [sys.executable, "-m", "archersheet"]
    done = subprocess.run(
        [*program, *arguments, "--json"], stdin=subprocess.DEVNULL, capture_output=True, timeout=120
    )
    said = done.stderr.decode(errors="replace").strip()[-300:]
    _require(not done.returncode and msgspec.json.decode(done.stdout), f"`{arguments[0]}` said: {said}")


def _start_a_worker() -> None:
    """As a forecast does, but only where it is slow enough. A bundle does this in a way of its own."""
    worker = get_context("spawn").Process(target=os.getpid, daemon=True)
    worker.start()
    worker.join(60)
    _require(worker.exitcode == 0, "a second process did not start")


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
        missing = list(parts.missing())
        _require(not missing, f"it lacks {'; '.join(missing)}")
        played = _play(screenshot)
        for path in played:
            _command("sheet", str(path))
        _command("forecast", str(next(iter(played))), "--fights", "600")
        _start_a_worker()
    _require(not faults, "; ".join(faults))
    titles = " and ".join(campaign.title for campaign in played.values())
    return (
        f"Self-test passed on {application.platformName()}: "
        f"loosed, printed, saved and reloaded {titles}, and forecast a fight."
    )
