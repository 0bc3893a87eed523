"""`archersheet roll`: legal starting characters."""

from random import Random
from typing import Any

from archersheet.cli import text
from archersheet.core.game import Game
from archersheet.games import game_type


def _as_text(game: Game[Any], character: Any) -> str:
    tables = [
        text.table([section.header, *section.rows]) for section in game.sections(character) if section.rows
    ]
    gear = ", ".join(item.with_quantity for item in character.items)
    return "\n\n".join(
        [
            game.describe(character),
            *tables,
            f"Gear: {gear or 'none'}\nMoney: {game.money_text(character.money)}",
        ]
    )


def run(game_id: str, race: str, career: str, count: int, seed: str | None, *, as_json: bool) -> str:
    game, rng = game_type(game_id)({}), Random(seed)
    characters = (game.roll_character(rng, race, career) for _ in range(count))
    if as_json:
        return text.as_json(list(map(game.summary, characters)))
    return f"\n\n{'-' * 72}\n\n".join(_as_text(game, character) for character in characters)
