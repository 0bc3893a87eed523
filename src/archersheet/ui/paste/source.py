"""The pasted text, with one NPC's lines picked out and what was not understood in them underlined."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from archersheet.core.base.records import Refusal
from archersheet.core.pasting import markup
from archersheet.core.pasting.reader import Reader
from archersheet.storage import files
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.fields import NotesField

_SAMPLE = 30_000  # characters, by which two forms of one text are compared
_MOST_MARKED = 200


def tidy(text: str) -> str:
    """As it is shown: a web page or JSON as text, and no long runs of blank lines."""
    files.require_size(len(text), files.LARGEST_TEXT)
    return "\n".join(markup.as_lines(text).texts)


def best_of(reader: Reader, data: QMimeData) -> str:
    """A browser offers both. Its HTML keeps empty cells and headings, but an editor's loses tabs."""

    def worth(text: str) -> tuple[int, int, int]:
        try:
            drafts = reader.read(tidy(text)[:_SAMPLE]).drafts
        except Refusal:
            return 0, 0, -len(text)
        numbers = sum(draft.number(key) is not None for draft in drafts for key in reader.scores)
        return numbers, sum(bool(draft.name) + sum(map(bool, draft.lists.values())) for draft in drafts), 0

    return max(filter(None, (data.html(), data.text())), key=worth) if data.html() else data.text()


class SourceField(NotesField):
    def __init__(
        self, hint: str, edited: Callable[[], object], pasted: Callable[[QMimeData], object]
    ) -> None:
        super().__init__("Pasted text", lambda _: edited(), hint, most=0)
        self._pasted = pasted
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(theme.px(36))

    @property
    def text(self) -> str:
        """Qt's plain text would turn the line breaks within a cell into new rows."""
        return self.document().toRawText().replace("\u2029", "\n")

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._pasted(source)

    def pick_out(self, lines: tuple[int, int], unknown: Sequence[str]) -> None:
        band, wave = QTextCharFormat(), QTextCharFormat()
        band.setBackground(QColor(theme.colours.paper))
        band.setProperty(QTextFormat.Property.FullWidthSelection, True)
        wave.setBackground(QColor(theme.colours.warning))
        wave.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wave.setUnderlineColor(QColor(theme.colours.bad))
        words = (each.rpartition(": ")[2].removesuffix(" (flaw)") for each in unknown[:_MOST_MARKED])
        pattern = "|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in words if each)
        marks = []
        for number in range(max(1, lines[0]), min(lines[1], self.blockCount()) + 1)[:_MOST_MARKED]:
            block = self.document().findBlockByNumber(number - 1)
            found = re.finditer(pattern, block.text()[:2000], re.IGNORECASE) if pattern else ()
            for look, span in ((band, (0, 0)), *((wave, each.span()) for each in found)):
                # Qt counts in UTF-16.
                start, end = (len(block.text()[:at].encode("utf-16-le", "replace")) // 2 for at in span)
                mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(block)
                cursor.setPosition(block.position() + start)
                cursor.setPosition(block.position() + end, QTextCursor.MoveMode.KeepAnchor)
                mark.cursor, mark.format = cursor, look
                marks.append(mark)
        self.setExtraSelections(marks)

    def scroll_to(self, line: int) -> None:
        self.verticalScrollBar().setValue(line - 1)
        self.horizontalScrollBar().setValue(0)
