"""An editor for any table record, made from the record's own type so that the two cannot drift."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import NODEFAULT, inspect, to_builtins
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QGridLayout, QWidget

from archersheet.campaign.own_content import BOOKKEEPING, fields_of, label_of, unwrapped
from archersheet.core.base.names import Names
from archersheet.core.base.records import LONGEST_TEXT
from archersheet.core.base.wording import slug, sort_key, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import typed_id
from archersheet.core.model.effects import Effect
from archersheet.core.model.magic import Spell
from archersheet.ui.rules.effects_form import KINDS, OF_A_HOLDER, OF_A_SPELL, EffectList
from archersheet.ui.rules.reading import Editor
from archersheet.ui.widgets.buttons import Button, Tick, remove_button
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NotesField, Picker, TextField, typed_number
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


_TICKS_IN_A_ROW = 5
_LONG_TEXT = 1000
_UNSET = "–"
type Reader = Callable[[], Any]


def _captions(kind: inspect.LiteralType, notes: dict[str, Any]) -> dict[str, str]:
    return notes.get("names") or {str(each): spoken(str(each)) for each in kind.values}


class Editors:
    def __init__(self, game: Game[Character], shape: type, changed: Callable[[], object]) -> None:
        self._game, self._shape, self._changed = game, shape, changed

    def _field(self, name: str, text: str, width: int = 0, hint: str = "") -> TextField:
        field = TextField(name, text=text, hint=hint, most=LONGEST_TEXT)
        field.setCursorPosition(0)
        field.textChanged.connect(lambda: self._changed())
        if width:
            field.setFixedWidth(px(width))
        return field

    def _fields(
        self, shape: type, data: Mapping[str, Any], widgets: list[QWidget], *, in_a_row: bool
    ) -> Reader:
        """Adds its widgets to `widgets`. The fields of a record inside it stand among its own."""
        readers: dict[str, Reader] = {}
        for field in fields_of(shape):
            kind, notes = unwrapped(field.type)
            default = None if field.default is NODEFAULT else to_builtins(field.default)
            name, value = label_of(field), data.get(field.name, default)
            if isinstance(kind, inspect.StructType):
                readers[field.name] = self._fields(kind.cls, value or {}, widgets, in_a_row=in_a_row)
            elif field.name not in BOOKKEEPING and (
                editor := self._editor(name, kind, notes, value, in_a_row)
            ):
                editor.widget.setAccessibleName(name)
                explain(editor.widget, notes.get("description") or (name if in_a_row else ""))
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

    def _picker(
        self, name: str, options: list[tuple[str, str]], value: str | None, if_empty: str | None
    ) -> Editor:
        if value and value not in dict(options):
            options.append((value, spoken(value)))
        picker = Picker(name, lambda _: self._changed(), options, value or "")
        return Editor(picker, lambda: picker.value or if_empty)

    def _text(self, name: str, kind: inspect.StrType, value: str, hint: str, *, is_narrow: bool) -> Editor:
        if (kind.max_length or 0) > _LONG_TEXT and not is_narrow:
            area = NotesField(name, hint=hint)
            area.setPlainText(value)
            area.setFixedHeight(px(80))
            area.textChanged.connect(lambda: self._changed())
            return Editor(area, area.toPlainText)
        field = self._field(name, value, 64 if is_narrow and kind.pattern else 0, hint)
        return Editor(
            field, lambda: field.text().replace(" ", "").lower() if kind.pattern else field.text().strip()
        )

    def _editor(
        self, name: str, kind: inspect.Type, notes: dict[str, Any], value: Any, is_narrow: bool
    ) -> Editor | None:
        hint = notes.get("description") or (name if is_narrow else "")
        is_optional = isinstance(kind, inspect.UnionType)
        if isinstance(kind, inspect.UnionType):
            kind = unwrapped(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))[0]
        if isinstance(kind, inspect.BoolType):
            tick = Tick(notes.get("description") or "", lambda _: self._changed(), on=bool(value))
            return Editor(tick, tick.isChecked)
        if isinstance(kind, inspect.LiteralType):
            known = (
                self._game.catalogue.ids(notes["refers"][0]) if "refers" in notes else _captions(kind, notes)
            )
            names = {**dict.fromkeys([""] * is_optional, ""), **known}
            options = [(key, text or _UNSET) for key, text in names.items()]
            return self._picker(name, options, value, None if is_optional else "")
        if isinstance(kind, inspect.IntType):
            return self._number(name, value, None if is_optional else 0, 48 if is_narrow else 80)
        if isinstance(kind, inspect.StrType) and "refers" not in notes:
            return self._text(name, kind, value or "", hint, is_narrow=is_narrow)
        if isinstance(kind, inspect.StrType) and self._shape in KINDS:
            rows = [each for refer in notes["refers"] for each in self._game.catalogue.ids(refer).items()]
            options = sorted(rows, key=lambda each: sort_key(each[1]))
            return self._picker(name, options if kind.min_length else [("", _UNSET), *options], value, "")
        if isinstance(kind, inspect.StrType):
            typed = self._names(name, notes, [value] if value else [], hint or "A name")
            return Editor(typed.widget, lambda: ",".join(typed.read()))
        if isinstance(kind, inspect.DictType):
            return self._mapping(name, kind, notes, value or {})
        if isinstance(kind, inspect.VarTupleType):
            return self._list(name, unwrapped(kind.item_type)[0], notes, value or [])
        return None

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

    def _number(self, name: str, value: int | None, if_empty: int | None, width: int) -> Editor:
        field = self._field(name, "" if value is None else str(value), width)

        def read() -> Any:
            number = typed_number(field.text())
            return (
                if_empty
                if not field.text().strip()
                else int(number)
                if number is not None and number == int(number)
                else field.text()
            )

        return Editor(field, read)

    def _names(self, name: str, notes: dict[str, Any], ids: Sequence[str], hint: str = "") -> Editor:
        """Records by name, with commas between. A name that fits none is kept for the check to name."""
        known = {
            key: text.replace(",", "")
            for kind in notes.get("refers", ())
            for key, text in self._game.catalogue.ids(kind).items()
        }
        held, names = {known.get(key, key): key for key in ids}, Names(known)
        field = self._field(
            name, ", ".join(known.get(each, each) for each in ids), hint=hint or "Names, with commas between"
        )
        if known:
            completer = _LastWord(QStringListModel(sorted(known.values(), key=sort_key), field), field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            field.setCompleter(completer)

        def as_id(text: str) -> str:
            written = (self._game.catalogue.find(kind, text) for kind in notes.get("refers", ()))
            found = held.get(text) or names.find(text) or next(filter(None, written), "")
            return found or (text if notes.get("free", True) else typed_id(text))

        return Editor(
            field, lambda: [as_id(text.strip()) for text in field.text().split(",") if text.strip()]
        )

    def _mapping(
        self, name: str, kind: inspect.DictType, notes: dict[str, Any], value: Mapping[str, Any]
    ) -> Editor | None:
        if "refers" in notes:

            def pair(data: Any) -> Editor:
                key, number = (
                    self._names(name, notes, data[:1], "Name"),
                    self._number(f"{name}: number", data[1] if data else 1, 0, 48),
                )
                return Editor(
                    holder(row((key.widget, 1), number.widget)), lambda: (",".join(key.read()), number.read())
                )

            rows = self._rows(name, pair, list(value.items()), ())
            return Editor(rows.widget, lambda: {key: number for key, number in rows.read() if key})
        if not isinstance(kind.key_type, inspect.LiteralType):
            return None
        captions = _captions(kind.key_type, notes)
        cells = {
            key: self._number(f"{name}: {caption}", value.get(key), None, 0)
            for key, caption in captions.items()
        }
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for place, (key, cell) in enumerate(cells.items()):
            grid.addWidget(Label(captions[key], "muted", 11), 0, place, Qt.AlignmentFlag.AlignCenter)
            cell.widget.setMinimumWidth(px(34))
            grid.addWidget(cell.widget, 1, place)
        return Editor(
            holder(grid),
            lambda: {key: number for key, cell in cells.items() if (number := cell.read()) is not None},
        )

    def _list(self, name: str, item: inspect.Type, notes: dict[str, Any], value: Sequence[Any]) -> Editor:
        if isinstance(item, inspect.UnionType):
            return self._effects(name, item, value)
        if isinstance(item, inspect.StructType):
            has_id = any(field.name == "id" for field in item.fields)
            is_all_names = all("refers" in unwrapped(field.type)[1] for field in item.fields)
            shape, is_small = item.cls, not (has_id or is_all_names)
            columns = [label_of(field) for field in item.fields if is_small]
            return self._rows(
                name,
                lambda data: self.record(shape, data, in_a_row=is_small),
                value,
                {},
                "  ·  ".join(columns),
            )
        if isinstance(item, inspect.LiteralType):
            ticks = {
                key: Tick(text, lambda _: self._changed(), on=key in value)
                for key, text in _captions(item, notes).items()
            }
            grid = QGridLayout()
            grid.setContentsMargins(0, 0, 0, 0)
            for place, tick in enumerate(ticks.values()):
                grid.addWidget(tick, *divmod(place, _TICKS_IN_A_ROW))
            return Editor(
                holder(grid),
                lambda: [each for each in {**dict.fromkeys(value), **ticks} if ticks[each].isChecked()],
            )
        return self._names(name, notes, value, notes.get("description") or "")

    def _rows(
        self, name: str, make: Callable[[Any], Editor], values: Sequence[Any], blank: Any, columns: str = ""
    ) -> Editor:
        editors: list[Editor] = []
        lines = column(spacing=3)

        def add(data: Any) -> QWidget:
            editor, line = make(data), Card(role="inset", margin=3)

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
            line = add(blank)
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
