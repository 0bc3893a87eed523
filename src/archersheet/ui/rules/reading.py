"""What a form's fields hold, made into a record or into a complaint in the form's own words."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from PySide6.QtWidgets import QWidget

from archersheet.campaign.own_content import fields_of, label_of
from archersheet.core.base.records import Refusal
from archersheet.storage.envelope import plainly

_PHRASES = (
    (r"Expected `int( \| null)?`, got .*", "needs a whole number"),
    (r"Expected `int` >= (.*)", r"must be at least \1"),
    (r"Expected `int` <= (.*)", r"must be at most \1"),
    (r"Expected `(str|array)` of length >= 1", "cannot be empty"),
    (r"Expected `str` of length <= (.*)", r"is longer than \1 characters"),
    (r"Expected dice", "needs dice"),
)


class Editor(NamedTuple):
    """`read` gives plain JSON values, right or wrong; the record's type judges them."""

    widget: QWidget
    read: Callable[[], Any]


def as_record[T](data: Mapping[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        message, _, path = plainly(str(error)).partition(" - at `$.")
        for pattern, words in _PHRASES:
            message = re.sub(pattern, words, message)
        if found := re.match(r"(\w+)(?:\[(\d+)\])?", path):
            kind: type = shape
            name = label_of(next(each for each in fields_of(kind) if each.name == found[1]))
            message = f"{name}{f', row {int(found[2]) + 1}' if found[2] else ''}: {message}"
        raise Refusal(f"{message}.") from error
