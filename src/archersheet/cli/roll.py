"""`archersheet roll`: legal starting characters."""

from random import Random

from archersheet.cli import text
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.games import game_type


def _as_text(game: Game[Character], character: Character) -> str:
    tables = [
        text.table([section.header, *section.rows])
        for section in game.presenter.sections(character)
        if section.rows
    ]
    gear = ", ".join(item.with_quantity for item in character.items)
    return "\n\n".join(
        [
            game.presenter.describe(character),
            *tables,
            f"Gear: {gear or 'none'}\nMoney: {game.catalogue.money_text(character.money)}",
        ]
    )


def run(game_id: str, race: str, career: str, count: int, seed: str | None, *, as_json: bool) -> str:
    game, rng = game_type(game_id)({}), Random(seed)
    characters = (game.creation.roll_character(rng, race, career) for _ in range(count))
    if as_json:
        return text.as_json(list(map(game.presenter.summary, characters)))
    return f"\n\n{'-' * 72}\n\n".join(_as_text(game, character) for character in characters)
