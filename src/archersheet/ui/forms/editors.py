"""An editor for any table record, made from the record's own type so that the two cannot drift."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import inspect
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QGridLayout, QWidget

from archersheet.campaign.library.fields import Field, fields_of, shown_fields
from archersheet.campaign.library.typed import DAMAGE, as_text, names_for, value_of
from archersheet.core.base.records import LONGEST_TEXT
from archersheet.core.base.wording import slug, sort_key, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Effect
from archersheet.core.model.magic import Spell
from archersheet.ui.forms.effects_form import KINDS, OF_A_HOLDER, OF_A_SPELL, Editor, EffectList
from archersheet.ui.widgets.buttons import Button, Tick, remove_button
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NotesField, Picker, TextField
from archersheet.ui.widgets.layout import STRETCH, Card, column, discard, holder, row
from archersheet.ui.widgets.text import Label, explain
from archersheet.ui.widgets.theme import px


class _LastWord(QCompleter):
    """Completes the name after the last comma."""

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip() or "\0"]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        field = self.widget()
        before = field.text().rpartition(",")[0] if isinstance(field, TextField) else ""
        return f"{before}, {index.data()}" if before else str(index.data())


def complete(field: TextField, names: Iterable[str]) -> None:
    completer = _LastWord(QStringListModel(sorted(names, key=sort_key), field), field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    field.setCompleter(completer)


_TICKS_IN_A_ROW = 3
_SCORES_IN_A_ROW = 7
_LONG_TEXT = 1000
_UNSET = "–"
type Reader = Callable[[], Any]


class Editors:
    def __init__(self, game: Game[Character], shape: type, changed: Callable[[], object]) -> None:
        self._game, self._shape, self._changed = game, shape, changed

    def _fields(
        self, shape: type, data: Mapping[str, Any], widgets: list[QWidget], *, in_a_row: bool
    ) -> Reader:
        """Adds its widgets to `widgets`. The fields of a record inside it stand among its own."""
        readers: dict[str, Reader] = {}
        fields = list(shown_fields(self._game, shape))
        dice = (each.get("dice") for each in data.get("effects", ()) if each["type"] == "harm")
        if shape is Spell and next(dice, "0") == "0":
            fields.insert([each.name for each in fields].index("targets"), DAMAGE)
        for field in fields:
            value = data.get(field.name, field.default)
            if isinstance(field.type, inspect.StructType):
                readers[field.name] = self._fields(field.type.cls, value or {}, widgets, in_a_row=in_a_row)
            else:
                editor = self._editor(field, value, is_narrow=in_a_row)
                editor.widget.setAccessibleName(field.title)
                explain(editor.widget, field.notes.get("description") or field.title * in_a_row)
                widgets.append(editor.widget)
                readers[field.name] = editor.read

        def read() -> dict[str, Any]:
            values = {**data, **{key: each() for key, each in readers.items()}}
            if "name" in values and any(field.name == "id" for field in fields_of(shape)):
                values.setdefault("id", slug(values["name"]) or "unnamed")
            return values

        return read

    def record(self, shape: type, data: Mapping[str, Any], *, in_a_row: bool = False) -> Editor:
        widgets: list[QWidget] = []
        read = self._fields(shape, data, widgets, in_a_row=in_a_row)
        pieces = [each if each.maximumWidth() < px(100) else (each, 1) for each in widgets]
        return Editor(holder(row(*pieces, spacing=3) if in_a_row else form(*widgets)), read)

    def _editor(self, field: Field, value: Any, *, is_narrow: bool) -> Editor:
        kind, item = field.type, field.item
        if isinstance(kind, inspect.BoolType):
            tick = Tick(field.notes.get("description") or "", lambda _: self._changed(), on=bool(value))
            return Editor(tick, tick.isChecked)
        if isinstance(kind, inspect.LiteralType):
            names = names_for(self._game, field) or field.captions(kind)
            return self._picker(field, {**dict.fromkeys([""] * field.is_optional, ""), **names}, value)
        if isinstance(kind, inspect.StrType) and field.refers and self._shape in KINDS:
            names = dict(sorted(names_for(self._game, field).items(), key=lambda each: sort_key(each[1])))
            return self._picker(field, names if kind.min_length else {"": "", **names}, value)
        if isinstance(kind, inspect.StrType) and (kind.max_length or 0) > _LONG_TEXT and not is_narrow:
            area = NotesField(field.title)
            area.setPlainText(value)
            area.setFixedHeight(px(80))
            area.textChanged.connect(lambda: self._changed())
            return Editor(area, area.toPlainText)
        if isinstance(kind, inspect.DictType) and isinstance(kind.key_type, inspect.LiteralType):
            return self._scores(field, field.captions(kind.key_type), value or {})
        if isinstance(item, inspect.UnionType):
            return self._effects(field.title, item, value or [])
        if isinstance(item, inspect.StructType):
            return self._records(field.title, item.cls, value or [])
        if isinstance(item, inspect.LiteralType):
            return self._ticks(field.captions(item), value or [])
        return self._line(field, value, is_narrow=is_narrow)

    def _line(self, field: Field, value: Any, *, is_narrow: bool) -> Editor:
        """A number, a price, dice, words, or the names of other records."""
        game, is_number = self._game, isinstance(field.type, inspect.IntType)
        hint = field.title if is_narrow else field.notes.get("description", "")
        if field.notes.get("is_money"):
            hint = f"Such as {game.catalogue.coinage.examples}"
        elif field.item or isinstance(field.type, inspect.DictType):
            hint = hint or f"Names{'' if field.item else ' and ranks'}, with commas between"
        is_blank = is_number and value == 0 and not field.is_optional
        line = TextField(field.title, text="" if is_blank else as_text(game, field, value), most=LONGEST_TEXT)
        line.setPlaceholderText(hint or "0" * (is_number and not field.is_optional))
        line.setCursorPosition(0)
        line.textChanged.connect(lambda: self._changed())
        if is_narrow and field.is_figure:
            line.setFixedWidth(px(70))
        if field.refers:
            complete(line, names_for(game, field).values())
        keys = ([value] if isinstance(value, str) else value or ()) if field.refers else ()
        held, first = {key: as_text(game, field, key) for key in keys}, line.text()

        def read() -> Any:
            is_kept = line.text() == first and value is not None
            return value if is_kept else value_of(game, field, line.text(), held)

        return Editor(line, read)

    def _picker(self, field: Field, names: dict[str, str], value: str | None) -> Editor:
        names = names | ({value: spoken(value)} if value and value not in names else {})
        options = [(key, text or _UNSET) for key, text in names.items()]
        picker = Picker(field.title, lambda _: self._changed(), options, value or "")
        return Editor(picker, lambda: picker.value or (None if field.is_optional else ""))

    def _effects(self, name: str, item: inspect.UnionType, value: Sequence[Any]) -> Editor:
        """Only those that would do something here are offered."""
        kinds: Sequence[type[Effect]] = OF_A_SPELL if self._shape is Spell else OF_A_HOLDER
        if self._shape in KINDS:
            allowed = {each.cls for each in item.types if isinstance(each, inspect.StructType)}
            kinds = [each for each in KINDS if each in allowed]
        effects = EffectList(
            self._game,
            name,
            kinds,
            value,
            lambda shape, data, changed: Editors(self._game, shape, changed).record(shape, data),
            self._changed,
        )
        return Editor(effects, effects.read)

    def _scores(self, field: Field, captions: Mapping[str, str], value: Mapping[str, Any]) -> Editor:
        cells, grid = {}, QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for place, (key, caption) in enumerate(captions.items()):
            score = Field(key, inspect.IntType(), {"title": f"{field.title}: {caption}"}, is_optional=True)
            cells[key] = self._line(score, value.get(key), is_narrow=False)
            cells[key].widget.setMinimumWidth(px(34))
            line, across = divmod(place, _SCORES_IN_A_ROW)
            grid.addWidget(Label(caption, "muted", 11), line * 2, across, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(cells[key].widget, line * 2 + 1, across)
        return Editor(
            holder(grid),
            lambda: {key: number for key, cell in cells.items() if (number := cell.read()) is not None},
        )

    def _ticks(self, captions: Mapping[str, str], value: Sequence[str]) -> Editor:
        ticks = {
            key: Tick(text, lambda _: self._changed(), on=key in value) for key, text in captions.items()
        }
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for place, tick in enumerate(ticks.values()):
            grid.addWidget(tick, *divmod(place, _TICKS_IN_A_ROW))
        return Editor(
            holder(grid),
            lambda: [each for each in {**dict.fromkeys(value), **ticks} if ticks[each].isChecked()],
        )

    def _records(self, name: str, shape: type, values: Sequence[Any]) -> Editor:
        fields = fields_of(shape)
        is_small = not (any(each.name == "id" for each in fields) or all(each.refers for each in fields))
        columns = "  ·  ".join(each.title for each in fields if is_small)
        editors: list[Editor] = []
        lines = column(spacing=3)

        def add(data: Any) -> QWidget:
            editor, line = self.record(shape, data, in_a_row=is_small), Card(role="inset", margin=3)

            def remove() -> None:
                editors.remove(editor)
                lines.removeWidget(line)  # or PySide 6.9 keeps its freed layout item
                discard(line)
                self._changed()

            line.add(row((editor.widget, 1), remove_button(remove)))
            editors.append(editor)
            lines.addWidget(line)
            return line

        def add_blank() -> None:
            line = add({})
            line.show()
            line.findChildren(TextField)[0].setFocus()
            self._changed()

        for data in values:
            add(data)
        button = Button("+ Add", add_blank, "link", name=f"Add to {name}", size=12)
        return Editor(
            holder(column(lines, row(button, STRETCH, Label(columns, "muted", 11)), spacing=2)),
            lambda: [editor.read() for editor in editors],
        )
