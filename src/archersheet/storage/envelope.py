"""What every JSON file of ours starts with, and errors that say what is wrong and where."""

import re
from codecs import BOM_UTF8
from itertools import accumulate
from typing import Any, Literal, get_args

import msgspec
from msgspec import Raw

from archersheet.core.base.records import Refusal
from archersheet.games import GAME_NAMES, game_type
from archersheet.storage.files import text_of

Kind = Literal["campaign", "character", "pack"]
FORMAT = 3
DEEPEST = 100
KINDS = get_args(Kind)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # as signed bytes, one in and one out


class NotDamaged(Refusal):
    """A file that is sound, but is not for this version or this place."""


def json_bytes(data: bytes) -> bytes:
    if not data or data.isspace():
        raise Refusal("The file is empty.")
    text_of(data)  # for its refusal: the decoder does not look inside raw log entries
    _require_shallow(data)
    return data.removeprefix(BOM_UTF8)


def _require_shallow(data: bytes) -> None:
    """The depth at which a decoder gives up differs between Pythons, so it is counted here first."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"") if b"\\" in data else data
    marks = unescaped.translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    outside_texts = b"".join(marks.split(b'"')[::2])
    if DEEPEST + 1 in accumulate(memoryview(outside_texts).cast("b")):
        raise Refusal(f"It is nested deeper than the limit of {DEEPEST} levels.")


def decode[T](data: bytes | Raw, shape: type[T] | Any) -> T:
    try:
        value: T = msgspec.json.decode(data, type=shape, strict=False)  # so 8.0 and "8" are 8
    except msgspec.ValidationError as error:
        raise Refusal(f"{plainly(str(error))}.") from error
    except msgspec.DecodeError as error:
        raise Refusal(_malformed(bytes(data), str(error))) from error
    return value


def plainly(message: str) -> str:
    message = re.sub(
        r"Expected `str` matching regex '.*\[0-9a-f\].*'", "Expected the name of a picture", message
    )
    return re.sub(
        r"Expected `str` matching regex '.*'", "Expected dice such as 2d6+1, at most 20 of them", message
    )[:600]


def _malformed(data: bytes, message: str) -> str:
    if found := re.search(r"(?:JSON is malformed: )?(.*) \(byte (\d+)\)", message):
        before = data[: int(found[2])]
        line, column = before.count(b"\n") + 1, len(before.rpartition(b"\n")[2].decode(errors="ignore")) + 1
        return f"It is not valid JSON: {found[1]} at line {line}, column {column}."
    last_line = data.count(b"\n") + 1
    return f"It is cut off: the JSON stops short at line {last_line}."


def header(kind: Kind) -> dict[str, object]:
    return {"archersheet": kind, "format": FORMAT}


def opened(data: bytes) -> tuple[str, str, dict[str, Raw]]:
    """A file's kind, its game, and its other keys. The version is read before anything else."""
    data = json_bytes(data)
    if not data.lstrip().startswith(b"{"):
        decode(data, Raw)
        raise Refusal("This is JSON, but not an Archersheet file.")
    keys: dict[str, Raw] = decode(data, dict[str, Raw])
    if "archersheet" not in keys:
        raise Refusal("This is JSON, but not an Archersheet file: it has no `archersheet` key.")
    version = _key(keys, "format", int)
    if version > FORMAT:
        raise NotDamaged(
            f"It was saved by a newer version of Archersheet (format {version}; "
            f"this one reads {FORMAT}). Update the app to open it."
        )
    kind, game = _key(keys, "archersheet", str), _key(dict(keys), "game", str)
    if version < 1 or kind not in KINDS:
        raise Refusal(f"There is no Archersheet file of kind `{kind[:50]}` and format {version}.")
    game_type(game)
    if version < FORMAT:
        from archersheet.storage.migration import brought_up

        try:
            keys = brought_up(game, version, keys)
        except msgspec.MsgspecError as error:
            raise Refusal(f"{plainly(str(error))}.") from error
    return kind, game, keys


def format_of(data: bytes) -> int:
    """Of a file that is known to open."""
    return _key(decode(data.removeprefix(BOM_UTF8), dict[str, Raw]), "format", int)


def _key[T](keys: dict[str, Raw], name: str, shape: type[T]) -> T:
    if name not in keys:
        raise Refusal(f"The key `{name}` is missing.")
    try:
        return decode(keys.pop(name), shape)
    except Refusal as error:
        raise Refusal(f"The key `{name}`: {error}") from error


def expect(data: bytes, kind: Kind, game_id: str = "") -> tuple[str, dict[str, Raw]]:
    found, game, keys = opened(data)
    if found != kind:
        raise NotDamaged(f"This is an Archersheet {found}, not a {kind}.")
    if game_id and game != game_id:
        raise NotDamaged(
            f"This {kind} is for {GAME_NAMES[game]}, and the campaign plays {GAME_NAMES[game_id]}."
        )
    return game, keys


def decode_keys[T](keys: dict[str, Raw], shape: type[T] | Any) -> T:
    """Like `decode`, and an error inside a named record says which."""
    data = msgspec.json.encode(keys)
    try:
        return decode(data, shape)
    except Refusal as error:
        raise Refusal(f"{error}{_record_at(data, str(error))}") from error


def _record_at(data: bytes, message: str) -> str:
    path = re.search(r"`\$(.*)`\.$", message)
    node: Any = Raw(data)
    name = ""
    try:
        for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path[1] if path else ""):
            node = (
                msgspec.json.decode(node, type=dict[str, Raw])[key]
                if key
                else msgspec.json.decode(node, type=list[Raw])[int(index)]
            )
            if index:
                name = msgspec.json.decode(msgspec.json.decode(node, type=dict[str, Raw])["name"], type=str)
    except msgspec.MsgspecError, LookupError:
        pass
    return f" That is in “{name[:80]}”." if name else ""


def encode(kind: Kind, fields: object) -> bytes:
    start = msgspec.json.encode(header(kind))[:-1]
    return msgspec.json.format(start + b"," + msgspec.json.encode(fields)[1:], indent=1)
