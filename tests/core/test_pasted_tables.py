"""Random tables in the layouts that people keep them in."""

import json

import pytest

from archersheet.cli import main
from archersheet.core.base.records import Refusal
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
    "Foundry in a fence": (
        f"```json\n{json.dumps(FOUNDRY)}\n```\n",
        "Barrow/d6/1-5 Dust & bones Cold/6 Grave goods",
    ),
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
    "a numbered title": (
        "Table 4.2: Swamp Hazards\nd8\tHazard\n1\tQuicksand\n2–4\tLeeches\n5–8\tGas",
        "Table 4.2: Swamp Hazards/d8/1 Quicksand/2-4 Leeches/5-8 Gas",
    ),
    "a post with a remark under it": (
        "**d4 Odd coins**\n\n1.\tSquare\n\n2.\tHoled\n\n3.\t2 stuck together\n\n4.\tWarm\n\nEDIT: thanks",
        "Odd coins/d4/1 Square/2 Holed/3 2 stuck together/4 Warm",
    ),
    "one column of Markdown": ("| Name |\n|---|\n| Ada |\n| Bo |\n| Cy |", "file/d3/1 Ada/2 Bo/3 Cy"),
    "numbers in the last column": ("Result,Roll\nFog,1-2\nRain,3\nSun,4-6", "file/d6/1-2 Fog/3 Rain/4-6 Sun"),
    "a wrapped line that starts with a range": (
        "d6 Camp\n1-2 A fire that was left\n3-4 days ago.\n3-5 Bones.\n6 A tent holding\n1d4 sleepers.",
        "Camp/d6/1-2 A fire that was left 3-4 days ago./3-5 Bones./6 A tent holding 1d4 sleepers.",
    ),
    "a wrapped line that starts with 1": (
        "d6 Inn\n1-2 Full.\n3-4 A bed costs\n1 shilling a night.\n5 Shut for\n2 weeks.\n6 Burnt.",
        "Inn/d6/1-2 Full./3-4 A bed costs 1 shilling a night./5 Shut for 2 weeks./6 Burnt.",
    ),
    "wrapped lines that start with a number and a capital": (
        "d20 Ruins\n1–9 Guarded by\n3 Orcs and a dog.\n10–19 Empty.\n20 Held by\n12 Dwarfs.",
        "Ruins/d20/1-9 Guarded by 3 Orcs and a dog./10-19 Empty./20 Held by 12 Dwarfs.",
    ),
    "a page break": (
        "Moors\nd6 Event\n1 Fog.\n2 Rain.\n3 Wind.\n\n47\n\nd6 Event\n4 Hail.\n5 Sun.\n6 Snow.",
        "Moors/d6/1 Fog./2 Rain./3 Wind./4 Hail./5 Sun./6 Snow.",
    ),
    "two columns in Markdown": (
        "## Fish\n| d6 | Fish | d6 | Fish |\n|--|--|--|--|\n"
        "| 1 | Eel | 4 | Pike |\n| 2 | Dab | 5 | Carp |\n| 3 | Cod | 6 | Roach |",
        "Fish/d6/1 Eel/2 Dab/3 Cod/4 Pike/5 Carp/6 Roach",
    ),
    "a list whose lines start with numbers": (
        "d4 In the pen\n2 goats\n3 sheep\n1 ox\nNothing",
        "In the pen/d4/1 2 goats/2 3 sheep/3 1 ox/4 Nothing",
    ),
    "two tables of 2d6": (
        "Wind\n2d6 Result\n2-7 Calm\n8-12 Gale\n\nTide\n2d6 Result\n2-6 Low\n7-12 High",
        "Wind/2d6/2-7 Calm/8-12 Gale\nTide/2d6/2-6 Low/7-12 High",
    ),
    "0 on a d10": ("d10\n1-5 Low\n6-9 Mid\n0 Top", "file/d10/1-5 Low/6-9 Mid/10 Top"),
    "a list whose lines start with dice": (
        "d4 Ambush\n\n1d4 Goblins\n\nd6 Wolves\n\nA troll\n\nBandits (2d6)\n",
        "Ambush/d4/1 1d4 Goblins/2 d6 Wolves/3 A troll/4 Bandits (2d6)",
    ),
    "a wrapped line that starts with dice": (
        "d4 Loot\n1 Coins:\n2d6 pennies\n2 A ring\n3 A cup\n4 Dust",
        "Loot/d4/1 Coins: 2d6 pennies/2 A ring/3 A cup/4 Dust",
    ),
    "an untitled list of foes": (
        "2d4 wolves\n1d6 Bandits\nA bear",
        "file/d3/1 2d4 wolves/2 1d6 Bandits/3 A bear",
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just a sentence.", "No table"),
        ("1-5 Fog\n9-6 Rain", "9–6 runs backwards"),
        ("1-5 Fog\n6-20000 Rain", "limit"),
        ("1 Fog\n2 " + "rain " * 1001, "5000"),
        ('{"name": "Fog"}', "results"),
        ('{"results": [{"range": [1, 2], "flags": ' + "[" * 100_000, "cannot be read"),
    ],
    ids=range(6),
)
def test_what_is_no_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_tables(text, "file")


def test_the_command_names_an_untitled_table_for_its_file(tmp_path, capsys):
    (path := tmp_path / "sky.csv").write_text("1,2,Fog\n4,4,Sun\n")
    assert main(["tables", str(path), "--json"]) == 0
    rows = [{"from": 1, "to": 2, "text": "Fog"}, {"from": 4, "to": 4, "text": "Sun"}]
    assert json.loads(capsys.readouterr().out) == [{"name": "sky", "dice": "d4", "rows": rows}]
    main(["tables", str(path)])
    assert "Gap: no row has 3." in capsys.readouterr().out
