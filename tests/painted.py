"""Sees the text that widgets paint for themselves."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLabel, QWidget

from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import LEFT, Painter


class Written(NamedTuple):
    widget: QWidget
    text: str
    box: QRectF  # from the baseline to the top of the capitals, in the widget
    is_shortened: bool


@contextmanager
def watching_text():
    written, write, begin = [], Painter.write, Painter.__init__

    def beginning(painter, *device):
        begin(painter, *device)
        painter.widget = device[0] if device and isinstance(device[0], QWidget) else None

    def watched(painter, rect, text, colour, size=12, align=LEFT, **face):
        write(painter, rect, text, colour, size, align, **face)
        if text.strip() and painter.widget is not None:
            metrics = theme.metrics(size, **face)
            box = painter.boundingRect(QRectF(rect), align, text.replace("\n", " "))
            is_shortened = metrics.horizontalAdvance(text) > rect.width() + 1
            base = box.top() + metrics.ascent()
            box.setTop(base - metrics.capHeight())
            box.setBottom(base)
            if is_shortened:
                box.setLeft(rect.left())
                box.setWidth(max(0, rect.width()))
            written.append(Written(painter.widget, text, painter.transform().mapRect(box), is_shortened))

    with mock.patch.object(Painter, "write", watched), mock.patch.object(Painter, "__init__", beginning):
        yield written


def all_told(window):
    """All that a window paints, has in labels and tooltips, or says to a screen reader."""
    with watching_text() as written:
        window.grab()
    texts = [window.windowTitle(), *(each.text for each in written)]
    for each in window.findChildren(QWidget):
        texts += [each.accessibleName(), each.accessibleDescription(), each.toolTip()]
    return "\n".join([*texts, *(each.text() for each in window.findChildren(QLabel))])
