"""The Library: one search over every record, and one card to read, use, correct or check it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import to_builtins
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from archersheet.campaign import own_content
from archersheet.campaign.library import shelves
from archersheet.campaign.library.kinds import KINDS, kinds_of
from archersheet.campaign.library.shelves import Key, Listing
from archersheet.campaign.library.typed import lacks_numbers
from archersheet.core.base.wording import counted, listed
from archersheet.core.model.content import CHECKED
from archersheet.ui.base.page import Host, Page, Place, RecordPart
from archersheet.ui.cards.record import RecordCard
from archersheet.ui.forms.record_dialog import RecordDialog
from archersheet.ui.library.foes import FoePart
from archersheet.ui.library.random_tables import TablePart
from archersheet.ui.library.table_dialog import TableDialog
from archersheet.ui.widgets.buttons import Button, MenuButton, Tabs, menu_item
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, Card, column, dress_views, holder, row, scrolling
from archersheet.ui.widgets.lists import SearchField
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.text import ShortLabel, show_if, title
from archersheet.ui.widgets.theme import px

ALL, OWN, TO_CHECK = "All", "Your own", "Numbers to check"
# What a kind adds to its card. Each game has more, in its Looks.
_PARTS: dict[str, Callable[[Host], RecordPart]] = {"foes": FoePart, "random_tables": TablePart}


class LibraryPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self._kinds = kinds_of(self.session.game)
        self._own: set[Key] = set()
        self._users: dict[Key, list[str]] = {}
        self._parts: dict[str, RecordPart] = {}
        self._detail = ""  # of the record that a link led to
        finding, reading = self._make_list(), self._make_card()
        tools = (
            MenuButton("Packs", self._fill_packs),
            MenuButton("Paste", self._fill_paste),
            MenuButton("New", self._fill_new, "primary", name="New record"),
        )
        top = row(title("Library"), self.which, STRETCH, *tools, spacing=8)
        self.setLayout(column(top, (row((finding, 1), (reading, 1), spacing=10), 1)))

    def _make_list(self) -> Card:
        columns: list[Column[Listing]] = [
            Column("", lambda each: "?" * each.record.is_unchecked, 22, muted=True),
            Column("Name", lambda each: each.record.name, 170),
            Column("Kind", lambda each: KINDS[each.kind].one.capitalize(), 104, muted=True),
            Column("In brief", self._brief, muted=True),
        ]
        self.results = LongList("Records", columns, lambda each: each.key, taken=self._take, moved=self._show)
        hint = "A name, kit or trait, such as “archer”"
        self.search = SearchField(self.results, self._filter_anew, hint)
        self.search.returnPressed.connect(self._take)
        kinds = [("", "Every kind"), *((key, kind.title) for key, kind in self._kinds.items())]
        self.kind = Picker("Kind of record", lambda _: self._filter_anew(), kinds)
        self.which = Tabs((ALL, OWN, TO_CHECK), lambda _: self._filter_anew(), 12)
        self.count = ShortLabel(role="muted", size=12)
        self.rules = Button("", lambda: self.workspace.go(Place("rules", TO_CHECK)), "link", size=12)
        finding = Card(role="", margin=0)
        finding.add(row((self.search, 1), self.kind), (self.results, 1), row((self.count, 1), self.rules))
        return finding

    def _make_card(self) -> Card:
        self.card, self._deeds, self._more = RecordCard(14, is_marked=True), row(spacing=0), column()
        self.checked = Button("It matches my book", self._check, hint="Takes its mark away")
        self.edit = Button("Edit…", self._edit, name="Edit the record")
        self.remove = Button("", self._remove)
        copy = Button("Copy…", self._copy, name="Copy the record")
        columns: list[Column[tuple[str, Listing]]] = [
            Column("", lambda each: each[0], 60, muted=True),
            Column("", lambda each: each[1].record.name, 170),
            Column("", lambda each: each[1].brief(), muted=True),
        ]
        self.related = LongList("See also", columns, lambda each: (each[0], each[1].key), taken=self._follow)
        self._see_also = Card("See also")
        self._see_also.add((self.related, 1))
        self._see_also.setMinimumHeight(px(150))
        self._more.addWidget(self._see_also, 1)
        details = scrolling(holder(column(self.card, (self._more, 1))))
        details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._reading = Card(role="", margin=0)
        self._reading.add(row(self._deeds, self.edit, copy, STRETCH, self.remove, self.checked), (details, 1))
        return self._reading

    def _standing(self, listing: Listing) -> str:
        record = listing.record
        if listing.key not in self._own:
            return "switched off" if record.retired else ""
        if record.id in own_content.shipped(self.session.campaign, listing.kind):
            return CHECKED if record.basis == CHECKED else "corrected"
        return "removed, but still in use" if record.retired else "your own"

    def _brief(self, listing: Listing) -> str:
        if self.which.current == TO_CHECK:
            users = self._users.get(listing.key)
            return (f"Used by {listed(users)}. " if users else "") + listing.record.provenance
        return " · ".join(
            filter(None, (self._standing(listing).capitalize(), listing.brief(self.search.text())))
        )

    def refresh(self, chosen: Key | None = None) -> None:
        campaign, game, which = self.session.campaign, self.session.game, self.which.current
        self._own = {(kind, each.id) for kind, rows in campaign.content.kinds().items() for each in rows}
        found = shelves.everything(game)
        if which == TO_CHECK:
            self._users = shelves.users(campaign)
            found = [each for each in found if each.record.is_unchecked and not each.record.retired]
            found.sort(key=lambda each: (each.key not in self._users, each.kind == "foes"))
        else:
            own = [each for each in found if each.key in self._own]
            found = own if which == OWN else own + [each for each in found if each.key not in self._own]
        search = self.search.text().strip()
        found = shelves.matching(found, search) if search else found
        shown = [each for each in found if self.kind.value in ("", each.kind)]
        others = len(found) - len(shown) if search else 0
        self.count.setText(counted(len(shown), "record") + f", and {others} of other kinds" * bool(others))
        nothing = "Nothing is left to check." if which == TO_CHECK else "Nothing yet. Choose New, or Paste."
        self.results.empty = f"Nothing here matches “{search[:40]}”." if search else nothing
        unchecked = len(own_content.unchecked_rules(campaign)) if which == TO_CHECK else 0
        self.rules.relabel(f"{unchecked} more under House rules")
        show_if(self.rules, unchecked)
        self.results.show_values(shown, chosen)

    def _filter_anew(self) -> None:
        self.results.show_values([])  # so that the best match is chosen, and not the last one
        self.refresh()

    def _reveal(self, kind: str, record_id: str) -> None:
        self.refresh((kind, record_id))
        if not (self.results.chosen and self.results.chosen.key == (kind, record_id)):
            self.search.clear()
            self.kind.setCurrentIndex(list(self._kinds).index(kind) + 1)
            self.which.choose(ALL)
            self.refresh((kind, record_id))

    def arrive(self, subject: str) -> None:
        """The subject is a kind, a slash and a record's id. More after that is for the kind's own part."""
        kind, record_id, self._detail = [*subject.split("/", 2), "", ""][:3]
        if kind in self._kinds:
            self.search.clear()
            self._reveal(kind, record_id)
        self.search.setFocus()
        self.search.selectAll()

    def _part(self, kind: str) -> RecordPart | None:
        if kind not in self._parts and (make := {**_PARTS, **self.session.looks.records}.get(kind)):
            part = self._parts[kind] = make(self.workspace)
            self._more.addWidget(part, 1)
            dress_views(part)
            if part.deed:
                self._deeds.addWidget(part.deed)
        return self._parts.get(kind)

    def _show(self) -> None:
        listing, game = self.results.chosen, self.session.game
        show_if(self._reading, listing)
        if listing is None:
            return
        part, standing = self._part(listing.kind), self._standing(listing)
        facts = part.show_record(listing.record, self.search.text().strip() or self._detail) if part else ()
        self.card.show_record(game, listing.kind, listing.record, facts)
        for each in self._parts.values():
            show_if(each, each is part and each.is_shown)
            if each.deed:
                show_if(each.deed, each is part and not listing.record.retired)
        show_if(self._see_also, not (part and part.is_shown))
        self.related.show_values(shelves.related(shelves.everything(game), listing))
        undoings = {"corrected": "Undo my changes", CHECKED: "Mark it again", "your own": "Remove"}
        self.remove.relabel(undoings.get(standing, ""))
        show_if(self.remove, standing in undoings)
        show_if(self.checked, listing.record.is_unchecked and not lacks_numbers(listing.record))

    def _follow(self) -> None:
        if self.related.chosen:
            self._reveal(*self.related.chosen[1].key)

    def _take(self) -> None:
        """Enter uses a record, if it has a use and is not being checked."""
        part = self._parts.get(self.results.chosen.kind) if self.results.chosen else None
        if part and part.deed and part.deed.isVisible() and self.which.current != TO_CHECK:
            part.deed.click()
        else:
            self._edit()

    def _open(self, kind: str, data: dict[str, Any], following: Callable[[], object] | None = None) -> None:
        if kind == "random_tables":
            TableDialog(self, self.session, data, partial(self._reveal, kind))
        else:
            RecordDialog(self, self.session, kind, data, partial(self._reveal, kind), following)

    def _new(self, kind: str) -> None:
        self._open(kind, {}, partial(self._new, kind))

    def _edit(self) -> None:
        if (listing := self.results.chosen) and self.which.current == TO_CHECK:
            rest = self.results.values[self.results.currentIndex().row() + 1 :]
            following = partial(self._edit_next, rest[0].key) if rest else None
            RecordDialog(self, self.session, listing.kind, to_builtins(listing.record), following=following)
        elif listing:
            self._open(listing.kind, to_builtins(listing.record))

    def _edit_next(self, key: Key) -> None:
        self.refresh(key)
        self._edit()

    def _copy(self) -> None:
        if listing := self.results.chosen:
            data = {
                key: each
                for key, each in to_builtins(listing.record).items()
                if key not in ("id", "built_in")
            }
            self._open(listing.kind, {**data, "name": f"{listing.record.name} (copy)"})

    def _check(self) -> None:
        if each := self.results.chosen:
            self.session.apply(f"Check {each.record.name}", lambda c: own_content.checked(c, *each.key))

    def _remove(self) -> None:
        if each := self.results.chosen:
            self.session.apply(
                f"Remove {each.record.name}", lambda c: own_content.without_record(c, *each.key)
            )

    @property
    def _likeliest_kind(self) -> str:
        return self.kind.value or (self.results.chosen.kind if self.results.chosen else "")

    def _fill_new(self, menu: QMenu) -> None:
        for key, kind in self._kinds.items():
            menu_item(menu, f"{kind.one.capitalize()}…", partial(self._new, key))
            if key == self._likeliest_kind:
                menu.setActiveAction(menu.actions()[-1])

    def _fill_paste(self, menu: QMenu) -> None:
        menu_item(menu, "Rows of weapons, spells or goods…", self._paste_rows)
        menu_item(menu, "A random table…", partial(self._new, "random_tables"))
        menu_item(menu, "Foes or characters…", partial(self.workspace.command.emit, "paste_profiles"))

    def _paste_rows(self) -> None:
        from archersheet.ui.library.rows_dialog import RowsDialog

        RowsDialog(self, self.session, self.kind.value, self._reveal)

    def _fill_packs(self, menu: QMenu) -> None:
        for text, command in (("Import a pack…", "import_pack"), ("Export a pack…", "export_pack")):
            menu_item(menu, text, partial(self.workspace.command.emit, command))
