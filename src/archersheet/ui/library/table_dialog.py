"""Pasting or editing random tables, with their rows and faults in view."""

from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import Any

from msgspec import convert
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from archersheet.campaign.own_content import merge
from archersheet.campaign.play.prompts import Tables
from archersheet.core.base.wording import unused
from archersheet.core.model.random_tables import RandomTable
from archersheet.core.pasting.random_tables import read_tables
from archersheet.storage import files
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.dialogs import Dialog, open_file
from archersheet.ui.widgets.fields import NotesField
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.text import Label

type _Saved = Callable[[str], object]
_COLUMNS: list[Column[Any]] = [Column("Roll", itemgetter(0), 70), Column("Result", itemgetter(1))]


class TableDialog(Dialog):
    """`data` is a table to edit, or with no id one to copy. With none, the clipboard is read."""

    def __init__(self, parent: QWidget, session: Session, data: dict[str, Any], saved: _Saved) -> None:
        super().__init__(parent, "Edit the table" if "id" in data else "New table", 980, 600)
        self._session, self._saved, self._key, self._unnamed = session, saved, data.get("id"), "Table"
        old = convert({"id": "copy", **data}, RandomTable) if data else None
        self.text = NotesField("Table", hint="Paste a table here. To name it, start with: # Its name", most=0)
        self.preview = LongList[tuple[str, str]]("As read", _COLUMNS, empty="Its rows appear here.")
        self.faults = Label(wrap=True, bold=True)
        self.add_button("Save", self._save)
        self.add_button("Open a file…", lambda: open_file(self, "Open a table", "", self._open), closes=False)
        self.text.textChanged.connect(lambda: self.attempt(self._read))
        self.text.setPlainText(old.as_text() if old else QApplication.clipboard().text())
        self.present((row((self.text, 1), (self.preview, 1)), 1), self.faults)

    def _open(self, path: Path) -> None:
        self._unnamed = path.stem
        self.text.setPlainText(files.text_of(files.read(path, files.LARGEST_TEXT)))

    def _read(self) -> list[RandomTable]:
        self.preview.show_values([])
        self.faults.say("")
        files.require_size(len(text := self.text.toPlainText()), files.LARGEST_TEXT)
        every = self._session.game.catalogue.book.random_tables.values()
        known, tables = {each.name: each for each in every if each.id != self._key}, list[RandomTable]()
        shown, said = [], []
        for each in read_tables(text, self._unnamed):
            name, key = unused(each.name, known), each.id if tables else self._key or each.id
            tables.append(known.setdefault(name, replace(each, name=name, id=key)))
            shown += [(each.dice, f"— {name} —"), *((it.span, it.text) for it in each.rows)]
            said += [f"{name} · The name “{each.name}” is taken."] * (name != each.name)
        self.preview.show_values(shown)
        calls = Tables(known.values())
        for each in tables:
            unknown = [f"No table is called “{name}” yet." for name in calls.check(each)]
            said += [f"{each.name} · {fault}" for fault in (*each.faults(), *unknown)]
        self.faults.say("\n".join(said[:6] + [f"And {len(said) - 6} more."] * (len(said) > 6)))
        return tables

    def _save(self) -> None:
        content = self._session.game.content_type.holding({"random_tables": (tables := tuple(self._read()))})
        self._session.edit("Save a table", lambda it: merge(it, content, {}, replacing=True).campaign)
        self._saved(tables[0].id)
