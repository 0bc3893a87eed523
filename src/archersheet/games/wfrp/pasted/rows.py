"""What was read, as `archersheet profiles --json` prints it."""

from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.pasted import Pasted, extras


def _entry(words: str, *matches: written.Match) -> dict[str, object]:
    match = next((each for each in matches if each.id), written.Match())
    more = {"quantity": match.dice or match.quantity, "chance": match.chance if match.chance < 100 else None}
    return {"text": words, "id": match.id or None} | {key: value for key, value in more.items() if value}


def row(book: Book, each: Pasted) -> dict[str, object]:
    known = extras.read(book, each.extras)
    return {
        "name": each.name,
        "kind": each.scores.kind,
        "profile": each.scores.profile,
        "note": each.note,
        "open": each.scores.doubts,
        "skills": [_entry(words, written.skill(book, words)) for words in each.skills],
        "trappings": [_entry(words, *written.trappings(book, words)) for words in each.trappings],
        "race": known.race or None,
        "career": known.careers[-1] if known.careers else None,
        "fate": known.fate,
        "magic_points": known.magic_points,
        "spells": [
            _entry(words, written.Match(extras.id_of(book, "spells", words))) for words in each.spells
        ],
        "armour_points": dict(known.armour),
        "description": each.description,
    }
