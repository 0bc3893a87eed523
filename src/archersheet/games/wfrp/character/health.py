"""WFRP: wounds as the sheet has them."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.core.base.wording import spoken
from archersheet.core.game.health import Health, Number
from archersheet.core.model.character import with_override
from archersheet.games.wfrp.character.model import WfrpCharacter, armour_key, protection, score, wounds_left
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import LOCATIONS


class WfrpHealth(Health[WfrpCharacter]):
    def __init__(self, book: Book) -> None:
        self.book = book

    def target_numbers(self, character: WfrpCharacter) -> list[Number]:
        layers = protection(self.book, character)
        return [
            Number("wounds_left", "Wounds left", wounds_left(character)),
            Number("t", "Toughness", score(character, "t")),
            *(
                Number(armour_key(place), f"{spoken(place)} armour", layers[place].points.value)
                for place in LOCATIONS
            ),
        ]

    def with_number(self, character: WfrpCharacter, key: str, value: int) -> WfrpCharacter:
        if key != "wounds_left":
            return with_override(character, key, value)
        if value > score(character, "w"):
            character = with_override(character, "w", value)
        return replace(character, damage=score(character, "w") - value, dead=character.dead and not value)

    def full_wounds(self, character: WfrpCharacter) -> int:
        return score(character, "w")

    def locations(self) -> Sequence[str]:
        return LOCATIONS
