"""Starting up: the application, and the campaign to begin with."""

import gc
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon, QSessionManager
from PySide6.QtWidgets import QApplication

from archersheet import __version__
from archersheet.core.base.resources import RESOURCES
from archersheet.games import GAME_NAMES
from archersheet.storage import files, folders, library, settings
from archersheet.ui import commands
from archersheet.ui.shell.errors import ErrorReporter
from archersheet.ui.shell.first_frame import FirstFrame
from archersheet.ui.shell.signals import on_termination
from archersheet.ui.shell.window import MainWindow


class Application(QApplication):
    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        """The Finder names a file by an event, where other file managers give an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def application() -> QApplication:
    # Naming the style here is quicker than setStyle, which makes PySide build every QStyle enum.
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else Application(["archersheet", "-style", "Fusion"])
    # On a Mac, Tab would otherwise pass over every button.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    app.setApplicationName("Archersheet")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("archersheet")
    return app


def open_window(path: Path | None = None) -> MainWindow:
    """On the given campaign, else where the user last was, else on the samples."""
    window = MainWindow(settings.load(), commands.call)
    if isinstance(app := QApplication.instance(), Application):
        app.file_opened.connect(window.open_unless_asking)
    problem = ""
    if not window.settings.recent and not folders.campaigns().exists():
        try:
            for game in reversed(GAME_NAMES):
                sample = library.sample(game)
                visit = window.settings.visit(str(library.create(sample)))
                visit.name, visit.game, visit.is_sample = sample.name, game, True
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


def before_logout(window: MainWindow, manager: QSessionManager) -> None:
    """If the save fails, the logout stops, where the system allows that. The window's banner says why."""
    if not window.secure() and manager.allowsErrorInteraction():
        manager.cancel()


def run(path: Path | None) -> int:
    app = application()
    window = open_window(path)
    ErrorReporter(window).install()
    app.commitDataRequest.connect(partial(before_logout, window))

    def end() -> None:
        window.secure()
        window.leave_campaign()
        app.exit()

    on_termination(app, end)

    def set_icon() -> None:
        app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "archersheet.png")))

    # Scaling the icon can wait until the advice is drawn too.
    FirstFrame(window).drawn.connect(lambda: QTimer.singleShot(100, set_icon))
    gc.freeze()  # what start-up made never needs sweeping
    gc.enable()
    return app.exec()
