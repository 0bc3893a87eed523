"""`archersheet sheet`: the characters of a campaign."""

from collections.abc import Iterable, Sequence

from archersheet.cli import text
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character


def _as_text(game: Game[Character], character: Character) -> str:
    gear = ", ".join(item.with_quantity for item in character.items)
    blocks: list[Sequence[Sequence[str]]] = [
        [[character.title], [game.presenter.describe(character)]],
        *([part.header, *part.rows] for part in game.presenter.sections(character) if part.rows),
        [["Gear:", gear or "none"], ["Money:", game.catalogue.money_text(character.money)]],
    ]
    return "\n\n".join(map(text.table, blocks))


def as_text(game: Game[Character], characters: Iterable[Character]) -> str:
    return f"\n\n{'-' * 72}\n\n".join(_as_text(game, character) for character in characters)


def run(name: str, *, as_json: bool) -> str:
    from archersheet.campaign.document import game_of
    from archersheet.storage import campaign_format

    with text.reading(name, campaign_format.LARGEST) as data:
        campaign = campaign_format.decode(data)
    game = game_of(campaign)
    if not as_json:
        return as_text(game, campaign.characters) or "This campaign has no characters."
    return text.as_json(
        [
            {**game.presenter.summary(character), "wounds_left": game.health.wounds_left(character)}
            for character in campaign.characters
        ]
    )
