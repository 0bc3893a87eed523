"""Layouts of generators, wikis and sheets: which rows they give, and whose each list is."""

import json

import pytest

from archersheet.cli import profiles
from archersheet.core.base.records import Refusal
from tests.games.test_pasted_fighters import HEAD, LOTR, WFRP

SCORES = "4 33 25 3 3 7 30 1 29 29 29 29 29 29"
PROFILE = dict(zip(HEAD.split(), map(int, SCORES.split()), strict=True))
TABLE, SCHEME = f"{HEAD}\n{SCORES}\n", f"{HEAD}\n- - - - - +1 +10 - - - +10 - +10 -\n"
SHEET = """Name....: Gunda Stoll      Race: Halfling
=== BODY ===========
WS  BS  S  T  I
33  25  3  3  30
--- MIND AND SOUL ---
Dex Ld Int Cl WP Fel
29  29 29  29 29 29
A  W  SB  M  FP
1  7  3   4  2
--- ADVANCE SCHEME ---
WS  W
10  2
--- SKILLS ---
1. Cook
"""
LOTR_SHEET = """NAME: Tarn     RACE: Man (Middle Man)     ORDER(S): Rogue

ATTRIBUTES:           REACTIONS:
Bearing     6 (+0)    Stamina (Str/Vit)   +1
Nimbleness 12 (+3)    Swiftness (Nim/Per) +3
Perception  9 (+1)
Strength    7 (+0)
Vitality    8 (+1)
Wits        7 (+0)    Courage: 4

EDGES                 FLAWS
Dodge (x2): ducks     Grasping
RACE ABILITIES:
* Adaptable
SKILLS:
Stealth (Nim) +7      Climb(+2)
Lore: History ....... [+1]
"""


def named_lists(text):
    rows, problems = WFRP.reader.rows(text)
    assert not problems
    return [(row["name"], *(each["text"] for each in row["skills"] + row["trappings"])) for row in rows]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (json.dumps({"Folk": {"Hag": {"": {"Basic Profile": PROFILE}}}}), [("Hag",)]),
        (
            json.dumps([{"name": "Ada", "attrs": PROFILE, "skills": ["Row"], "gear": [{"name": "Club"}]}]),
            [("Ada", "Row", "Club")],
        ),
        (f'// by hand\n{{"name": "Pip", "skills": [], "attrs": {json.dumps(PROFILE)},}}', [("Pip",)]),
        (f"name: Lutz\n{TABLE}skills: [Row, Fish]", [("Lutz", "Row", "Fish")]),
        (SHEET + "\n" + SHEET.replace("Gunda", "Ute"), [("Gunda Stoll", "Cook"), ("Ute Stoll", "Cook")]),
        (
            f"Monk\n\nAdvance Scheme - Level 1\n{SCHEME}Advance Scheme - Level 2\n{SCHEME}"
            "Skills - Level 1\nRow\nSkills (level 2): Swim\nTrappings\nStaff",
            [("Monk - Level 1", "Row", "Staff"), ("Monk - Level 2", "Swim", "Staff")],
        ),
        (
            f"# Monk\n## Level 1\n{SCHEME}Skills: Row\n## Level 2\n{SCHEME}Skills: Swim\n"
            "## Trappings\n- Staff",
            [("Monk - Level 1", "Row", "Staff"), ("Monk - Level 2", "Swim", "Staff")],
        ),
        (
            f"## Gang\n**Leader**\n{TABLE}\n**Thug**\n{TABLE}\nSkills: Disarm\nLeader's gear: Sword",
            [("Leader", "Disarm", "Sword"), ("Thug", "Disarm")],
        ),
        (f"Orc\n{TABLE}\nGoblin\n{TABLE}Skills: Disarm", [("Orc",), ("Goblin", "Disarm")]),
        (f"Al\n{TABLE}Trappings\n- Shield\n- Armour (any)\n- Net", [("Al", "Shield", "Armour (any)", "Net")]),
        (
            f"Flisak (profesja podstawowa)\n{SCHEME}Przedmioty: bosak\nProfesje wyjściowe: żeglarz",
            [("Flisak", "bosak")],
        ),
    ],
)
def test_each_row_has_its_name_and_its_own_lists(text, rows):
    assert named_lists(text) == rows


def test_a_sheet_gives_its_scores_in_any_order_and_its_fate():
    (row,), _ = WFRP.reader.rows(SHEET)
    assert (list(row["profile"].values()), row["race"], row["fate"]) == (
        list(PROFILE.values()),
        "halfling",
        2,
    )


def test_what_one_row_alone_carries_is_left_out_for_the_others():
    text = f"## Gang\n**Leader**\n{TABLE}\n**Thug**\n{TABLE}\nGear: Club, Sword (leader only)"
    assert [len(each.lists["Trappings"]) for each in WFRP.reader.read(text).drafts] == [2, 1]


def test_an_index_of_letters_is_no_profile():
    with pytest.raises(Refusal, match="No WFRP profile"):
        WFRP.reader.read("\n".join(f"- {letter}" for letter in "ABIMSTW"))


def test_the_command_reads_a_lotr_sheet_in_columns(tmp_path):
    (tmp_path / "tarn.txt").write_text(LOTR_SHEET, "utf-8")
    (row,) = json.loads(profiles.run(str(tmp_path / "tarn.txt"), "lotr", as_json=True))
    assert (row["name"], row["race"], list(row["profile"].values())) == (
        "Tarn",
        "middle-man",
        [6, 12, 9, 7, 8, 7],
    )
    assert row["ranks"] == {"stealth": 7, "climb": 2, "lore:history": 1}
    assert (row["edges"], row["flaws"], row["abilities"]) == ({"dodge": 2}, ["grasping"], ["Adaptable"])
    assert "Tarn: No armour was read." in profiles.run(str(tmp_path / "tarn.txt"), "lotr", as_json=False)


def test_a_heading_within_a_lotr_stat_block_loses_nothing():
    text = "## Warg\nBrg 5, Nim 10, Per 11, Str 10, Vit 9, Wit 4\n### Tactics\nIt howls.\n### Skills\n"
    (row,), _ = LOTR.reader.rows(text + "| Skill | Ranks | Total |\n|-|-|-|\n| Track | 6 | +8 |")
    assert (row["name"], row["ranks"], row["description"]) == ("Warg", {"track": 6}, "Tactics\nIt howls.")
