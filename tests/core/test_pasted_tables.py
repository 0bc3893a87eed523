"""Random tables in the layouts that people keep them in."""

import json

import pytest

from archersheet.core.pasting.random_tables import read_tables

FOUNDRY = {
    "name": "Barrow (1d6)",
    "formula": "1D6",
    "results": [
        {"type": "document", "name": "Grave goods", "documentUuid": "RollTable.x", "range": [6, 6]},
        {
            "type": "text",
            "name": "",
            "description": "<p>Dust &amp; <b>bones</b></p><p>Cold</p>",
            "range": [1, 5],
        },
    ],
}
# Each answer is a table to a line: its name, its dice, and its rows.
LAYOUTS = {
    "a forum's numbered list": (
        "**Tavern smells (1d4)**\n\n1. Wet dog\n2. *Burnt* fat\n3) Tar\n4: 2 old cheeses\n",
        "Tavern smells/d4/1 Wet dog/2 Burnt fat/3 Tar/4 2 old cheeses",
    ),
    "open ends": (
        "Reaction\n2d6 Result\n3 or less Attacks\n4—6 Wary\n7 − 10 Talks\n11+ Helps",
        "Reaction/2d6/2-3 Attacks/4-6 Wary/7-10 Talks/11-12 Helps",
    ),
    "ranges on their own lines": (
        "Ford, d%\n01-40\nShallow, and\nclear\n41-99\nDeep\n00\nA bridge of\n12 boats",
        "Ford/d100/1-40 Shallow, and clear/41-99 Deep/100 A bridge of 12 boats",
    ),
    "a wrapped line that starts with the next number": (
        "d4 Tolls\n1 The keeper asks for\n2 pennies a leg.\n2 No one is there.\n3 A queue of\n"
        "40 carts.\n4 It is free.",
        "Tolls/d4/1 The keeper asks for 2 pennies a leg./2 No one is there."
        "/3 A queue of 40 carts./4 It is free.",
    ),
    "columns with single spaces": (
        "Birds\nd10 Bird d10 Bird\n1-2 Rook 7 Wren\n3 2 owls 8-9 Grey heron\n4-6 Kite 10 Swan",
        "Birds/d10/1-2 Rook/3 2 owls/4-6 Kite/7 Wren/8-9 Grey heron/10 Swan",
    ),
    "weights and calls": (
        "Rain^3\n{Winds} and sleet\nSun ^2\n",
        "file/d6/1-3 Rain/4 {Winds} and sleet/5-6 Sun",
    ),
    "Markdown without outer bars": (
        "# Notes\nSome words.\n\nMore words.\n\n### Doors\nd4 | Door\n:-:|---\n1-3 | [[Locks|A lock]]\n"
        "4 | [Trap](oracle_rollable:my_set/trap_door)\n\nAsk Anna.\n\n### Locks\n\n| d2 | Lock |\n|-|-|\n"
        "| 1 | _Rusty_ |\n| 2 | New<br>and oiled |",
        "Doors/d4/1-3 [[Locks|A lock]]/4 [Trap](oracle_rollable:my_set/trap_door)\n"
        "Locks/d2/1 Rusty/2 New and oiled",
    ),
    "CSV with no header": (
        '1-2,"Salt, a pound"\r\n3,"Two\r\nlines"\r\n4-8,Nails\r\n',
        "file/d8/1-2 Salt, a pound/3 Two lines/4-8 Nails",
    ),
    "bars and two columns of numbers": (
        "1|10|Mud, deep\n11|11|Ice\n12|20|Dust",
        "file/d20/1-10 Mud, deep/11 Ice/12-20 Dust",
    ),
    "a later Foundry": (json.dumps(FOUNDRY), "Barrow/d6/1-5 Dust & bones Cold/6 Grave goods"),
    "two lists": (
        "d3 Hats\nFelt\n2d4 feathers\nStraw\n\nd2 things underfoot\n- Moss\n- 1d6 Toads\n",
        "Hats/d3/1 Felt/2 2d4 feathers/3 Straw\nthings underfoot/d2/1 Moss/2 1d6 Toads",
    ),
    "a web page": (
        "<h2>Omens</h2><table><tr><th>D6</th><th>Omen</th></tr><tr><td>1&ndash;5</td><td>A <i>red</i> moon"
        "</td></tr><tr><td>6</td><td>[[/r 1d4]] crows</td></tr></table>",
        "Omens/d6/1-5 A red moon/6 [[/r 1d4]] crows",
    ),
    "two tables from a PDF, with a gap and an overlap": (
        "Wells\nD6 Water\n1–2 Sweet.\n4–6 Foul.\nStiles\nD4 State\n1–3 Sound.\n3–4 Broken.",
        "Wells/d6/1-2 Sweet./4-6 Foul.\nStiles/d4/1-3 Sound./3-4 Broken.",
    ),
    "semicolons under a title": (
        "Cargo;;\n;;\nFrom;To;What\n1;3;Wool, raw\n4;4;Tin\n",
        "Cargo/d4/1-3 Wool, raw/4 Tin",
    ),
}


def told(text):
    return "\n".join(
        "/".join(
            [each.name, each.dice, *(f"{row.span} {row.text}".replace("–", "-", 1) for row in each.rows)]
        )
        for each in read_tables(text, "file")
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_and_survives_editing(layout):
    text, answer = LAYOUTS[layout]
    assert told(text) == answer
    for table in read_tables(text, "file"):
        [again] = read_tables(table.as_text(), "file")
        assert (again.dice, again.as_text()) == (table.dice, table.as_text())
