"""The sheet's tiles, for a new character and one with every skill; and rolling a character."""

import time
from functools import partial

from msgspec.structs import replace

from archersheet.core.game.checks import Attempt
from archersheet.games import game_type
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.wfrp.character.model import with_skill


def _each_ms(work, times):
    work()
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times * 1000


def _with_every_skill(game, character):
    book = game.book
    for key in book.skill_ids:
        is_wfrp = game.id == "wfrp"
        character = with_skill(book, character, key, "") if is_wfrp else granted(book, character, "rank", key)
    for key in getattr(book, "edges", ()):
        character = granted(book, character, "edge", key)
    return character


def _tiles(game, character):
    character = replace(character)  # as after an edit, so that nothing is remembered
    return [game.checks.check(character, Attempt(each.id)) for each in game.checks.most_used(character)]


def checks(rng, _folder):
    for game_id in ("wfrp", "lotr"):
        game = game_type(game_id)({})
        new = game.creation.roll_character(rng)
        few, all_ = (
            _each_ms(partial(_tiles, game, each), 100) for each in (new, _with_every_skill(game, new))
        )
        rolled = _each_ms(partial(game.creation.roll_character, rng), 300)
        print(f"{game_id}: 12 tiles {few:.2f} ms ({all_:.2f} with every skill); rolled in {rolled:.2f} ms")
