"""The log: newest first, searchable, and a page at a time however long it is."""

from html import escape

from PySide6.QtWidgets import QTextEdit

from archersheet.campaign import log
from archersheet.campaign.document import logged
from archersheet.core.base.slices import Work
from archersheet.ui.base.page import Host, Page
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import Label, title

_SHOWN = 40


def _found(entries: log.Log, text: str, most: int) -> Work[list[log.Entry]]:
    found: list[log.Entry] = []
    for page in reversed(entries):
        found += log.matching(page, text, most - len(found))
        if len(found) >= most:
            break
        yield
    return found


def _as_html(entry: log.Entry) -> str:
    first, *rest = map(escape, entry.text.splitlines() or [""])
    muted = f"color:{theme.colours.muted}"
    time = f'<span style="{muted}">{escape(entry.time[:16])}</span>'
    parts = [f'<div style="margin-top:9px">{time}&nbsp; <b>{first}</b></div>']
    for line in rest:
        indent = 16 + 4 * (len(line) - len(line.lstrip()))
        is_working = line.startswith((" ", "Dice:"))
        parts.append(f'<div style="margin-left:{indent}px;{muted if is_working else ""}">{line}</div>')
    return "".join(parts)


class LogPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self._skipped = 0
        self.task = SlicedTask(self)
        self.search = TextField("Search the log", lambda _: self._turn_to(0), hint="Search")
        self.note = TextField("A note for the log", hint="Type a note, and press Enter")
        self.note.setMaxLength(5000)
        self.note.returnPressed.connect(self._add_note)
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Log entries")
        self.text.setUndoRedoEnabled(False)
        self.count = Label(role="muted", size=12)
        self.newer = Button("Newer", lambda: self._turn_to(max(0, self._skipped - _SHOWN)))
        self.older = Button("Older", lambda: self._turn_to(self._skipped + _SHOWN))
        export = Button("Export as Markdown…", lambda: workspace.command.emit("export_log"))
        self.setLayout(
            column(
                row(title("Log"), (self.search, 1), export, spacing=12),
                self.note,
                (self.text, 1),
                row(self.count, STRETCH, self.newer, self.older),
            )
        )

    def _add_note(self) -> None:
        if self.note.text().strip() and self.session.apply(
            "Add a note", lambda c: logged(c, f"Note: {self.note.text()}")
        ):
            self.note.clear()

    def _turn_to(self, skipped: int) -> None:
        self._skipped = skipped
        self.refresh()

    def arrive(self, subject: str) -> None:
        if self._skipped:
            self._turn_to(0)

    def refresh(self) -> None:
        self.task.start(
            _found(self.session.campaign.log, self.search.text(), self._skipped + _SHOWN + 1), self._show
        )
        if not self.search.text():
            self.task.finish()

    def _show(self, found: list[log.Entry]) -> None:
        shown, total = found[self._skipped :][:_SHOWN], log.length(self.session.campaign.log)
        empty = (
            "Nothing matches that search."
            if self.search.text()
            else "Nothing yet. Shots, tests and purchases are written here as they happen."
        )
        self.text.setHtml("".join(map(_as_html, shown)) or empty)
        span = f"{self._skipped + 1} to {self._skipped + len(shown)}"
        self.count.setText(
            (f"Matches {span}" if self.search.text() else f"{span} of {total:,}") if shown else ""
        )
        self.newer.setEnabled(bool(self._skipped))
        self.older.setEnabled(len(found) > self._skipped + _SHOWN)
