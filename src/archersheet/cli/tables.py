"""`archersheet tables`: the random tables in a file."""

from pathlib import Path

from archersheet.cli import text
from archersheet.core.pasting.random_tables import read_tables
from archersheet.storage import files


def run(file: str, *, as_json: bool) -> str:
    with text.reading(file, files.LARGEST_TEXT) as data:
        tables = read_tables(files.text_of(data), "Table" if file == "-" else Path(file).stem)
    found, shown = [], []
    for each in tables:
        rows = [{"from": row.low, "to": row.high, "text": row.text} for row in each.rows]
        found.append({"name": each.name, "dice": each.dice, "rows": rows})
        shown += [["", ""], [each.dice, each.name], *([row.span, row.text] for row in each.rows)]
        shown += [["!", fault] for fault in each.faults()]
    return text.as_json(found) if as_json else text.table(shown[1:])
