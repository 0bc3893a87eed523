"""The form for one table record, checked as it is typed."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign import own_content
from archersheet.core.base.wording import spoken
from archersheet.core.model.content import Entry
from archersheet.ui.base.session import Session
from archersheet.ui.rules.editors import Editors
from archersheet.ui.rules.reading import as_record
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.layout import STRETCH, column, holder, scrolling
from archersheet.ui.widgets.text import note


class RecordDialog(Dialog):
    """Data without an id makes a new record."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        kind: str,
        data: Mapping[str, Any],
        saved: Callable[[str], object] = lambda _: None,
    ) -> None:
        super().__init__(parent, spoken(kind), 900, 680)
        self._session, self._kind, self._saved = session, kind, saved
        self._is_new = "id" not in data
        self._shape = own_content.record_type(session.campaign.content, kind)
        self._editor = Editors(session.game, self._shape, self._check).record(self._shape, data)
        self.save = self.add_button("Save", self._save)
        before = session.game.catalogue.records(kind).get(data.get("id", ""))
        source = [note(before.provenance)] if before and before.provenance else []
        self.present(*source, (scrolling(holder(column(self._editor.widget, STRETCH, margin=2))), 1))
        self._check()

    def _record(self) -> Entry:
        record: Entry = as_record({**self._editor.read(), "basis": "own", "retired": False}, self._shape)
        if self._is_new:
            return replace(record, id=own_content.free_ids(self._session.campaign, [record.name])[0])
        return record

    def _check(self) -> None:
        self.attempt(lambda: own_content.with_record(self._session.campaign, self._kind, self._record()))
        self.save.setEnabled(not self.problem.text())

    def _save(self) -> None:
        record = self._record()
        self._session.edit(f"Save {record.name}", lambda c: own_content.with_record(c, self._kind, record))
        self._saved(record.id)
