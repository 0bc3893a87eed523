"""Colours, type and sizes. The theme owns both palettes, so tests and screenshots can pick one.

There is no style sheet on the application, since Qt would take longer over it than over the whole
first screen. The usual controls paint themselves, and only lists and text areas are `dress`ed.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from archersheet.core.base.resources import RESOURCES


class Colours(NamedTuple):
    paper: str
    card: str
    inset: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    base: str
    good: str
    bad: str
    warning: str
    side: str
    side_ink: str
    side_muted: str
    side_chosen: str
    bands: tuple[str, ...]
    series: tuple[str, ...]


LIGHT = Colours(
    paper="#f2eee5",
    card="#fffdf8",
    inset="#f6f1e6",
    line="#d8d0c0",
    ink="#24211c",
    muted="#6a6253",
    accent="#2d5c4e",
    on_accent="#ffffff",
    tint="#cfe0d7",
    base="#a79b84",
    good="#2a6aa3",
    bad="#b04329",
    warning="#f8e3d5",
    side="#25322d",
    side_ink="#f4f1e8",
    side_muted="#a9bab1",
    side_chosen="#3f574d",
    bands=("#c6dbcf", "#dde7d9", "#eee8cf", "#f1ddc5", "#eed3c8"),
    series=("#2d5c4e", "#2a6aa3", "#b04329", "#8a6a12", "#7a4b94", "#217c80", "#6a6253"),
)
DARK = Colours(
    paper="#1b1f1d",
    card="#252a27",
    inset="#2d3430",
    line="#454d48",
    ink="#ece9e0",
    muted="#aab0a6",
    accent="#8ccbb3",
    on_accent="#10211b",
    tint="#365247",
    base="#857e6d",
    good="#7ab4e6",
    bad="#f0917a",
    warning="#4a2f27",
    side="#121715",
    side_ink="#ece9e0",
    side_muted="#9daea5",
    side_chosen="#2f443b",
    bands=("#2f4a3f", "#324238", "#42432f", "#493d2d", "#4a342f"),
    series=("#8ccbb3", "#7ab4e6", "#f0917a", "#dcc06a", "#c9a2e0", "#6fd0d4", "#aab0a6"),
)
SANS, SERIF = "Source Sans Pro", "Source Serif Pro"
_SMALL_FACE = 1.1  # both faces are small for their size
_ZOOMS = ((2400, 1400, 1.5), (1900, 1050, 1.15))  # a large screen draws larger

# A label takes its colour from the palette, and so follows a change of theme by itself.
INKS = {
    "muted": QPalette.ColorRole.PlaceholderText,
    "accent": QPalette.ColorRole.Link,
    "good": QPalette.ColorRole.LinkVisited,
    "bad": QPalette.ColorRole.BrightText,
}

colours = LIGHT
_scale = 1.0
_is_applied = False
_followers: WeakKeyDictionary[QWidget, Callable[..., object]] = WeakKeyDictionary()


def px(size: float) -> int:
    """A length that grows with the chosen text size."""
    return round(size * _scale)


@cache
def load_fonts() -> None:
    for path in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(size: int = 13, *, bold: bool = False, serif: bool = False) -> QFont:
    load_fonts()
    made = QFont(SERIF if serif else SANS)
    # In points, because some styles cannot scale a font that is sized in pixels.
    screen = QApplication.primaryScreen()
    made.setPointSizeF(px(size * _SMALL_FACE) * 72 / (screen.logicalDotsPerInchY() if screen else 96))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def metrics(size: int = 13, *, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold=bold, serif=serif))


@cache
def _style_sheet() -> str:
    from string import Template

    sheet = Template((RESOURCES / "style.qss").read_text("utf-8")).substitute(colours._asdict())
    # Padding and scroll bars grow with the text; lines stay thin.
    return re.sub(r"\b([2-9]|\d\d)px", lambda size: f"{px(int(size[1]))}px", sheet)


def dress(widget: QWidget) -> None:
    """For what Qt draws itself: a list, a text area, a menu or a scroll bar."""
    if widget.styleSheet() != _style_sheet():
        widget.setStyleSheet(_style_sheet())
        follow(widget, dress)


def follow[W: QWidget](widget: W, recolour: Callable[[W], object]) -> None:
    """For a widget that keeps colours of its own. Walking Qt's list of all widgets can crash PySide."""
    _followers[widget] = recolour


def _palette(shades: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(shades.card), QColor(shades.paper))
    for colour, roles in (
        (shades.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (shades.card, (role.Base, role.ToolTipBase)),
        (shades.inset, (role.AlternateBase,)),
        (shades.muted, (role.PlaceholderText,)),
        (shades.accent, (role.Highlight, role.Link, role.Accent)),
        (shades.on_accent, (role.HighlightedText,)),
        (shades.good, (role.LinkVisited,)),
        (shades.bad, (role.BrightText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(shades.base))
    return palette


def _zoom() -> float:
    size = QApplication.primaryScreen().size()
    return next((zoom for wide, tall, zoom in _ZOOMS if size.width() >= wide and size.height() >= tall), 1)


def apply(choice: str = "system", text_percent: int = 100) -> None:
    global colours, _scale, _is_applied
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    shades = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    scale = _zoom() * text_percent / 100
    if _is_applied and (shades, scale) == (colours, _scale):
        return
    colours, _scale = shades, scale
    for remembered in (font, metrics, _style_sheet):
        remembered.cache_clear()
    app.setFont(font())
    app.setPalette(_palette(shades))
    for widget, recolour in list(_followers.items()):
        if isValid(widget):
            recolour(widget)
    _is_applied = True
