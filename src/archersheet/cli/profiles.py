"""`archersheet profiles`: what the paste dialog would read."""

import sys

from archersheet.cli import text
from archersheet.core.pasting.reader import Draft, Reader
from archersheet.games import game_type
from archersheet.storage import files


def _remarks(reader: Reader, draft: Draft) -> list[str]:
    name = draft.name or "(unnamed)"
    doubts = (key for key in reader.scores if draft.number(key) is None)
    return [
        *(f"{name}: {reader.scores[key]} is left open; it was “{draft.cells[key][2:]}”." for key in doubts),
        *(f"{name}, {title.lower()}: {'; '.join(each)}" for title, each in draft.lists.items() if each),
        *(f"{name}: {line}" for line in draft.notes.splitlines() if line.strip()),
        *(f"{name}: {each}" for each in reader.gaps(draft) if not draft.is_scheme),
        *(f"{name}: “{each}” is not understood." for each in reader.unknown(draft)),
    ]


def run(file: str, game: str, *, as_json: bool) -> str:
    reader = game_type(game).shared().reader
    with text.reading(file, files.LARGEST_TEXT) as data:
        if as_json:
            found, problems = reader.rows(files.text_of(data))
        else:
            drafts, problems = reader.read(files.text_of(data))
    for problem in problems:
        print(text.table([[f"Not read: {problem}"]]), file=sys.stderr)
    if as_json:
        return text.as_json(found)
    rows = [["Name", "Kind", *reader.scores.values()]]
    for each in drafts:
        scores = ("?" if each.number(key) is None else each.cells[key] for key in reader.scores)
        rows.append([each.name or "(unnamed)", "scheme" if each.is_scheme else "profile", *scores])
    remarks = (text.table([[remark]]) for each in drafts for remark in _remarks(reader, each))
    return "\n".join([text.table(rows), *remarks])
