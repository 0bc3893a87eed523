"""`archersheet roll`: legal starting characters."""

from random import Random

from archersheet.cli import sheet, text
from archersheet.games import game_type


def run(game_id: str, race: str, career: str, count: int, seed: str | None, *, as_json: bool) -> str:
    game, rng = game_type(game_id)({}), Random(seed)
    characters = (game.creation.roll_character(rng, race, career) for _ in range(count))
    if as_json:
        return text.as_json(list(map(game.presenter.summary, characters)))
    return sheet.as_text(game, characters)
