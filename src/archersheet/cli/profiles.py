"""`archersheet profiles`: what the paste dialog would read."""

import sys

from archersheet.cli import text
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import ABBREVIATIONS, CHARACTERISTICS, WfrpContent
from archersheet.storage import files


def _entry(words: str, *matches: written.Match) -> dict[str, object]:
    match = next((each for each in matches if each.id), written.Match())
    more = {"quantity": match.dice or match.quantity, "chance": match.chance if match.chance < 100 else None}
    return {"text": words, "id": match.id or None} | {key: value for key, value in more.items() if value}


def _row(book: Book, each: pasted.Pasted) -> dict[str, object]:
    return {
        "name": each.name,
        "kind": each.scores.kind,
        "profile": each.scores.profile,
        "note": each.note,
        "open": each.scores.doubts,
        "skills": [_entry(words, written.skill(book, words)) for words in each.skills],
        "trappings": [_entry(words, *written.trappings(book, words)) for words in each.trappings],
        "description": each.description,
    }


def run(file: str, *, as_json: bool) -> str:
    book = Book({}, WfrpContent())
    with text.reading(file, files.LARGEST_TEXT) as data:
        found, problems = pasted.read(book, files.text_of(data))
    for problem in problems:
        print(text.table([[f"Not read: {problem}"]]), file=sys.stderr)
    if as_json:
        return text.as_json([_row(book, each) for each in found])
    rows, remarks = [["Name", "Kind", *ABBREVIATIONS]], []
    for each in found:
        name, (kind, profile, doubts, _) = each.name or "(unnamed)", each.scores
        rows.append([name, kind, *("?" if value is None else str(value) for value in profile.values())])
        remarks += [
            f"{name}: {CHARACTERISTICS[key][0]} is left open; it was “{cell}”."
            for key, cell in doubts.items()
        ]
        remarks += [f"{name}: {each.note}"] if each.note else []
        remarks += [f"{name}, skills: {'; '.join(each.skills)}"] if each.skills else []
        remarks += [f"{name}, trappings: {'; '.join(each.trappings)}"] if each.trappings else []
    return "\n".join([text.table(rows), *(text.table([[remark]]) for remark in remarks)])
