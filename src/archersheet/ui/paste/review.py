"""Reading pasted text, and correcting what was understood of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QApplication, QLayout

from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import counted, listed
from archersheet.core.pasting.reader import UNANSWERED, Draft, Reading
from archersheet.storage import files
from archersheet.ui.base.page import Host
from archersheet.ui.paste.card import DraftCard
from archersheet.ui.paste.preview import Drafts, DraftTable, EntryList
from archersheet.ui.paste.source import SourceField, best_of, tidy
from archersheet.ui.paste.thread_task import ThreadTask
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.dialogs import Dialog, open_file
from archersheet.ui.widgets.fields import NotesField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.text import Label, heading, note, show_if

_PAUSE_MS = 150
_LONG_TEXT = 30_000  # characters: some 70 NPCs
_LOOK_AHEAD = 40  # rows
NAMED = 4  # problems or names, after which the rest are counted
_KINDS = "Text, tables and pages (*.txt *.md *.csv *.tsv *.html *.htm);;All files (*)"


class ReviewDialog(Dialog):
    """The text beside what was read from it. `PasteDialog` adds the buttons."""

    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace.window(), "Paste or type characters and foes", 1340, 860)
        reader = workspace.session.game.reader
        self._workspace, self._session, self._reader = workspace, workspace.session, reader
        kind, subject = workspace.place
        self._encounter = find(self._session.campaign.encounters, subject) if kind == "encounter" else None
        self._problems: list[str] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._report(self._read))
        self._task = ThreadTask(self)
        self.finished.connect(self._task.cancel)
        self.card = DraftCard(workspace.session.game, self._take_offers)
        self.answers = {each: Tick(each, partial(self._answer, each)) for each in reader.answers}
        self.question = holder(row(Label(reader.question, bold=True), *self.answers.values(), STRETCH))
        self.source = SourceField(
            reader.hint, self._pause.start, lambda data: self._report(partial(self._paste, data))
        )
        self.drafts = Drafts(reader)
        self.table = DraftTable(self.drafts)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.drafts.dataChanged.connect(self._summarise)
        self.drafts.dataChanged.connect(self._show_card)
        self.lists = {
            title: EntryList(title, reader, partial(self._set_list, title)) for title in reader.lists
        }
        self.notes = NotesField(
            "Notes", lambda text: self.drafts.change(self._row, self._current._replace(notes=text)), most=0
        )
        self.summary, self.unread = note(), Label(role="bad", size=12, wrap=True)
        self.leave_out = Button("Leave this one out", self._leave_out, "small", size=12)

    def _begin(self, text: str | None, *more: QLayout) -> None:
        opener = Button("Open a file…", lambda: open_file(self, "Open notes or a table", _KINDS, self._open))
        fields = {**self.lists, "Notes": self.notes}
        details = column(*((column(heading(title), field, spacing=2), 1) for title, field in fields.items()))
        for field in (*fields.values(), self.table):
            field.setMinimumHeight(theme.px(44))
        self.present(
            (self.table, 1),
            (row((self.source, 5), (column((self.card, 1), self.question), 4), (details, 4), spacing=10), 3),
            row(opener, (self.summary, 1), self.leave_out, spacing=10),
            self.unread,
            *more,
            focus=self.source,
        )
        self._show(Reading([], []))
        self._report(
            lambda: self._paste(QApplication.clipboard().mimeData()) if text is None else self._take(text)
        )
        if not self.problem.text() and self.source.text.strip() and self.default:
            self.default.setFocus()
            self.source.scroll_to(self._current.lines[0])
        else:
            self.source.selectAll()

    def _report(self, step: Callable[[], object]) -> None:
        """Unlike a button's attempt, it leaves the focus where it is."""
        try:
            self.problem.say("")
            step()
        except Refusal as reason:
            self.problem.say(str(reason))

    def _paste(self, data: QMimeData | None) -> None:
        self.source.insertPlainText(tidy(best_of(self._reader, data)) if data else "")
        self.source.scroll_to(1)
        self._read()

    def _open(self, path: Path) -> None:
        text = files.text_of(files.read(path, files.LARGEST_TEXT))
        self._report(partial(self._take, text))

    def _take(self, text: str) -> None:
        self.source.setPlainText(tidy(text))
        self._read()

    def _read(self) -> None:
        self._pause.stop()
        self._task.cancel()
        text, reading = self.source.text, Reading([], [])
        try:
            files.require_size(len(text), files.LARGEST_TEXT)
            if len(text) > _LONG_TEXT:
                self._task.start(partial(self._reader.read, text), self._show_when_read)
            elif text.strip():
                reading = self._reader.read(text)
        finally:
            self._show(reading)

    def _show_when_read(self, reading: Callable[[], Reading]) -> None:
        self._summarise()
        self._report(lambda: self._show(reading()))

    def _show(self, reading: Reading) -> None:
        """With nothing read, there is an empty row to type into."""
        blank = Draft("", {}, dict.fromkeys(self._reader.lists, ()), is_hero=True)
        self.drafts.show_drafts(reading.drafts or [blank])
        self._go_to(self._next_with_offers(0) or 0)
        more = f"\nAnd {len(reading.problems) - NAMED} more." if len(reading.problems) > NAMED else ""
        self.unread.say("\n".join(f"Not read: {each}" for each in reading.problems[:NAMED]) + more)
        self._problems = reading.problems
        self._summarise()

    @property
    def _row(self) -> int:
        return max(0, self.table.currentIndex().row())

    @property
    def _current(self) -> Draft:
        return self.drafts.rows[self._row]

    def _go_to(self, line: int) -> None:
        self.table.setCurrentIndex(self.drafts.index(line, 0))

    def _next_with_offers(self, start: int) -> int | None:
        near = enumerate(self.drafts.rows[start : start + _LOOK_AHEAD], start)
        return next((line for line, draft in near if self._reader.offers(draft)), None)

    def _take_offers(self) -> None:
        """The next NPC with any comes up by itself, so that each takes one click."""
        self.drafts.change(self._row, self._current.with_entries(self._reader.offers(self._current)))
        self._show_current()
        if (line := self._next_with_offers(self._row + 1)) is not None:
            self._go_to(line)
            self.card.take.setFocus()
        elif self.default:
            self.default.setFocus()

    def _answer(self, answer: str, _: bool) -> None:
        """It holds for every row that stood as this one did."""
        before, rows = self._current.answer, self.drafts.rows
        self.drafts.rows = [each._replace(answer=answer) if each.answer == before else each for each in rows]
        self.drafts.change(self._row, self._current)
        self.problem.say("")

    def _leave_out(self) -> None:
        self.table.finish_editing()
        rows, place = self.drafts.rows, self._row
        self.drafts.show_drafts(rows[:place] + rows[place + 1 :])
        self._go_to(min(place, len(rows) - 2))
        self._summarise()

    def _set_list(self, title: str, entries: tuple[str, ...]) -> None:
        self.drafts.change(self._row, self._current._replace(lists={**self._current.lists, title: entries}))

    def _show_current(self) -> None:
        for title, field in self.lists.items():
            field.show_entries(self._current.lists[title])
        self.notes.show_value(self._current.notes)
        self._show_card()
        if not self.source.hasFocus():
            self.source.scroll_to(self._current.lines[0])

    def _show_card(self) -> None:
        draft = self._current
        self.card.show_draft(draft, as_hero=draft.is_hero and not self._encounter)
        self.source.pick_out(draft.lines, self._reader.unknown(draft))
        show_if(self.question, draft.answer)
        for answer, tick in self.answers.items():
            tick.setChecked(answer == draft.answer)

    def _summarise(self) -> None:
        rows = self.drafts.rows
        schemes, doubts = sum(each.is_scheme for each in rows), len(self.drafts.open_cells())
        profiles = len(rows) - schemes
        found = listed(counted(*each) for each in ((profiles, "profile"), (schemes, "scheme")) if each[0])
        advice = (
            f"Type a number for {counted(doubts, 'score')} marked “?”."
            if doubts
            else "Any of it can be typed over."
        )
        is_read = any(text.startswith("?") for text in rows[0].cells.values()) or not doubts or len(rows) > 1
        idle = "Reading…" if self._task.is_busy else "Or type into the table and the lists."
        self.summary.setText(f"{found}. {advice} {self._reader.caveat}" if is_read else idle)

    def _ready(self, *, schemes: bool = False, partly: bool = False) -> list[Draft]:
        """As they stand on screen. The first score still to settle is refused, and gets the focus."""
        self.table.finish_editing()
        if self._pause.isActive():
            self._read()
        if self._task.is_busy:
            raise Refusal("The text is still being read. Try again in a moment.")
        if asked := [line for line, each in enumerate(self.drafts.rows) if each.answer == UNANSWERED]:
            self._go_to(asked[0])
            self.answers[self._reader.answers[0]].setFocus()
            raise Refusal(f"{self._reader.question} {' or '.join(self.answers).lower()}? Tick one first.")
        for line, place in self.drafts.open_cells():
            index = self.drafts.index(line, place)
            if self.drafts.rows[line].is_scheme == schemes and (index.data() or not partly):
                self.table.setCurrentIndex(index)
                self.table.setFocus()
                self._reader.settled(self.drafts.rows[line], partly=partly)
        ready = [each for each in self.drafts.rows if each.is_scheme == schemes]
        if not ready:
            raise Refusal(f"The text holds no {'scheme' if schemes else 'profile'}.")
        return ready

    def _let_edit(self, may: bool) -> None:
        parts = (self.table, self.source, self.card, self.question, self.notes, self.leave_out)
        for part in (*parts, *self.lists.values()):
            part.setEnabled(may)
