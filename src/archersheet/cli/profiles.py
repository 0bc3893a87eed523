"""`archersheet profiles`: what the paste dialog would read."""

from archersheet.cli import text
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.content.tables import ABBREVIATIONS, CHARACTERISTICS
from archersheet.storage import files


def run(file: str, *, as_json: bool) -> str:
    with text.reading(file, files.LARGEST_TEXT) as data:
        found = pasted.read(files.text_of(data))
    if as_json:
        return text.as_json(
            [
                {
                    "name": each.name,
                    "kind": each.kind,
                    "profile": each.profile,
                    "note": each.note,
                    "open": each.doubts,
                }
                for each in found
            ]
        )
    rows, remarks = [["Name", "Kind", *ABBREVIATIONS]], []
    for each in found:
        name = each.name or "(unnamed)"
        rows.append(
            [name, each.kind, *("?" if value is None else str(value) for value in each.profile.values())]
        )
        remarks += [
            f"{name}: {CHARACTERISTICS[key][0]} is left open; it was “{cell}”."
            for key, cell in each.doubts.items()
        ]
        remarks += [f"{name}: {each.note}"] if each.note else []
    return "\n".join([text.table(rows), *remarks])
