"""What comes of a race: its abilities, languages and lore."""

from collections import Counter

from archersheet.core.model.content import offered
from archersheet.games.lotr.character.model import LotrCharacter, abilities_of
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import Ability


def missing_abilities(book: Book, character: LotrCharacter) -> list[Ability]:
    """Each as many times as it is still due."""
    held = Counter(each.record.id for each in abilities_of(book, character) if each.record)
    return [
        ability
        for ability in offered(book.abilities)
        if character.race in ability.races
        for _ in range(ability.times - held[ability.id])
    ]


def ways_to_take(book: Book, ability: Ability) -> dict[str, str]:
    """By the name of each choice, what the sheet then holds."""
    return {name: f"{ability.name} ({name})" for name in map(book.name, ability.choices)} or {
        "": ability.name
    }


def native_skills(book: Book, character: LotrCharacter) -> tuple[str, ...]:
    race = book.races.get(character.race)
    return (*race.native_to.get(character.details.get("Background", ""), ()), *race.native) if race else ()
