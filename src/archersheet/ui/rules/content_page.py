"""The own content page: every kind of table record, to add, copy, correct or remove."""

from functools import partial
from typing import Any

from msgspec import Struct, to_builtins

from archersheet.campaign import own_content
from archersheet.core.base.records import find
from archersheet.core.base.wording import spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.content import Entry
from archersheet.core.model.interview import Option
from archersheet.ui.base.page import Host, Page
from archersheet.ui.rules.record_dialog import RecordDialog
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.text import Label, ShortLabel, note, show_if, title
from archersheet.ui.widgets.theme import px


def _in_brief(game: Game[Any], value: Any, notes: dict[str, Any], between: str) -> str:
    names = notes.get("names") or {
        key: name for kind in notes.get("refers", ()) for key, name in game.catalogue.ids(kind).items()
    }

    def named(each: Any) -> str:
        if isinstance(each, Entry):
            return each.name
        if isinstance(each, Struct):
            (_, first), *rest = _facts(game, each, " or ") or [("", "")]
            return " ".join([first, *(f"({name.lower()} {text})" for name, text in rest)])
        return (
            "yes"
            if each is True
            else names.get(each) or (spoken(each) if str(each)[:1].islower() else str(each))
        )

    if isinstance(value, dict):
        return ", ".join(f"{named(key)} {named(each)}" for key, each in value.items())
    return between.join(map(named, value)) if isinstance(value, tuple) else named(value)


def _facts(game: Game[Any], record: Any, between: str = "; ") -> list[tuple[str, str]]:
    """The fields that have something to say. In a nested row, that is those not at their default."""
    facts = []
    shape: type = type(record)
    for field in own_content.fields_of(shape):
        value, notes = getattr(record, field.name), own_content.unwrapped(field.type)[1]
        if (
            value
            and field.name not in own_content.BOOKKEEPING
            and (isinstance(record, Entry) or value != field.default)
        ):
            facts.append((own_content.label_of(field), _in_brief(game, value, notes, between)))
    return facts


class ContentPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        kinds = [
            (kind, "Foes (the bestiary)" if kind == "foes" else spoken(kind))
            for kind in self.session.campaign.content.kinds()
        ]
        self.kind = Picker("Kind of record", lambda _: self.refresh(), kinds)
        self.results = OptionList("Records", self._edit, self._show_record)
        self.search = SearchField(self.results, self.refresh)
        self.new = Button("New…", lambda: self._open({}), "primary", name="New record")
        left = holder(column(row((self.kind, 1), self.new), self.search, (self.results, 1)))
        left.setFixedWidth(px(360))
        self.name, self.facts, self.doubts = (
            ShortLabel(size=20, serif=True),
            Label(wrap=True),
            Label(role="bad", size=12, wrap=True),
        )
        self.edit = Button("Edit…", self._edit, name="Edit the record")
        self.copy = Button("Copy…", self._copy, name="Copy the record")
        self.remove = Button("", self._remove)
        self._card = Card()
        self._card.add(
            row((self.name, 1), self.edit, self.copy, self.remove),
            self.doubts,
            (scrolling(holder(column(self.facts, STRETCH))), 1),
        )
        packs = [
            Button(text, partial(workspace.command.emit, command))
            for text, command in (("Import a pack…", "import_pack"), ("Export a pack…", "export_pack"))
        ]
        intro = note(
            "Add your own records, or correct ours. They are saved with this campaign, "
            "and a pack carries them, with the house rules, to another."
        )
        self.setLayout(
            column(
                row(title("Own content"), STRETCH, *packs),
                intro,
                (row(left, (holder(column(self._card)), 1), spacing=10), 1),
            )
        )

    @property
    def record(self) -> Any:
        return (
            self.session.game.catalogue.records(self.kind.value).get(self.results.chosen.id)
            if self.results.chosen
            else None
        )

    def _standing(self, record: Any) -> str:
        campaign, kind = self.session.campaign, self.kind.value
        own = find(getattr(campaign.content, kind), record.id)
        if own is None:
            return "switched off" if record.retired else ""
        return (
            "corrected"
            if record.id in own_content.shipped(campaign, kind)
            else "removed, but still in use"
            if own.retired
            else "your own"
        )

    def refresh(self, chosen: str | None = None) -> None:
        options = [
            Option(each.id, each.name, self._standing(each))
            for each in self.session.game.catalogue.records(self.kind.value).values()
        ]
        options.sort(
            key=lambda option: (option.detail not in ("your own", "corrected"), option.name.casefold())
        )
        self.results.show_options(self.search.matching(options), chosen)

    def arrive(self, subject: str) -> None:
        if subject:
            self.kind.setCurrentIndex(max(0, list(self.session.campaign.content.kinds()).index(subject)))
            self.refresh()

    def _show_record(self) -> None:
        record = self.record
        show_if(self._card, record)
        if record:
            standing = self._standing(record)
            self.name.setText(record.name)
            facts = "\n\n".join(f"{name}:  {text}" for name, text in _facts(self.session.game, record)[1:])
            self.facts.setText(facts or "It has a name, and nothing more.")
            self.doubts.say(f"Check against your book. {'. '.join(record.doubts)}." if record.doubts else "")
            self.remove.relabel("Back to ours" if standing == "corrected" else "Remove")
            show_if(self.remove, standing in ("corrected", "your own"))

    def _open(self, data: dict[str, Any]) -> None:
        def saved(record_id: str) -> None:
            self.search.clear()
            self.refresh(record_id)

        RecordDialog(self, self.session, self.kind.value, data, saved)

    def _edit(self) -> None:
        if self.record:
            self._open(to_builtins(self.record))

    def _copy(self) -> None:
        data = {key: value for key, value in to_builtins(self.record).items() if key != "id"}
        self._open({**data, "name": f"{data['name']} (copy)"})

    def _remove(self) -> None:
        self.session.apply(
            f"Remove {self.record.name}",
            lambda campaign: own_content.without_record(campaign, self.kind.value, self.record.id),
        )
