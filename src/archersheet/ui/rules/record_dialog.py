"""The form for one table record, checked as it is typed."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign import own_content
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import spoken
from archersheet.storage.envelope import plainly
from archersheet.ui.base.session import Session
from archersheet.ui.rules.editors import Editors
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.layout import STRETCH, column, holder, scrolling

_PHRASES = (
    (r"Expected `int( \| null)?`, got .*", "needs a whole number"),
    (r"Expected `int` >= (.*)", r"must be at least \1"),
    (r"Expected `int` <= (.*)", r"must be at most \1"),
    (r"Expected `(str|array)` of length >= 1", "cannot be empty"),
    (r"Expected `str` of length <= (.*)", r"is longer than \1 characters"),
    (r"Expected dice", "needs dice"),
)


def in_words(shape: type, error: msgspec.ValidationError) -> str:
    """msgspec's complaint, with the field named as the form names it."""
    message, _, path = plainly(str(error)).partition(" - at `$.")
    for pattern, words in _PHRASES:
        message = re.sub(pattern, words, message)
    if found := re.match(r"(\w+)(?:\[(\d+)\])?", path):
        field = next(each for each in own_content.fields_of(shape) if each.name == found[1])
        name = own_content.label_of(field)
        return f"{name}{f', row {int(found[2]) + 1}' if found[2] else ''}: {message}."
    return f"{message}."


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
        self._editor = Editors(session.game, self._check).record(self._shape, data)
        self.save = self.add_button("Save", self._save)
        self.present((scrolling(holder(column(self._editor.widget, STRETCH, margin=2))), 1))
        self._check()

    def _record(self) -> Any:
        try:
            record: Any = msgspec.convert(
                {**self._editor.read(), "basis": "own", "retired": False}, self._shape
            )
        except msgspec.ValidationError as error:
            raise Refusal(in_words(self._shape, error)) from error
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
