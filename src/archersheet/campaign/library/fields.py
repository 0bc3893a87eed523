"""The fields of a record, read from its type, so that forms, cards and pasted rows cannot drift from it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import NODEFAULT, Struct, inspect, to_builtins

from archersheet.core.base.wording import spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import base_of, name_of

_BOOKKEEPING = ("id", "basis", "retired", "built_in")


class Field(NamedTuple):
    name: str
    type: inspect.Type
    notes: dict[str, Any]  # title, description, what it refers to
    default: Any = None
    is_optional: bool = False

    @property
    def title(self) -> str:
        return self.notes.get("title") or spoken(self.name)

    @property
    def refers(self) -> tuple[str, ...]:
        kinds: tuple[str, ...] = self.notes.get("refers", ())
        return kinds

    @property
    def item(self) -> inspect.Type | None:
        """The type of its rows, if it is a list."""
        return unwrapped(self.type.item_type)[0] if isinstance(self.type, inspect.VarTupleType) else None

    @property
    def is_figure(self) -> bool:
        """A number, or dice."""
        return isinstance(self.type, inspect.IntType) or bool(getattr(self.type, "pattern", None))

    def captions(self, choices: inspect.LiteralType) -> dict[str, str]:
        return self.notes.get("names") or {str(each): spoken(str(each)) for each in choices.values}


class Reference(NamedTuple):
    field: Field
    id: str


def unwrapped(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    if isinstance(kind, inspect.Metadata):
        return kind.type, {**(kind.extra_json_schema or {}), **(kind.extra or {})}
    return kind, {}


def _field(field: inspect.Field) -> Field:
    kind, notes = unwrapped(field.type)
    default = None if field.default is NODEFAULT else to_builtins(field.default)
    if not isinstance(kind, inspect.UnionType):
        return Field(field.name, kind, notes, default)
    kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
    return Field(field.name, unwrapped(kind)[0], notes, default, is_optional=True)


@cache
def fields_of(shape: type) -> tuple[Field, ...]:
    info = inspect.type_info(shape)
    return tuple(map(_field, info.fields)) if isinstance(info, inspect.StructType) else ()


@lru_cache(128)
def shown_fields(game: Game[Character], shape: type) -> list[Field]:
    """Those that mean something in this game, in its words. Effects come last, as they take longest."""
    forms = game.catalogue.book.forms
    return [
        field._replace(notes=field.notes | own)
        for field in sorted(fields_of(shape), key=lambda each: each.name == "effects")
        if field.name not in _BOOKKEEPING
        and (own := forms.get(f"{shape.__name__}.{field.name}", {})) is not None
    ]


def record_type(game: Game[Character], kind: str) -> type:
    rows = next(field for field in fields_of(game.content_type) if field.name == kind).item
    assert isinstance(rows, inspect.StructType)
    return rows.cls


def references(record: Struct) -> Iterator[Reference]:
    for field in fields_of(type(record)):
        value = getattr(record, field.name)
        if field.refers:
            yield from (
                Reference(field, each) for each in ([value] if isinstance(value, str) else value) if each
            )
        else:
            for row in value if isinstance(value, tuple) else [value]:
                if isinstance(row, Struct):
                    yield from references(row)


def kind_named(game: Game[Character], field: Field, key: str) -> str:
    """The kind of the record that an id in this field names, or nothing."""
    tables = ((kind, game.catalogue.records(kind)) for kind in field.refers)
    return next((kind for kind, rows in tables if key in rows or base_of(key) in rows), "")


def name_in(game: Game[Character], field: Field, key: str) -> str:
    """Of the record that an id in this field names, or nothing."""
    if not (kind := kind_named(game, field, key)):
        return ""
    rows = game.catalogue.records(kind)
    return rows[key].name if key in rows else name_of(key, rows, {})
