"""The window."""

import builtins

from archersheet.ui import override_guard

override_guard.install()

# PySide hooks `import`, and reads the source of every module loaded after it, to see whether it asks
# for a `__feature__`. None here does, and the search costs a twentieth of start-up and 5 MB.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
