"""Everything that has an effect on a character's rolls."""

from archersheet.core.base.memo import remembered
from archersheet.core.model.conditions import shared_sources
from archersheet.core.model.effects import Source
from archersheet.games.lotr.character.model import LotrCharacter, own_sources
from archersheet.games.lotr.content.book import Book


@remembered
def sources(book: Book, character: LotrCharacter) -> list[Source]:
    found = own_sources(book, character)
    if character.creature_traits or character.conditions:
        return found + shared_sources(book.creature_traits, character.creature_traits, character.in_force)
    return found
