"""Brings the keys of a file in format 1 up to format 2. What is malformed is left for the decoder to name."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from archersheet.games import game_type

# The fields that format 2 added to table records.
_NEW_FIELDS = (
    "gist", "effects", "two_handed", "initiative", "parries", "group", "creature_traits",
    "hide", "attacks", "attack",
)  # fmt: skip


def _rows(holder: Any, key: str) -> Iterator[dict[str, Any]]:
    rows = holder.get(key) if isinstance(holder, dict) else None
    return (row for row in (rows if isinstance(rows, list) else ()) if isinstance(row, dict))


def _keep_shipped_rules(game_id: str, content: Any) -> None:
    """An edited copy replaces the shipped record whole, so it is given what that record has gained."""
    game = game_type(game_id).shared()
    for kind in game.content_type().kinds():
        for row in _rows(content, kind):
            if shipped := game.catalogue.records(kind).get(str(row.get("id"))):
                fields = msgspec.to_builtins(shipped)
                row.update({key: fields[key] for key in _NEW_FIELDS if key in fields and key not in row})


def from_format_1(game_id: str, keys: dict[str, Raw]) -> dict[str, Raw]:
    if "content" not in keys:
        return keys
    content = msgspec.json.decode(keys["content"])
    _keep_shipped_rules(game_id, content)
    return {**keys, "content": Raw(msgspec.json.encode(content))}
