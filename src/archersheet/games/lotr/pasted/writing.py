"""A whole character as text that a person can read, and that pastes back with nothing lost."""

import msgspec
from msgspec.structs import replace

from archersheet.core.base.wording import spoken, titled
from archersheet.games.lotr.catalogue import LotrCatalogue
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS
from archersheet.games.lotr.pasted import blocks, entries
from archersheet.games.lotr.pasted.entries import as_words, written
from archersheet.games.lotr.pasted.reader import derived, draft_of

_SAID_IN_FULL = ("id", "attributes", "skills", "traits", "items")


def _in_words(book: Book, character: LotrCharacter) -> list[str]:
    def starred(key: str, value: object) -> str:
        return f"{key.title()} {value}{'*' * (key in character.favoured)}"

    numbers = derived(book, character)
    race = book.races[character.race].name if character.race in book.races else titled(character.race)
    others = msgspec.json.encode(replace(character, items=()))  # an item's id matters only if these name it
    lists = {
        "Orders": [written(book, entries.order, each.name, each) for each in character.orders],
        "Abilities": [as_words(each) for each in character.abilities],
        blocks.SKILLS: [
            written(book, entries.skill, entries.skill_words(each), each) for each in character.skills
        ],
        blocks.TRAITS: [
            written(book, entries.trait, each.label + " (flaw)" * each.flaw, each)
            for each in character.traits
        ],
        blocks.GEAR: [
            written(book, entries.item, each.with_quantity, each, keeps_id=f'"{each.id}"'.encode() in others)
            for each in character.items
        ],
        "Notes": [f"> {as_words(line)}".rstrip() for line in character.notes.splitlines()],
    }
    return [
        f"Name: {as_words(character.name)[:200]}",
        *([f"Race: {as_words(race)}"] if race else []),
        "Attributes: " + ", ".join(starred(key, character.attributes.get(key, 0)) for key in ATTRIBUTES),
        "Reactions: " + ", ".join(starred(key, f"{numbers[key]:+}") for key in REACTIONS),
        f"Defence {numbers['defence']}, Health {numbers['health']}, "
        + ", ".join(f"{key.title()} {getattr(character, key)}" for key in blocks.COUNTS),
        *([f"Money: {LotrCatalogue(book).money_text(character.money)}"] if character.money > 0 else []),
        *(
            line
            for title, rows in lists.items()
            if rows
            for line in (f"{title}:", *(f"  {row}" for row in rows))
        ),
    ]


def as_text(book: Book, character: LotrCharacter) -> str:
    """The words are read back, and each field that they did not carry exactly is added as JSON.

    So a field that characters gain later is copied with no change here.
    """
    lines = _in_words(book, character)
    plain = draft_of(book, blocks.read("\n".join(lines))[0]).rest
    assert isinstance(plain, LotrCharacter)
    rest = {
        name: value
        for name, value in entries.differences(plain, character).items()
        if name not in _SAID_IN_FULL
    }
    rest.pop("overrides", None)  # those that were read back may only stand in for the other fields
    rest |= {"overrides": character.overrides} if character.overrides else {}
    exact = [f"  {spoken(name)}: {entries.as_json(value)}" for name, value in rest.items()]
    return "\n".join([*lines, *([f"{blocks.EXACT}:", *exact] if exact else []), ""])
