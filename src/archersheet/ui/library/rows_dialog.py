"""Pasting a table of records, with what will become of each line in view."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from archersheet.campaign import own_content
from archersheet.campaign.library import rows, words
from archersheet.campaign.library.kinds import kinds_of
from archersheet.core.base.wording import counted
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.fields import NotesField, Picker
from archersheet.ui.widgets.layout import STRETCH, column, holder, row, scrolling
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.text import Label, ShortLabel, note, show_if
from archersheet.ui.widgets.theme import px


class RowsDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, kind: str, added: Callable[[str, str], object]
    ) -> None:
        super().__init__(parent, "Paste rows", 980, 640)
        self._session, self._added = session, added
        self._table: rows.PastedTable | None = None
        kinds = {key: each.title for key, each in kinds_of(session.game).items() if each.in_rows}
        self.text = NotesField("Rows", hint="Paste a table here, with its header if it has one", most=0)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setPlainText(QApplication.clipboard().text())
        self.kind = Picker("These are", lambda _: self._read(), kinds.items(), kind)
        self._columns: list[tuple[QWidget, ShortLabel, Picker]] = []
        self._heads = row(spacing=4)
        heads = scrolling(holder(row(self._heads, STRETCH)))
        heads.setFixedHeight(px(66))
        columns: list[Column[rows.PastedRow]] = [
            Column("Line", lambda each: str(each.line), 44, muted=True),
            Column("Name", lambda each: each.name, 190),
            Column("Will be", self._fate, 84),
            Column("As read", self._as_read),
        ]
        self.preview = LongList(
            "What will be added", columns, lambda each: each.line, empty="Nothing is pasted yet."
        )
        self.summary = note()
        self.add = self.add_button("Add", self._add)
        self.text.textChanged.connect(self._read)
        self._read()
        self.present(
            row(Label("These are"), self.kind, STRETCH),
            (self.text, 2),
            heads,
            (self.preview, 3),
            self.summary,
            focus=self.text,
        )

    def _fate(self, each: rows.PastedRow) -> str:
        known = self._session.game.catalogue.records(self.kind.value)
        return "Left out" if each.record is None else "Corrected" if each.record.id in known else "Added"

    def _as_read(self, each: rows.PastedRow) -> str:
        said = words.phrases(self._session.game, each.record) if each.record else ()
        doubt = each.record.provenance if each.record and each.record.is_unchecked else ""
        return " ".join(filter(None, (each.remark, " · ".join(said), doubt and f"({doubt})")))

    def _read(self) -> None:
        self.attempt(self._find_columns)
        count = len(self._table.columns) if self._table else 0
        for place, (head, _, _) in enumerate(self._columns):
            show_if(head, place < count)
        self._follow()

    def _find_columns(self) -> None:
        game, kind, self._table = self._session.game, self.kind.value, None
        table = self._table = rows.read_table(game, kind, self.text.toPlainText())
        options = [
            ("", "Leave out"),
            *((key, each.title) for key, each in rows.columns_for(game, kind).items()),
        ]
        samples = table.header or max((cells for _, cells in table.lines), key=len, default=[])
        for place, (key, sample) in enumerate(zip(table.columns, samples, strict=True)):
            if place == len(self._columns):
                label, picker = (
                    ShortLabel(role="muted", size=12),
                    Picker(f"Column {place + 1}", lambda _: self._follow()),
                )
                self._columns.append((holder(column(label, picker, STRETCH, spacing=2)), label, picker))
                self._columns[-1][0].setFixedWidth(px(128))
                self._heads.addWidget(self._columns[-1][0])
            self._columns[place][1].setText(sample)
            self._columns[place][2].show_options(options, key)

    def _follow(self) -> None:
        self.preview.show_values([])
        if (table := self._table) and table.lines:
            chosen = [picker.value for _, _, picker in self._columns[: len(table.columns)]]
            campaign, kind = self._session.campaign, self.kind.value
            self.attempt(lambda: self.preview.show_values(rows.read_rows(campaign, kind, table, chosen)))
        read = self.preview.values
        good, partly = (
            sum(bool(each.record) for each in read),
            sum(bool(each.record and each.remark) for each in read),
        )
        self.add.relabel(
            f"Add {good}" + f", leave out {len(read) - good}" * (good < len(read)), "Add the rows"
        )
        self.add.setEnabled(bool(good))
        self.summary.say(
            f"Cells are not read in {counted(partly, 'row')}. Choose above what each column holds."
            * bool(partly)
        )

    def _add(self) -> None:
        kind, records = self.kind.value, tuple(each.record for each in self.preview.values if each.record)
        content = self._session.game.content_type.holding({kind: records})
        self._session.edit("Paste rows", lambda c: own_content.merge(c, content, {}, replacing=True).campaign)
        self._added(kind, records[0].id)
