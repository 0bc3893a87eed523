"""LotR: wounds as the sheet has them."""

from msgspec.structs import replace

from archersheet.core.game.health import Health, Number
from archersheet.core.model.character import with_override
from archersheet.games.lotr.character.model import LotrCharacter, absorbs, defence, track
from archersheet.games.lotr.content.book import Book


class LotrHealth(Health[LotrCharacter]):
    def __init__(self, book: Book) -> None:
        self.book = book

    def target_numbers(self, character: LotrCharacter) -> list[Number]:
        return [
            Number("wounds_left", "Wounds left", track(self.book, character).left),
            Number("defence", "Defence", max(0, defence(self.book, character).value)),
            Number("absorbs", "Armour", max(0, absorbs(self.book, character).value)),
        ]

    def with_number(self, character: LotrCharacter, key: str, value: int) -> LotrCharacter:
        if key != "wounds_left":
            return with_override(character, key, value)
        wounds = track(self.book, character)
        if value > wounds.full:
            character = with_override(character, "health", -(-value // wounds.levels))
        return replace(character, damage=track(self.book, character).full - value, dead=not value)

    def courage_left(self, character: LotrCharacter) -> int:
        return character.courage_left

    def rested(self, character: LotrCharacter, courage: int) -> LotrCharacter:
        return replace(character, courage_spent=max(0, character.courage_spent - courage))

    def at_full_strength(self, character: LotrCharacter) -> LotrCharacter:
        return replace(super().at_full_strength(character), weariness=0)

    def full_wounds(self, character: LotrCharacter) -> int:
        return track(self.book, character).full

    def with_wounds_left(self, character: LotrCharacter, wounds: int) -> LotrCharacter:
        return replace(super().with_wounds_left(character, wounds), dead=not wounds)
