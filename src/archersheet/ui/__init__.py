"""The window."""

from archersheet.ui import override_guard

override_guard.install()
