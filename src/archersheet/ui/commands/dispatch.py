"""The window's way to its commands. Each is imported when it is used, which keeps start-up short."""

from importlib import import_module
from pathlib import Path

from archersheet.core.base.records import Refusal
from archersheet.ui.menus.command import Command, Submenu
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Action


def call(window: MainWindow, entry: Command | Submenu, *arguments: object) -> None:
    getattr(import_module(f"archersheet.ui.commands.{entry.module}"), entry.id)(window, *arguments)


def cannot_open(window: MainWindow, path: Path, reason: Refusal) -> None:
    from archersheet.ui.commands import recovery

    recovery.cannot_open(window, path, reason)


def cannot_save(window: MainWindow, then: Action, given_up: Action | None) -> None:
    from archersheet.ui.commands import campaigns

    campaigns.cannot_save(window, then, given_up)


def take_file(window: MainWindow, path: Path) -> None:
    from archersheet.ui.commands import exchange

    exchange.take_file(window, path)
