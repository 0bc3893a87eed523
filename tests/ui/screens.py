"""Finds every screen of the window, and what is clipped or overlapping on one."""

from itertools import combinations

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QWidget

from archersheet.ui.base.subject import SheetTab
from archersheet.ui.widgets.buttons import ShortButton
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.text import ShortLabel
from tests.painted import watching_text

_NEVER_SHORTENED = 12  # a longer text may end in an ellipsis


def screens(user):
    """Each tab of a sheet, then each place in the sidebar."""
    user.go(user.campaign.characters[0].title)
    for tab in reversed(SheetTab):
        user.click(tab)
        yield tab
    user.click("Edit the profile")
    yield "Edit the profile"
    user.click("Edit the profile")
    for text, place in list(user.window.sidebar.lines):
        if place and place.kind not in ("command", "campaign"):
            user.go(text)
            user.wait_for_advice()
            yield text


def visible(top, kind=QWidget):
    return [each for each in top.findChildren(kind) if each.isVisible() and each.window() is top]


def _words(widget):
    return widget.currentText() if isinstance(widget, QComboBox) else widget.text()


def _is_cut(widget):
    if isinstance(widget, ShortLabel):
        return len(widget.full_text) <= _NEVER_SHORTENED and widget.text() != widget.full_text
    if isinstance(widget, NumberField):
        return widget.fontMetrics().horizontalAdvance(widget.text()) > widget.width() - 4
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height() + 1
    if isinstance(widget, QLabel | QAbstractButton) and not isinstance(widget, ShortButton):
        metrics, lines = widget.fontMetrics(), widget.text().replace("&&", "&").split("\n")
        return (
            max(map(metrics.horizontalAdvance, lines)) > widget.width() or metrics.ascent() > widget.height()
        )
    return False


def flaws(top):
    """In words, for the message of an assertion."""
    found = []
    texts = [
        each for each in visible(top) if isinstance(each, QLabel | QAbstractButton | QLineEdit | QComboBox)
    ]
    texts = [each for each in texts if _words(each)]
    for widget in texts:
        if _is_cut(widget):
            found.append(f"{_words(widget)!r} is cut")
        if not widget.parentWidget().rect().adjusted(-1, -1, 1, 1).contains(widget.geometry()):
            found.append(f"{_words(widget)!r} sticks out of its place")
    for one, other in combinations(texts, 2):
        if one.parent() is other.parent() and one.geometry().adjusted(1, 1, -1, -1).intersects(
            other.geometry()
        ):
            found.append(f"{_words(one)!r} lies over {_words(other)!r}")
    for widget in visible(top):
        if type(widget).paintEvent is not QWidget.paintEvent and widget.findChild(QWidget) is None:
            found += _painted_flaws(widget)
    return found


def _painted_flaws(widget):
    """Each is drawn by itself, so that what is scrolled out of view is seen too."""
    with watching_text() as written:
        widget.grab()
    name = widget.accessibleName() or type(widget).__name__
    for each in written:
        if each.is_shortened and len(each.text) <= _NEVER_SHORTENED:
            yield f"{name}: {each.text!r} is cut"
        if not QRectF(widget.rect()).adjusted(-1, -1, 1, 1).contains(each.box):
            yield f"{name}: {each.text!r} sticks out"
    for one, other in combinations(written, 2):
        if one.box.adjusted(1, 0, -1, 0).intersects(other.box) and one[1:3] != other[1:3]:
            yield f"{name}: {one.text!r} lies over {other.text!r}"
