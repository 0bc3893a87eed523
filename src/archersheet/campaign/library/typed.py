"""Typed text made into a record, or into a complaint in the form's own words."""

import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from archersheet.campaign.library.fields import Field, fields_of, kind_named, name_in, shown_fields
from archersheet.campaign.library.kinds import KINDS
from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal
from archersheet.core.base.typed_numbers import typed_number
from archersheet.core.base.wording import folded, listed, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry, typed_id
from archersheet.core.model.magic import Spell

# A short way to a spell's commonest effect.
DAMAGE = Field("damage", inspect.StrType(pattern="dice"), {"description": "If any, such as 2d6+1"})
_PHRASES = (
    (r"Expected `int( \| null)?`, got .*", "needs a whole number"),
    (r"Expected `int` >= (.*)", r"must be at least \1"),
    (r"Expected `int` <= (.*)", r"must be at most \1"),
    (r"Expected `(str|array)` of length >= 1", "cannot be empty"),
    (r"Expected `str` of length <= (.*)", r"is longer than \1 characters"),
    (r"Expected `str` matching regex .*", "needs dice such as 2d6+1, at most 20 of them"),
)
_UNIT = re.compile(r"(?<=\d) ?(?:%|yards?|yds?\.?)$", re.IGNORECASE)
_RANKED = re.compile(r"(.*?)[ :]*\+?(\d+)")
_YES = dict.fromkeys(("yes", "y", "x", "true", "1", "✓", "✔"), True)
_NO = dict.fromkeys(("no", "n", "false", "0", ""), False)


def names_for(game: Game[Character], field: Field) -> dict[str, str]:
    """All that may be typed in it, by id. A comma would end a name."""
    return {
        key: name.replace(",", "") for kind in field.refers for key, name in game.catalogue.ids(kind).items()
    }


def _shown(game: Game[Character], field: Field, key: str) -> str:
    return (name_in(game, field, key) or key).replace(",", "")


def as_text(game: Game[Character], field: Field, value: Any) -> str:
    """As it would be typed."""
    if field.notes.get("is_money"):
        return game.catalogue.money_text(value) if value else ""
    if isinstance(value, dict):
        return ", ".join(f"{_shown(game, field, key)} {ranks}" for key, ranks in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(_shown(game, field, key) for key in value)
    return "" if value is None else _shown(game, field, value) if field.refers else str(value)


def _id(game: Game[Character], field: Field, text: str, held: Mapping[str, str]) -> str:
    known = names_for(game, field)
    written = (game.catalogue.find(kind, text) for kind in field.refers)
    if found := Names(held).find(text) or Names(known).find(text) or next(filter(None, written), ""):
        return found
    if field.notes.get("free", True):
        return text
    if kind_named(game, field, typed_id(text)):
        return typed_id(text)
    wanted = KINDS[kind].one if (kind := field.refers[0]) in KINDS else spoken(kind).lower().removesuffix("s")
    names = {folded(name): name for name in known.values()}
    like = get_close_matches(folded(text), names, 1, 0.7) or [each for each in names if folded(text) in each]
    advice = f" Did you mean {names[like[0]]}?" if like else " Add it to the Library first." * (kind in KINDS)
    raise Refusal(f"there is no {wanted} called “{text}”.{advice}")


def _number(text: str) -> int:
    number = typed_number(_UNIT.sub("", text), whole=True)
    if number is None or number != int(number):
        raise Refusal(f"needs a whole number, and “{text}” is not one.")
    return int(number)


def _value(game: Game[Character], field: Field, text: str, held: Mapping[str, str]) -> Any:
    kind, parts = field.type, [each.strip() for each in re.split("[,;]", text) if each.strip()]
    if isinstance(kind, inspect.IntType) and not text:
        return None if field.is_optional else 0
    if isinstance(kind, inspect.IntType):
        return game.catalogue.read_money(text) if field.notes.get("is_money") else _number(text)
    if isinstance(kind, inspect.BoolType):
        with suppress(KeyError):
            return (_YES | _NO)[folded(text)]
        raise Refusal("needs yes or no.")
    if isinstance(choices := field.item or kind, inspect.LiteralType):
        captions = field.captions(choices)
        if all(keys := [Names(captions).find(each) for each in parts]):
            return keys if field.item else ",".join(keys)
        raise Refusal(f"“{text}” is none of {listed(filter(None, captions.values()), 'or')}.")
    if isinstance(kind, inspect.DictType):
        ranked = [found.groups() if (found := _RANKED.fullmatch(each)) else (each, 1) for each in parts]
        return {_id(game, field, name, held): int(ranks) for name, ranks in ranked}
    if field.item:
        return [_id(game, field, each, held) for each in parts]
    if field.refers:
        return text and _id(game, field, text, held)
    is_dice = isinstance(kind, inspect.StrType) and kind.pattern
    return re.sub("[−–]", "-", text.replace(" ", "").lower()) if is_dice else text


def value_of(game: Game[Character], field: Field, text: str, held: Mapping[str, str] = {}) -> Any:
    """A plain JSON value. `held` has more names that it may use, by id."""
    try:
        return _value(game, field, text.strip(), held)
    except Refusal as reason:
        raise Refusal(f"{field.title}: {reason}") from reason


def lacks_numbers(record: Entry) -> bool:
    return isinstance(record, Spell) and bool(record.gaps)


def corrected(record: Entry, before: Entry | None) -> Entry:
    """It keeps its mark for as long as a number that our sources lack has not been typed."""
    marked = replace(record, basis=before.basis) if before else record
    return marked if lacks_numbers(marked) else record


def as_record[T](game: Game[Character], data: Mapping[str, Any], shape: type[T]) -> T:
    data, kind = dict(data), shape.mro()[0]
    titles = {each.name: each.title for each in (*fields_of(kind), *shown_fields(game, kind))}
    if shape is Spell and (dice := data.pop(DAMAGE.name, "")):
        effects = list(data.get("effects", ()))
        place = next((place for place, each in enumerate(effects) if each["type"] == "harm"), len(effects))
        harm = next(iter(effects[place:]), {"type": "harm"})
        effects[place : place + 1] = [{**harm, "dice": dice}]
        data["effects"], titles["effects"] = effects, DAMAGE.title
    if shape is Spell and (time := re.fullmatch(r"(\d{1,2}) actions?", folded(data.get("casting_time", "")))):
        data["actions"] = data.get("actions") or int(time[1])
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        message, _, path = str(error).partition(" - at `$.")
        for pattern, words in _PHRASES:
            message = re.sub(pattern, words, message)
        if found := re.match(r"(\w+)(?:\[(\d+)\])?", path):
            row = f", row {int(found[2]) + 1}" if found[2] and found[1] != "effects" else ""
            message = f"{titles.get(found[1]) or spoken(found[1])}{row}: {message}"
        raise Refusal(f"{message}.") from error
