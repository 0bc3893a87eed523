"""The form for one record, beside the card that it makes."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign import own_content
from archersheet.campaign.library.fields import record_type
from archersheet.campaign.library.kinds import KINDS
from archersheet.campaign.library.typed import as_record, corrected
from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal
from archersheet.core.model.content import Entry
from archersheet.ui.base.session import Session
from archersheet.ui.cards.record import RecordCard
from archersheet.ui.forms.editors import Editors, complete
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.layout import STRETCH, column, controls, holder, row, scrolling
from archersheet.ui.widgets.text import note


class RecordDialog(Dialog):
    """Data without an id makes a new record. With `following`, Enter saves it and goes on to the next."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        kind: str,
        data: Mapping[str, Any],
        saved: Callable[[str], object] = lambda _: None,
        following: Callable[[], object] | None = None,
    ) -> None:
        self._is_new = "id" not in data
        super().__init__(parent, f"{'New' if self._is_new else 'Edit the'} {KINDS[kind].one}", 1000, 680)
        self._session, self._kind, self._saved, self._following = session, kind, saved, following
        self._shape = record_type(session.game, kind)
        self._editor = Editors(session.game, self._shape, self._check).record(self._shape, data)
        self._blank = {} if data else self._editor.read()
        self.card, self.remark = RecordCard(is_marked=True), note()
        self._known = Names({key: each.name for key, each in session.game.catalogue.records(kind).items()})
        if following:
            self.add_button("Save and next", lambda: self._save(following), closes=False)
        self.add_button("Save", self._save, closes=False)
        fields = scrolling(holder(column(self._editor.widget, STRETCH, margin=2)))
        self._name = self._editor.widget.findChildren(TextField)[0]
        self._check()
        self.present(
            (row((fields, 3), (self.card.scrolled(), 2), spacing=12), 1),
            self.remark,
            leave="Close" if following else "Cancel",
        )
        if self._blank:
            complete(self._name, session.game.catalogue.book.known_names.get(kind, ()))
        elif data.keys() == {"name"} and data["name"]:
            controls(fields)[1].setFocus()

    def _record(self) -> Entry:
        data = {**self._editor.read(), "basis": "own", "retired": False}
        record: Entry = as_record(self._session.game, data, self._shape)
        if self._is_new:
            return replace(record, id=own_content.free_ids(self._session.campaign, [record.name])[0])
        return corrected(record, self._session.game.catalogue.records(self._kind).get(record.id))

    def _check(self) -> None:
        is_taken = self._is_new and self._known.find(self._name.text())
        choice = "Tab opens it, to correct it." if is_taken and self._namesake else "Saving makes a second."
        self.remark.say(f"The Library has one of that name. {choice}" if is_taken else "")
        if self._name.text():
            self.attempt(self._show_card)
        else:
            self.problem.say("")
            self.card.show_nothing("Its card appears here as you type.")

    def _show_card(self) -> None:
        game, record = self._session.game, self._record()
        before = game.catalogue.records(self._kind).get(record.id)
        self.card.show_record(game, self._kind, replace(record, basis=before.basis) if before else record)

    @property
    def _namesake(self) -> str:
        """The record whose name has been typed, while nothing else has."""
        return self._known.find(self._name.text()) if self._is_blank(("name", "id")) else ""

    def _correct(self, key: str) -> None:
        self.reject()
        parent, data = (
            self.parentWidget() or self,
            to_builtins(self._session.game.catalogue.records(self._kind)[key]),
        )
        RecordDialog(parent, self._session, self._kind, data, self._saved, self._following).focusNextChild()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not (self._name.hasFocus() and self._namesake):
            return super().focusNextPrevChild(forward)
        self._correct(self._namesake)
        return True

    def _is_blank(self, apart_from: tuple[str, ...] = ()) -> bool:
        with suppress(Refusal):
            typed = self._editor.read().items()
            return bool(self._blank) and all(
                self._blank[key] == each for key, each in typed if key not in apart_from
            )
        return False

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        if self._is_blank():  # the Enter after the last record
            self.reject()
            return
        if self._namesake:
            self._correct(self._namesake)
            return
        record = self._record()
        self._session.edit(f"Save {record.name}", lambda c: own_content.with_record(c, self._kind, record))
        self.accept()
        self._saved(record.id)
        then()
