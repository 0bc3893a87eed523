"""WFRP: wounds as the sheet has them."""

from collections.abc import Sequence

from archersheet.core.game.health import Health, Number
from archersheet.games.wfrp.character import foes
from archersheet.games.wfrp.character.model import WfrpCharacter, score
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import LOCATIONS


class WfrpHealth(Health[WfrpCharacter]):
    def __init__(self, book: Book) -> None:
        self.book = book

    def target_numbers(self, character: WfrpCharacter) -> list[Number]:
        return foes.target_numbers(self.book, character)

    def with_number(self, character: WfrpCharacter, key: str, value: int) -> WfrpCharacter:
        return foes.with_number(character, key, value)

    def full_wounds(self, character: WfrpCharacter) -> int:
        return score(character, "w")

    def locations(self) -> Sequence[str]:
        return LOCATIONS
