"""The journal: evenings of play, each with its recap, its notes and everything that happened."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from archersheet.campaign.journal import evenings, log
from archersheet.campaign.journal.evenings import Span
from archersheet.campaign.journal.recap import recap
from archersheet.campaign.journal.write_up import known
from archersheet.campaign.play.passing import with_clock
from archersheet.core.base.records import LONGEST_TEXT
from archersheet.core.base.slices import Work
from archersheet.core.model.spans import DAY
from archersheet.ui.base.page import Host, Page
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.fields import NotesField, NumberField, TextField
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.secret_tick import SecretTick
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import Label, show_if, title
from archersheet.ui.widgets.theme import px


def _found(entries: log.Log, text: str) -> Work[list[int]]:
    found: list[int] = []
    for number in reversed(range(len(entries))):
        found += [number * log.PAGE + place for place in log.matching(entries[number], text)]
        yield
    return found


def _reading(name: str) -> NotesField:
    field = NotesField(name, most=0)
    field.setReadOnly(True)
    return field


class LogPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.task = SlicedTask(self)
        self._entries: log.Log = ()  # those that the list's places count in
        self._recapped: tuple[object, ...] = ()
        self._last_start = -1
        self.search = TextField(
            "Search the journal", lambda _: self._show_evening(), hint="Search every evening"
        )
        self.evenings: LongList[Span] = LongList(
            "Evenings",
            [Column("", lambda span: span.title), Column("", lambda span: span.day, 80, True, True)],
            lambda span: span.evening.start,
            moved=self._show_evening,
        )
        self.join = Button("Join to the one before", self._join)
        evenings = holder(column(Button("Start a new evening", self._start), (self.evenings, 1), self.join))
        evenings.setMinimumWidth(px(200))
        evenings.setMaximumWidth(px(300))
        self._about = holder(column(row(*self._heading(), spacing=8), (row(*self._cards(), spacing=8), 1)))
        export = Button("Export…", lambda: workspace.command.emit("export_journal"))
        self.day = NumberField("Today is day", self._set_day, 1, most=99_999)
        today = Label(self.day.accessibleName(), "muted"), self.day
        right = column((self._about, 2), (self._events(), 3), spacing=8)
        self.setLayout(
            column(
                row(title("Journal"), (self.search, 1), *today, export, spacing=12),
                (row((evenings, 1), (right, 3), spacing=10), 1),
                spacing=8,
            )
        )

    def _heading(self) -> tuple[tuple[TextField, int], ...]:
        self.title = TextField("Title of the evening", partial(self._write, "title"))
        self.game_date = TextField(
            "Date in the game", partial(self._write, "game_date"), hint="Date in the game"
        )
        self.title.setFont(theme.font(17, serif=True))
        return (self.title, 2), (self.game_date, 1)

    def _cards(self) -> tuple[tuple[Card, int], ...]:
        recap, notes = Card("Recap"), Card("Notes")
        self.recap = _reading("Recap")
        self.recap.setPlaceholderText("Fights, finds and awards are summed up here as they happen.")
        self.notes = NotesField(
            "Notes on the evening", partial(self._write, "notes"), "Threads, names, plans"
        )
        self.notes_are_public = Tick("Players may read these", partial(self._write, "notes_are_public"))
        recap.add((self.recap, 1))
        notes.add_tools(self.notes_are_public)
        notes.add((self.notes, 1))
        return (recap, 1), (notes, 1)

    def _events(self) -> Card:
        card = Card("What happened")
        self.count = Label(role="muted", size=12)
        self.note = TextField(
            "A note for the journal", hint="Type a note, and press Enter", most=LONGEST_TEXT
        )
        self.note.is_draft = True
        self.note.returnPressed.connect(self._add_note)
        self.note_is_public = Tick("Players may read it")
        columns: list[Column[int]] = [
            Column(
                "", lambda place: self._at(place).time[5 if self.search.text() else 11 : 16], 88, muted=True
            ),
            Column("", lambda place: f"Day {day}" if (day := self._at(place).day) else "", 62, muted=True),
            Column("", lambda place: self._at(place).title),
            Column("", lambda place: "" if self._at(place).for_players else "GM only", 66, True, True),
        ]
        self.entries = LongList("Entries", columns, moved=self._show_entry, taken=self._open_evening)
        self.detail = _reading("The whole entry")
        self.detail.setPlaceholderText("Choose an entry to see its dice and working.")
        self.secret = SecretTick(self._set_secret)
        self.split = Button("Start an evening here", self._split, "small", size=12)
        card.add_tools(self.count)
        card.add(
            row((self.note, 1), self.note_is_public),
            (
                row(
                    (self.entries, 2),
                    (column((self.detail, 1), row(self.secret, STRETCH, self.split)), 1),
                    spacing=8,
                ),
                1,
            ),
        )
        return card

    def _at(self, place: int) -> log.LogEntry:
        return log.at(self._entries, place)

    def _write(self, field: str, value: object) -> None:
        if span := self.evenings.chosen:
            evening = replace(span.evening, **{field: value})
            merge = f"evening {evening.start} {field}"
            self.session.apply("Write in the journal", lambda c: evenings.with_evening(c, evening), merge)

    def _set_day(self, day: int) -> None:
        self.session.apply("Set the day", lambda c: with_clock(c, (day - 1) * DAY), "day")

    def _add_note(self) -> None:
        text, is_public = self.note.text(), self.note_is_public.isChecked()
        is_ready = text.strip() and not self.note.problem
        if is_ready and self.session.apply(
            "Add a note", lambda c: evenings.add_note(c, text, is_public=is_public)
        ):
            self.note.clear()
            self.note_is_public.setChecked(False)
            self.arrive("")

    def _set_secret(self, secret: bool) -> None:
        if (place := self.entries.chosen) is not None:
            label = "Make an entry secret" if secret else "Make an entry public"
            self.session.apply(label, lambda c: evenings.set_secret(c, place, secret=secret))
            self._show_entry()

    def _start(self) -> None:
        self.search.clear()
        if self.session.apply("Start an evening", lambda c: evenings.start_evening(c, log.length(c.log))):
            self.title.setFocus()

    def _split(self) -> None:
        if (place := self.entries.chosen) is not None:
            self.session.apply("Start an evening", lambda c: evenings.start_evening(c, place))

    def _join(self) -> None:
        if span := self.evenings.chosen:
            self.session.apply("Join two evenings", lambda c: evenings.join(c, span.evening.start))

    def _open_evening(self) -> None:
        """From a search, to the entry among its neighbours."""
        place, spans = self.entries.chosen, self.evenings.values
        if place is not None and self.search.text():
            self.search.clear()
            self.evenings.show_values(
                spans, next(each for each in spans if place in each.places).evening.start
            )
            self.entries.show_values(self.entries.values, place)

    def arrive(self, subject: str) -> None:
        self.evenings.show_values(self.evenings.values, self._last_start)
        self.entries.selectRow(0)

    def refresh(self) -> None:
        campaign = self.session.campaign
        self.day.show_value(campaign.day)
        self.entries.setColumnHidden(3, campaign.alone)
        for tick in (self.secret, self.note_is_public, self.notes_are_public):
            show_if(tick, not campaign.alone)
        spans = evenings.spans(campaign)[::-1]
        is_new, self._last_start = spans[0].evening.start != self._last_start, spans[0].evening.start
        self.evenings.show_values(spans, self._last_start if is_new else None)

    def _show_evening(self) -> None:
        span, campaign, text = self.evenings.chosen, self.session.campaign, self.search.text().strip()
        if span is None:
            return
        self.title.setPlaceholderText(f"Evening {span.number}")
        self.title.show_value(span.evening.title)
        self.game_date.show_value(span.evening.game_date)
        self.notes.show_value(span.evening.notes)
        self.notes_are_public.setChecked(span.evening.notes_are_public)
        self.join.setEnabled(span.number > 1)
        show_if(self._about, not text)
        shown = (campaign.log, campaign.encounters, campaign.alone, span.places, text)
        if shown != self._recapped:  # typing in the notes changes none of these
            self._recapped = shown
            self.recap.show_value("\n".join(f"• {line}" for line in recap(campaign, span)))
            self.task.cancel()
            if text:
                self.task.start(_found(campaign.log, text), partial(self._show_entries, campaign.log))
            else:
                self._show_entries(campaign.log, span.places[::-1])

    def _show_entries(self, entries: log.Log, places: Sequence[int]) -> None:
        is_search, self._entries = isinstance(places, list), entries
        places = known(replace(self.session.campaign, log=entries), places)
        stays = places == self.entries.values  # as when an entry is made secret
        self.entries.setColumnWidth(0, px(88 if is_search else 50))
        self.entries.empty = (
            "Nothing matches." if is_search else "Shots, tests and purchases are written here."
        )
        noun = ("match", "matches") if is_search else ("entry", "entries")
        self.count.setText(f"{len(places):,} {noun[len(places) != 1]}")
        self.entries.show_values(places, places[0] if places and not stays else None)

    def _show_entry(self) -> None:
        place = self.entries.chosen
        entry = log.LogEntry() if place is None else self._at(place)
        verb = "are told" if entry.for_players else "would be told, if it were not secret"
        told = f"\n\nThe players {verb}: {entry.if_public}" if entry.public not in ("", entry.title) else ""
        self.detail.show_value(entry.text + told * (not self.session.campaign.alone))
        self.secret.setChecked(not entry.for_players)
        self.secret.setEnabled(place is not None)
        self.split.setEnabled(bool(place))
