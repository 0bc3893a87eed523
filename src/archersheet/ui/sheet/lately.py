"""The last few things that happened to a character, from the log."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtWidgets import QSizePolicy

from archersheet.campaign.journal import log
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.common_parts import link
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import explain
from archersheet.ui.widgets.theme import px

_MOST, _LEAST = 16, 3
_LINE = 21
_NOTHING = "Shots, tests and wounds will show here."


class _Events(Drawing):
    def __init__(self) -> None:
        super().__init__("What happened lately")
        self.owner = ""
        self.entries: list[log.LogEntry] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.MinimumExpanding)

    def sizeHint(self) -> QSize:
        return QSize(px(100), px(_LINE) * _LEAST)

    def _told(self, entry: log.LogEntry) -> str:
        """On their own sheet, a sentence can do without their name, unless it would turn into a question."""
        for start in (f"{self.owner}: ", f"{self.owner} "):
            if rest := entry.title.startswith(start) and entry.title[len(start) : 300]:
                return entry.title[:300] if rest.startswith("is ") else rest[0].upper() + rest[1:]
        return entry.title[:300]

    def draw(self, painter: Painter) -> None:
        colours, line = theme.colours, QRectF(0, 0, self.width(), px(_LINE))
        if not self.entries:
            painter.write(line, _NOTHING, colours.muted, 12)
        for place, entry in enumerate(self.entries[: self.height() // px(_LINE)]):
            dice = ", ".join(map(str, entry.dice[:5])) + ("…" if len(entry.dice) > 5 else "")
            tail = f"rolled {dice}" if dice else ""
            painter.write(line, tail, colours.muted, 11, RIGHT)
            words = line.adjusted(0, 0, -painter.width_of(tail, 11) - px(8), 0)
            painter.write(words, self._told(entry), colours.muted if place else colours.ink, 12)
            line.translate(0, px(_LINE))


class Lately[C: Character](Part[C, object]):
    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, "Lately")
        self.events = _Events()
        self._read_for: tuple[object, str] = None, ""
        if not subject.encounter_id:
            self.add_tools(link("Journal", lambda: subject.command.emit("show_log"), "Open the journal"))
        self.add((self.events, 1))

    def refresh(self, character: C) -> None:
        pages = self.subject.session.campaign.log
        if pages is not self._read_for[0] or character.id != self._read_for[1]:
            self._read_for = pages, character.id
            self.events.owner = character.title
            self.events.entries = log.lately(pages, character.id, _MOST)
            explain(self.events, "\n".join(entry.title[:300] for entry in self.events.entries[:5]))
            self.events.update()
