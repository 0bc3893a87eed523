"""Paste profiles or open a CSV, settle the doubtful cells, and get foes, characters or a career."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableWidget, QTableWidgetItem

from archersheet.campaign import own_content
from archersheet.campaign.characters import add_character
from archersheet.campaign.document import Campaign
from archersheet.core.base.records import HIGHEST_SCORE, Refusal, new_id
from archersheet.core.base.wording import counted
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.content.tables import (
    ABBREVIATIONS,
    CHARACTERISTICS,
    Characteristic,
    Foe,
    WfrpContent,
)
from archersheet.storage import files
from archersheet.ui.base.page import Host, Place
from archersheet.ui.rules.record_dialog import RecordDialog
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import Dialog, open_file
from archersheet.ui.widgets.fields import NotesField, typed_number
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.text import note

_PAUSE_MS = 150
_MOST_CHARACTERS = 100


class PasteDialog(Dialog):
    def __init__(self, workspace: Host, text: str) -> None:
        super().__init__(workspace.window(), "Paste profiles", 940, 580)
        self._workspace, self._session = workspace, workspace.session
        self.found: list[pasted.Pasted] = []
        self.text = NotesField(
            "Pasted text", lambda _: self._pause.start(), "Paste WFRP profiles or an advance scheme here"
        )
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.table = QTableWidget(0, len(CHARACTERISTICS) + 2)
        self.table.setAccessibleName("What was read")
        self.table.setTabKeyNavigation(False)
        self.table.setHorizontalHeaderLabels(["Name", "Kind", *ABBREVIATIONS])
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setMinimumSectionSize(theme.px(42))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setResizeContentsPrecision(30)
        self.text.setTabStopDistance(theme.px(56))
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.summary = note()
        self.as_foes = self.add_button("Add as foes", self._add_foes)
        self.as_characters = self.add_button("Add as characters", self._add_characters)
        self.as_career = self.add_button("Make a career…", self._make_career, closes=False)
        open_csv = Button(
            "Open a CSV…",
            lambda: open_file(
                self, "Open a CSV of foes", "Tables and text (*.csv *.tsv *.txt);;All files (*)", self._open
            ),
        )
        self.present(
            row(
                (
                    note(
                        "From a wiki, forum, PDF or spreadsheet: headers over values, "
                        "or each label beside its value."
                    ),
                    1,
                ),
                open_csv,
            ),
            (self.text, 2),
            (self.table, 3),
            self.summary,
        )
        self._take(text[: files.LARGEST_TEXT + 1])

    def _open(self, path: Path) -> None:
        self._take(files.text_of(files.read(path, files.LARGEST_TEXT)))

    def _take(self, text: str) -> None:
        self.text.show_value(text)
        self._read()

    def _read(self) -> None:
        self.found, text = [], self.text.toPlainText()

        def parse() -> None:
            files.require_size(len(text), files.LARGEST_TEXT)
            self.found = pasted.read(text) if text.strip() else []

        self.attempt(parse)
        self.table.setRowCount(0)
        self.table.setRowCount(len(self.found))
        # With its signals on, the table would measure its columns again for every cell.
        self.table.model().blockSignals(True)
        for line, each in enumerate(self.found):
            cells = [QTableWidgetItem(each.name), QTableWidgetItem(each.kind)]
            cells[1].setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            for key, value in each.profile.items():
                cells.append(QTableWidgetItem(f"? {each.doubts[key]}" if value is None else str(value)))
                cells[-1].setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if value is None:
                    cells[-1].setBackground(QColor(theme.colours.warning))
            for place, cell in enumerate(cells):
                self.table.setItem(line, place, cell)
        self.table.model().blockSignals(False)
        self.table.reset()
        profiles, doubts = (
            sum(each.kind == "profile" for each in self.found),
            sum(len(each.doubts) for each in self.found),
        )
        summary = f"{counted(profiles, 'profile')} and {counted(len(self.found) - profiles, 'scheme')}."
        summary += (
            f" Type a number in each of the {counted(doubts, 'cell')} marked “?”."
            if doubts
            else " Any cell can be typed over."
        )
        self.summary.setText(
            " ".join([summary, *(each.note for each in self.found[:3] if each.note)]) if self.found else ""
        )
        self.as_foes.setEnabled(bool(profiles))
        self.as_characters.setEnabled(bool(profiles))
        self.as_career.setEnabled(profiles < len(self.found))

    def _cell(self, line: int, place: int) -> str:
        item = self.table.item(line, place)
        return item.text().strip() if item else ""

    def _settled(self, kind: str) -> Iterator[tuple[str, dict[Characteristic, int], str]]:
        if self._pause.isActive():
            self._pause.stop()
            self._read()
        for line, each in ((line, each) for line, each in enumerate(self.found) if each.kind == kind):
            name, profile = self._cell(line, 0) or f"Unnamed {line + 1}", {}
            for place, (key, names) in enumerate(CHARACTERISTICS.items(), 2):
                value = typed_number(self._cell(line, place))
                if value is None or value != int(value) or not 0 <= value <= HIGHEST_SCORE:
                    self.table.setCurrentCell(line, place)
                    self.table.setFocus()
                    raise Refusal(f"{name}: {names[0]} still needs a number from 0 to {HIGHEST_SCORE}.")
                profile[key] = int(value)
            yield name, profile, each.note

    def _add_foes(self) -> None:
        settled = list(self._settled("profile"))

        def edit(campaign: Campaign) -> Campaign:
            ids = own_content.free_ids(campaign, [name for name, _, _ in settled])
            foes = (
                Foe(id=key, name=name, profile=profile, notes=text, kit=("hand-weapon",))
                for key, (name, profile, text) in zip(ids, settled, strict=True)
            )
            return own_content.merge(campaign, WfrpContent(foes=tuple(foes)), {}, replacing=False).campaign

        self._session.edit("Add foes", edit)
        self._session.notice.emit(
            f"{counted(len(settled), 'foe')} added to the bestiary, with a hand weapon. "
            "Kit is under Own content."
        )

    def _add_characters(self) -> None:
        made = [
            WfrpCharacter(id=new_id(), name=name, starter=profile, notes=text)
            for name, profile, text in self._settled("profile")
        ]
        if not 0 < len(made) <= _MOST_CHARACTERS:
            raise Refusal(f"Add 1 to {_MOST_CHARACTERS} characters at a time. More can be added as foes.")
        self._session.edit(
            "Add characters",
            lambda campaign: reduce(lambda c, each: add_character(c, each, "is pasted in"), made, campaign),
        )
        self._workspace.go(Place("sheet", made[0].id))

    def _make_career(self) -> None:
        """From the scheme that is selected, or else the first."""
        schemes = list(self._settled("scheme"))
        selected = sum(each.kind == "scheme" for each in self.found[: max(0, self.table.currentRow())])
        for name, scheme, _ in (schemes[selected:] or schemes)[:1]:
            data = {"name": name, "scheme": {key: points for key, points in scheme.items() if points}}
            RecordDialog(
                self,
                self._session,
                "careers",
                data,
                lambda _: self.accept() if len(self.found) == 1 else None,
            )
