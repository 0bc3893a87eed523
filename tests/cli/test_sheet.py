import json
from pathlib import Path

from msgspec.structs import replace

from archersheet.campaign.document import game_of, new_campaign
from archersheet.cli import main
from archersheet.storage import campaign_format

KEPT = Path(__file__).parents[1] / "formats" / "1"


def rows(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_row_is_that_of_roll_with_the_wounds_left(capsys, game_id):
    path = KEPT / f"{game_id}-campaign.json"
    saved = path.read_bytes()
    sheets, (rolled,) = rows(capsys, "sheet", path), rows(capsys, "roll", "--game", game_id)
    assert [row["name"] for row in sheets] == [each["name"] for each in json.loads(saved)["characters"]]
    assert sheets[0].keys() == {*rolled, "wounds_left"}
    assert main(["sheet", str(path)]) == 0
    assert (sheets[0]["name"] in capsys.readouterr().out, path.read_bytes()) == (True, saved)


def test_a_typed_in_character_needs_no_age_or_career(capsys, game_id, tmp_path):
    campaign = new_campaign(game_id, "New")
    veteran = replace(game_of(campaign).creation.blank("Old Hob"), details={"Age": "very"})
    (tmp_path / "new.json").write_bytes(
        b"".join(campaign_format.encode(replace(campaign, characters=(veteran,))))
    )
    (row,) = rows(capsys, "sheet", tmp_path / "new.json")
    assert (row["career"], row.get("age")) == (None, None)


def test_wfrp_rows_have_each_test_with_one_base_unclamped(capsys):
    for row in rows(capsys, "roll", "--game", "wfrp", "--count", 20, "--seed", 1):
        profile, skills, tests = row["profile"], row["skills"], row["tests"]
        assert (len(tests), tests["hide"]) == (32, profile["i"] + profile["cl"])
        assert tests["bribe"] == 100 + 20 * ("bribery" in skills)


def test_what_is_no_campaign_gets_one_line(capsys):
    assert main(["sheet", str(KEPT / "wfrp-pack.json")]) == 2
    assert capsys.readouterr().err.endswith("This is an Archersheet pack, not a campaign.\n")
