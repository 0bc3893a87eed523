"""The own content page: every kind of table record, to add, copy, correct or remove."""

from collections.abc import Container
from functools import partial
from typing import Any

from msgspec import Struct, to_builtins
from PySide6.QtCore import Qt

from archersheet.campaign import own_content
from archersheet.core.base.wording import sort_key, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry
from archersheet.core.model.effect_words import gist_of, in_words
from archersheet.core.model.effects import Effect, Feature
from archersheet.core.model.interview import Option
from archersheet.ui.base.page import Host, Page
from archersheet.ui.rules.record_dialog import RecordDialog
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, Card, Row, Rows, column, holder, row, scrolling
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.text import Label, ShortLabel, note, set_role, show_if, title
from archersheet.ui.widgets.theme import px


def _in_brief(game: Game[Character], value: Any, notes: dict[str, Any], between: str) -> str:
    names = notes.get("names") or {
        key: name for kind in notes.get("refers", ()) for key, name in game.catalogue.ids(kind).items()
    }

    def named(each: Any) -> str:
        if isinstance(each, Entry):
            return each.name
        if isinstance(each, Effect):
            return in_words(each, game.rules, game.name_of)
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
    if not isinstance(value, tuple):
        return named(value)
    return ("\n" if isinstance(value[0], Effect) else between).join(map(named, value))


def _facts(game: Game[Character], record: Struct, between: str = "; ") -> list[tuple[str, str]]:
    """The fields that have something to say. In a nested row, that is those not at their default."""
    facts = []
    shape: type = type(record)
    for field in own_content.fields_of(shape):
        value, notes = getattr(record, field.name), own_content.unwrapped(field.type)[1]
        if (
            value
            and field.name not in own_content.BOOKKEEPING
            and (value != field.default or (isinstance(record, Entry) and value != 1))
        ):
            facts.append((own_content.label_of(field), _in_brief(game, value, notes, between)))
    return facts


_HELD = ("skills", "edges", "abilities", "creature_traits")  # the kinds that do nothing without effects
_KIND_NAMES = {"foes": "Foes (the bestiary)", "tests": "Standard tests", "edges": "Edges and flaws"}


class _Fact(Row[tuple[str, str]]):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.text = Label(role="muted", size=12, wrap=True), Label(wrap=True)
        self.name.setFixedWidth(px(150))
        for label in (self.name, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(row(self.name, (self.text, 1), spacing=10))

    def fill(self) -> None:
        self.name.setText(self.value[0])
        self.text.setText(self.value[1])


class ContentPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self._kinds = sorted(
            self.session.campaign.content.kinds(), key=lambda kind: sort_key(_KIND_NAMES.get(kind) or kind)
        )
        kinds = [(kind, _KIND_NAMES.get(kind) or spoken(kind)) for kind in self._kinds]
        self.kind = Picker("Kind of record", lambda _: self.refresh(), kinds, "skills")
        self.results = OptionList("Records", self._edit, self._show_record)
        self.search = SearchField(self.results, self.refresh)
        self.new = Button("New…", lambda: self._open({}), "primary", name="New record")
        left = holder(column(row((self.kind, 1), self.new), self.search, (self.results, 1)))
        self.name, self.gist = ShortLabel(size=22, serif=True), Label(size=15, wrap=True)
        self.source = Label(size=12, wrap=True)
        self.facts: Rows[tuple[str, str]] = Rows(_Fact, spacing=8)
        self.edit = Button("Edit…", self._edit, name="Edit the record")
        self.copy = Button("Copy…", self._copy, name="Copy the record")
        self.remove = Button("", self._remove)
        self._card = Card()
        self._card.add(
            row((self.name, 1), self.edit, self.copy, self.remove),
            self.gist,
            self.source,
            (scrolling(holder(column(self.facts, STRETCH, margin=4))), 1),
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
                (row((left, 1), (holder(column(self._card)), 1), spacing=10), 1),
            )
        )

    @property
    def record(self) -> Entry | None:
        return (
            self.session.game.catalogue.records(self.kind.value).get(self.results.chosen.id)
            if self.results.chosen
            else None
        )

    def _standing(self, record: Entry, own: Container[str]) -> str:
        if record.id not in own:
            return "switched off" if record.retired else ""
        if record.id in own_content.shipped(self.session.campaign, self.kind.value):
            return "corrected"
        return "removed, but still in use" if record.retired else "your own"

    @property
    def _own_ids(self) -> set[str]:
        return {each.id for each in getattr(self.session.campaign.content, self.kind.value)}

    def refresh(self, chosen: str | None = None) -> None:
        own = self._own_ids
        records = self.session.game.catalogue.records(self.kind.value).values()
        options = [
            Option(
                each.id,
                each.name,
                "  ·  ".join(filter(None, (self._standing(each, own), getattr(each, "gist", "")))),
            )
            for each in sorted(records, key=lambda each: (each.id not in own, sort_key(each.name)))
        ]
        self.results.show_options(self.search.matching(options), chosen)

    def arrive(self, subject: str) -> None:
        """The subject is a kind, and may go on with a slash and a record's id."""
        kind, _, record_id = subject.partition("/")
        if kind in self._kinds:
            self.kind.setCurrentIndex(self._kinds.index(kind))
            self.search.clear()
            self.refresh(record_id or None)

    def _show_record(self) -> None:
        record = self.record
        show_if(self._card, record)
        if record:
            standing = self._standing(record, self._own_ids)
            self.name.setText(record.name)
            facts = _facts(self.session.game, record)[1:]
            gist = record.gist if isinstance(record, Feature) else ""
            is_held = self.kind.value in _HELD
            self.gist.say(gist_of(record) if isinstance(record, Feature) and is_held else gist)
            self.facts.show_values(facts[bool(gist) :])
            self.source.say(record.provenance + " Check it against your book." * bool(record.doubts))
            set_role(self.source, "bad" if record.doubts else "muted")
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
        if record := self.record:
            data = {key: value for key, value in to_builtins(record).items() if key not in ("id", "built_in")}
            self._open({**data, "name": f"{record.name} (copy)"})

    def _remove(self) -> None:
        if record := self.record:
            self.session.apply(
                f"Remove {record.name}",
                lambda campaign: own_content.without_record(campaign, self.kind.value, record.id),
            )
