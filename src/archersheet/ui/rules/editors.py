"""An editor for any table record, made from the record's own type so that the two cannot drift."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import NODEFAULT, inspect, to_builtins
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QGridLayout, QWidget

from archersheet.campaign.own_content import BOOKKEEPING, fields_of, label_of, unwrapped
from archersheet.core.base.wording import slug, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.content import typed_id
from archersheet.ui.widgets.buttons import Button, Tick, remove_button
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import Picker, TextField, typed_number
from archersheet.ui.widgets.layout import STRETCH, Card, column, discard, holder, row
from archersheet.ui.widgets.text import Label, explain
from archersheet.ui.widgets.theme import px


class Editor(NamedTuple):
    """`read` gives plain JSON values, right or wrong; the record's type judges them."""

    widget: QWidget
    read: Callable[[], Any]


class _LastWord(QCompleter):
    """Completes the name after the last comma."""

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip() or "\0"]

    def pathFromIndex(self, index: Any) -> str:
        field = self.widget()
        before = field.text().rpartition(",")[0] if isinstance(field, TextField) else ""
        return f"{before}, {index.data()}" if before else str(index.data())


class Editors:
    def __init__(self, game: Game[Any], changed: Callable[[], object]) -> None:
        self._game, self._changed = game, changed

    def _field(self, name: str, text: str, width: int = 0, hint: str = "") -> TextField:
        field = TextField(name, hint=hint)
        field.setMaxLength(5000)
        field.show_value(text)
        field.textChanged.connect(lambda: self._changed())
        if width:
            field.setFixedWidth(px(width))
        return field

    def record(self, shape: type, data: Mapping[str, Any], *, in_a_row: bool = False) -> Editor:
        editors: dict[str, Editor] = {}
        for field in fields_of(shape):
            kind, notes = unwrapped(field.type)
            default = None if field.default is NODEFAULT else to_builtins(field.default)
            name = label_of(field)
            if field.name not in BOOKKEEPING and (
                editor := self._editor(name, kind, notes, data.get(field.name, default), in_a_row)
            ):
                editor.widget.setAccessibleName(name)
                explain(editor.widget, notes.get("description") or (name if in_a_row else ""))
                editors[field.name] = editor
        widgets = [editor.widget for editor in editors.values()]
        layout = row((widgets[0], 3), *widgets[1:], spacing=3) if in_a_row else form(*widgets)

        def read() -> dict[str, Any]:
            values = {**data, **{key: editor.read() for key, editor in editors.items()}}
            if "name" in values and any(field.name == "id" for field in fields_of(shape)):
                values.setdefault("id", slug(values["name"]) or "unnamed")
            return values

        return Editor(holder(layout), read)

    def _editor(
        self, name: str, kind: inspect.Type, notes: dict[str, Any], value: Any, is_narrow: bool
    ) -> Editor | None:
        hint = notes.get("description") or (name if is_narrow else "")
        if isinstance(kind, inspect.BoolType):
            tick = Tick("", lambda _: self._changed(), on=bool(value))
            return Editor(tick, tick.isChecked)
        if isinstance(kind, inspect.LiteralType):
            picker = Picker(
                name,
                lambda _: self._changed(),
                [(str(each), spoken(str(each))) for each in kind.values],
                value,
            )
            return Editor(picker, lambda: picker.value)
        if isinstance(kind, inspect.IntType | inspect.UnionType):
            return self._number(
                name, value, None if isinstance(kind, inspect.UnionType) else 0, 48 if is_narrow else 80
            )
        if isinstance(kind, inspect.StrType) and "refers" not in notes:
            field = self._field(name, value or "", (64 if is_narrow and name != "Name" else 0), hint)
            return Editor(
                field, lambda: field.text().replace(" ", "").lower() if kind.pattern else field.text().strip()
            )
        if isinstance(kind, inspect.StrType):
            names = self._names(name, notes, [value] if value else [], hint)
            return Editor(names.widget, lambda: ",".join(names.read()))
        if isinstance(kind, inspect.DictType):
            return self._mapping(name, kind, notes, value or {})
        if isinstance(kind, inspect.VarTupleType):
            return self._list(name, unwrapped(kind.item_type)[0], notes, value or [])
        return None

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
        by_name = {slug(text): key for key, text in known.items()} | {
            slug(known.get(key, key)): key for key in ids
        }
        field = self._field(
            name, ", ".join(known.get(each, each) for each in ids), hint=hint or "Names, with commas between"
        )
        if known:
            completer = _LastWord(QStringListModel(sorted(known.values()), field), field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            field.setCompleter(completer)

        def as_id(text: str) -> str:
            return by_name.get(slug(text)) or (text if notes.get("free", True) else typed_id(text))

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
        captions = notes.get("names") or {key: spoken(str(key)) for key in kind.key_type.values}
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
                each: Tick(spoken(str(each)), lambda _: self._changed(), on=each in value)
                for each in item.values
            }
            return Editor(
                holder(row(*ticks.values(), STRETCH)),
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
