"""Starting up: the application, and the campaign to begin with."""

import gc
from pathlib import Path

from PySide6.QtWidgets import QApplication

from archersheet import __version__
from archersheet.games import GAME_NAMES
from archersheet.storage import files, folders, library, settings
from archersheet.ui.shell.errors import ErrorReporter
from archersheet.ui.shell.window import MainWindow


def application() -> QApplication:
    # Naming the style here is quicker than setStyle, which makes PySide build every QStyle enum.
    existing = QApplication.instance()
    app = (
        existing if isinstance(existing, QApplication) else QApplication(["archersheet", "-style", "Fusion"])
    )
    app.setApplicationName("Archersheet")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("archersheet")
    return app


def open_window(path: Path | None = None) -> MainWindow:
    """On the given campaign, else where the user last was, else on the samples."""
    window = MainWindow(settings.load())
    problem = ""
    if not window.settings.recent and not folders.campaigns().exists():
        try:
            for game in reversed(GAME_NAMES):
                sample = library.sample(game)
                visit = window.settings.visit(str(library.create(sample)))
                visit.name, visit.game = sample.name, game
        except OSError as error:
            problem = f"Nothing can be saved in {folders.home()}: {files.reason(error)}."
    if path is None and (last := window.settings.recent or library.known(())):
        path = Path(last[0].path)
    if path:
        window.open(path)
    else:
        from archersheet.ui.commands.recovery import show_start

        show_start(window, problem)
    window.show()
    return window


def run(path: Path | None) -> int:
    app = application()
    window = open_window(path)
    ErrorReporter(window).install()
    app.commitDataRequest.connect(lambda: window.autosave and window.autosave.flush())
    gc.freeze()  # what start-up made never needs sweeping
    gc.enable()
    return app.exec()
