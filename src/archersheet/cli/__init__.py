"""The entry point. Qt is imported only for a window, and the commands only without one."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

_COMMANDS = ("shoot", "roll", "forecast", "sheet", "journal", "profiles", "ground", "tables", "self-test")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Neither starting up nor a command makes cycles, so the collector would only cost time.
    gc.disable()
    try:
        if len(arguments) > 1 or any(each in _COMMANDS or each.startswith("-") for each in arguments):
            from archersheet.cli import commands

            return commands.run(arguments)
        from archersheet.ui import app

        return app.run(Path(arguments[0]) if arguments else None)
    except KeyboardInterrupt:
        return 130  # as a shell reports Ctrl+C
    finally:
        gc.freeze()  # or exiting would sweep everything, only to throw it away
        gc.enable()
