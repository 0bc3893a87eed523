"""Paste an NPC or a page of notes, correct what was understood, and get foes, characters or a career."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QApplication, QLayout

from archersheet.campaign import pasting
from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import counted, listed
from archersheet.core.model.content import Entry
from archersheet.core.pasting.reader import UNANSWERED, Draft, Reading
from archersheet.storage import files
from archersheet.ui.base.page import Host, Place
from archersheet.ui.encounter.joining import Entrance
from archersheet.ui.forms.record_dialog import RecordDialog
from archersheet.ui.paste.card import DraftCard
from archersheet.ui.paste.preview import Drafts, DraftTable, EntryList
from archersheet.ui.paste.source import Source, best_of, tidy
from archersheet.ui.paste.thread_task import ThreadTask
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.dialogs import Dialog, ask, open_file
from archersheet.ui.widgets.fields import NotesField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.text import Label, explain, heading, note, show_if

_PAUSE_MS = 150
_LONG_TEXT = 30_000  # characters: some 70 NPCs
_LOOK_AHEAD = 40  # rows
_NAMED = 4  # problems or names, after which the rest are counted
_KINDS = "Text, tables and pages (*.txt *.md *.csv *.tsv *.html *.htm);;All files (*)"


class PasteDialog(Dialog):
    """With no text of its own, it takes the clipboard's."""

    def __init__(self, workspace: Host, text: str | None) -> None:
        super().__init__(workspace.window(), "Paste or type characters and foes", 1340, 860)
        reader = workspace.session.game.reader
        self._workspace, self._session, self._reader = workspace, workspace.session, reader
        self._problems: list[str] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._report(self._read))
        self._task = ThreadTask(self)
        self.finished.connect(self._task.cancel)
        self.card = DraftCard(workspace.session.game, self._take_offers)
        self.answers = {each: Tick(each, partial(self._answer, each)) for each in reader.answers}
        self.question = holder(row(Label(reader.question, bold=True), *self.answers.values(), STRETCH))
        self.source = Source(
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
        self._make_buttons()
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
            *self._entrance_row(),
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

    def _make_buttons(self) -> None:
        place, campaign = self._workspace.place, self._session.campaign
        self._encounter = find(campaign.encounters, place.subject) if place.kind == "encounter" else None
        self._in_view = find(campaign.people, place.subject) if place.kind == "sheet" else None
        self.as_foes = self.add_button(
            "Add to this encounter" if self._encounter else "Add as foes", self._add_foes, closes=False
        )
        self.as_npcs = self.add_button("Add as NPCs", partial(self._add_characters, npcs=True), closes=False)
        explain(
            self.as_npcs, "Each has a sheet, and keeps wounds, gear and notes from one encounter to the next."
        )
        self.as_characters = self.add_button("Add as characters", self._add_characters, closes=False)
        name = self._in_view.title[:30] if self._in_view else ""
        self.onto = self.add_button(f"Put onto {name}", self._put_onto, risky=True)
        self.as_career = self.add_button("Make a career…", self._make_career, closes=False)

    def _entrance_row(self) -> list[QLayout]:
        """In a running fight they join hidden, since the players' window would show a name at once."""
        self.entrance = self._encounter and Entrance(self._session, self._encounter.id)
        if not (self._encounter and self.entrance):
            return []
        way = self.entrance
        way.hidden.setChecked(bool(self._encounter.round))
        fields = way.side, way.arrives, way.alias
        named = (piece for each in fields for piece in (Label(each.accessibleName()), each))
        return [row(*named, way.hidden, way.surprised, STRETCH, spacing=10)]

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
        more = f"\nAnd {len(reading.problems) - _NAMED} more." if len(reading.problems) > _NAMED else ""
        self.unread.say("\n".join(f"Not read: {each}" for each in reading.problems[:_NAMED]) + more)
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
        for button, wanted in (
            (self.as_foes, profiles),
            (self.as_npcs, profiles),
            (self.as_characters, profiles),
            (self.onto, self._in_view and profiles == len(rows) == 1),
            (self.as_career, schemes),
            (self.leave_out, len(rows) > 1),
        ):
            show_if(button, wanted)
        are_heroes = all(each.is_hero for each in rows) and not self._encounter
        self.make_default(
            self.as_career if not profiles else self.as_characters if are_heroes else self.as_foes
        )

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

    def _tell(self, news: str) -> None:
        unread = f" {counted(len(self._problems), 'block')} could not be read." if self._problems else ""
        self._session.notice.emit(news + unread)

    def _add_foes(self) -> None:
        drafts = self._ready()
        make = partial(pasting.foes_of, self._session.campaign, self._reader, drafts)

        def add(foes: Callable[[], list[Entry]]) -> None:
            self._let_edit(True)
            self.attempt(lambda: self._add_made(drafts, foes()))

        if len(drafts) > pasting.MOST_AT_ONCE:
            self._let_edit(False)  # a change made meanwhile would be lost
            self._task.start(make, add)
        else:
            add(make)

    def _let_edit(self, may: bool) -> None:
        parts = (self.table, self.source, self.card, self.question, self.notes, self.leave_out)
        for part in (*parts, *self.lists.values()):
            part.setEnabled(may)

    def _add_made(self, drafts: list[Draft], foes: list[Entry]) -> None:
        session, encounter = self._session, self._encounter
        like = self.entrance.like if self.entrance else None

        def add(clash: pasting.Clash) -> None:
            def edit(campaign: Campaign) -> Campaign:
                campaign = pasting.add_foes(campaign, foes, clash)
                return (
                    pasting.add_to_encounter(
                        campaign, encounter.id, self._reader, drafts, like, session.dice()
                    )
                    if encounter and like
                    else campaign
                )

            before = set(map(id, session.campaign.content.kinds()["foes"]))
            session.edit("Add pasted foes", edit)
            new = sum(id(each) not in before for each in session.campaign.content.kinds()["foes"])
            skipped = f" It already had {len(foes) - new}." if new < len(foes) else ""
            how = ", hidden" if like and like.hidden else ""
            joined = f"{counted(len(foes), 'foe')} added to {encounter.title}{how}. " if encounter else ""
            self._tell(f"{joined}{counted(new, 'foe')} written to the Library.{skipped}")
            self.accept()

        # The encounter gets them as pasted in any case, so there the bestiary's own are simply kept.
        if names := not encounter and pasting.clashing(session.campaign, foes):
            self._ask_about(names, "The Library already has {}, with other numbers or gear.", "Replace", add)
        else:
            add("skip")

    def _ask_about(
        self, names: list[str], text: str, replacing: str, add: Callable[[pasting.Clash], None]
    ) -> None:
        shown = listed([*names[:_NAMED], *([f"{len(names) - _NAMED} more"] if names[_NAMED:] else [])])
        clashes: dict[str, pasting.Clash] = {"Skip those": "skip", replacing: "replace", "Keep both": "both"}
        answers = [(verb, partial(add, each)) for verb, each in clashes.items()]
        ask(self, "Names that are taken", text.format(shown), answers)

    def _add_characters(self, *, npcs: bool = False) -> None:
        """NPCs also join the encounter in view."""
        session, drafts, encounter = self._session, self._ready(), self._encounter if npcs else None
        before = session.campaign.npcs if npcs else session.campaign.characters
        twins, noun = pasting.namesakes(before, drafts), "NPC" if npcs else "character"

        def added(campaign: Campaign) -> list[str]:
            return [each.id for each in (campaign.npcs if npcs else campaign.characters)[len(before) :]]

        def add(clash: pasting.Clash) -> None:
            old = [each.id for each in twins.values() if clash != "both"]

            def edit(campaign: Campaign) -> Campaign:
                campaign = pasting.add_characters(campaign, self._reader, drafts, clash, npcs=npcs)
                if not (encounter and self.entrance):
                    return campaign
                ids, like = added(campaign) + old, self.entrance.like
                return pasting.add_npcs_to_encounter(campaign, encounter.id, ids, like, session.dice())

            session.edit(f"Add {noun}s", edit)
            new = added(session.campaign)
            if not encounter:
                self._workspace.go(Place("sheet", [*new, *old][0]))
            updated = f" {len(twins)} updated." if clash == "replace" else ""
            self._tell(f"{counted(len(new), noun)} added.{updated}")
            self.accept()

        if twins:
            self._ask_about(list(twins), "The campaign already has {}.", "Paste onto them", add)
        else:
            add("skip")

    def _put_onto(self) -> None:
        drafts, character = self._ready(partly=True), self._in_view
        if len(drafts) > 1 or character is None:
            raise Refusal("Only one profile can be put onto a character.")
        self._session.edit(
            f"Paste onto {character.title}",
            lambda c: pasting.put_onto(c, self._reader, drafts[0], character.id),
        )

    def _make_career(self) -> None:
        """From the scheme that is selected, or else the first."""
        schemes = self._ready(schemes=True)
        data = self._reader.career(self._current if self._current.is_scheme else schemes[0])
        is_all = len(self.drafts.rows) == 1
        RecordDialog(self, self._session, "careers", data, lambda _: self.accept() if is_all else None)
