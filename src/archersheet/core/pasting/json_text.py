"""JSON from a generator or a data file, as the Markdown-like text that the readers take."""

import json
import re
from collections.abc import Iterator

_NAME_KEYS = ("name", "title", "nazwa", "nom")
_STARTS = re.compile(r"(?:\s|//.*+|```\w*+)*+[{\[]")
# Outside strings: a fence, a comment or a last comma, as files written by hand have.
_LOOSE = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|```\w*|//.*|,(?=\s*+[}\]])')
_FIELDS_OF_AN_ENTRY = 9  # a named object with more is a creature, and no entry of a list


def _spaced(key: str) -> str:
    return " ".join(re.sub(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", key).split())


def _name(fields: dict[str, object]) -> str:
    return next((key for key in fields if key.casefold() in _NAME_KEYS and isinstance(fields[key], str)), "")


def _entry(value: object) -> str | None:
    """A value in a few words, if it is simple enough."""
    if not isinstance(value, dict):
        return None if isinstance(value, list) else "" if value is None else str(value)
    if not (name := _name(value)):
        return _entry(value["value"]) if "value" in value else None
    rest = {_spaced(key): _entry(each) for key, each in value.items() if key != name}
    if len(rest) >= _FIELDS_OF_AN_ENTRY or None in rest.values():
        return None
    remarks = ", ".join(f"{key} {each}" for key, each in rest.items() if each)
    return f"{value[name]} ({remarks})" if remarks else value[name]


def _lines(value: object, key: str, depth: int, *, is_part: bool = False) -> Iterator[str]:
    """The keys within one creature or career are its parts, and name nothing."""
    if (words := _entry(value)) is not None:
        yield f"{key}: {words}" if key else f"- {words}"
    elif isinstance(value, list):
        yield f"\n{key}:" if key and value else ""
        for each in value:
            yield from _lines(each, "", depth)
        yield ""
    elif isinstance(value, dict):
        name = _name(value)
        if name or (key and not is_part):
            yield f"\n{'#' * min(depth, 6)} {value[name] if name else key}"
        elif key:
            yield f"\n{key}:"
        inner_objects = sum(isinstance(each, dict) for each in value.values())
        is_whole = bool(name or (key and inner_objects == 1 < len(value)))
        for inner, each in value.items():
            if not name or inner != name:
                yield from _lines(each, _spaced(inner), depth + 1, is_part=is_part or is_whole)
        yield ""


def as_text(text: str) -> str:
    """Any text that is not JSON comes back as it is."""
    if not _STARTS.match(text):
        return text
    try:
        value = json.loads(_LOOSE.sub(lambda found: found[1] or "", text))
        return "\n".join(_lines(value, "", 1)) if isinstance(value, dict | list) else text
    except ValueError, RecursionError:
        return text
