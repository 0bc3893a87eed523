"""A PyInstaller runtime hook for checking the Windows bundle under Wine 8, and for nothing else.

That Wine aborts when Qt reads the desktop's settings. See docs/install.md.
"""

from PySide6.QtWidgets import QApplication

QApplication.setDesktopSettingsAware(False)
