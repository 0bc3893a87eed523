"""What the menus do. Each command is a function of the main window; `ui/menus` lists them."""

from importlib import import_module


def call(module: str, function: str, *arguments: object) -> None:
    """Each module is imported when it is used, which keeps start-up short."""
    getattr(import_module(f"{__name__}.{module}"), function)(*arguments)
