"""`archersheet ground`, and so the readers of maps, and `forecast --ground`."""

import json

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import with_encounter
from archersheet.cli import commands
from archersheet.core.ground.pieces import MOST_SEGMENTS
from archersheet.storage import campaign_format, library
from tests.small_maps import dungeon, places, universal, written


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = commands.run([str(each) for each in arguments])
        said = capsys.readouterr()
        assert status == 0 or (status, said.out, said.err.count("\n")) == (2, "", 1)
        return said.err if status else json.loads(said.out) if "--json" in arguments else said.out

    return run


@pytest.fixture
def between(run, tmp_path):
    """Sight and the walk for each line, with a square of two yards and the lines in squares."""

    def ask(value, *lines):
        asked = written(tmp_path / "lines.json", [[2 * each for each in line] for line in lines])
        told = run("ground", written(tmp_path / "map", value), "--square", 2, "--between", asked, "--json")
        return [(each["sight"], each["walk"] and round(each["walk"] / 2, 1)) for each in told["between"]]

    return ask


def test_a_square_is_five_feet_and_only_what_is_on_the_picture_counts(run, tmp_path):
    path = written(tmp_path / "inn.dd2vtt", universal())
    assert run("ground", path, "--json") == {
        "yards": [16.667, 10],
        "pieces": {"wall": 7, "door": 1, "window": 1},
        "between": [],
    }
    assert "16.7 by 10 yards" in run("ground", path)


def test_places_count_from_the_pictures_corner_and_doors_hide_but_are_walked_through(between):
    assert between(universal(), (2, 3.5, 4, 3.5), (2, 3.5, 8, 3.5), (2.5, 3, 2.5, 0.5)) == [
        (True, 2),
        (False, 6),
        (True, 2.5),
    ]


def test_no_one_sees_through_ends_that_nearly_meet(between):
    found = between(universal(), (3, 4.005, 7, 4.005), (4, 1.005, 7, 1.005))
    assert [sight for sight, _ in found] == [False, False]


def test_no_way_leads_off_the_picture_round_a_wall(between):
    cliff = universal(line_of_sight=[places((15, 20), (15, 26))], portals=None)
    assert between(cliff, (2, 3, 8, 3)) == [(False, None)]


def test_a_small_object_is_solid_and_a_large_outline_has_room_in_it(between):
    pillar = places((12, 22), (13, 22), (13, 23), (12, 23), (12.008, 22))
    cave = places((15, 21), (19, 21), (19, 25), (15, 25), (15, 21))
    value = universal(line_of_sight=[], portals=[], objects_line_of_sight=[pillar, cave])
    (sight, walk), inside = between(value, (1, 2.5, 4, 2.5), (6, 2, 8, 2))
    assert (sight, 3 < walk < 4.5, inside) == (False, True, (True, 2))


@pytest.mark.parametrize(
    ("door", "expected"),
    [*((n, (True, 4)) for n in (0, 2, 9)), *((n, (False, 4)) for n in (1, 4, 5, 7)), (6, (False, None))],
)
def test_each_type_of_a_dungeons_door(between, door, expected):
    assert between(dungeon(door), (2.5, 2.5, 6.5, 2.5)) == [expected]


def test_a_dungeon_has_round_rooms_columns_water_and_no_way_out(run, between, tmp_path):
    corner, column, outside = between(
        dungeon(), (7.5, 2.5, 9.8, 0.2), (6.5, 3.5, 8.5, 3.5), (0.5, 2.5, -1, 2.5)
    )
    assert (corner, column[0], outside) == ((False, None), False, (False, None))
    told = run("ground", written(tmp_path / "d.json", dungeon()), "--square", 1, "--json")
    assert (told["yards"], told["pieces"]["pillar"], told["pieces"]["shallows"]) == ([10, 5], 1, 1)


ZIGZAG = places(*((11 + n % 2, 21 + n / 8000) for n in range(MOST_SEGMENTS + 2)))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([1], "not a map"),
        ({"archersheet": "campaign"}, "not a map"),
        ({"line_of_sight": []}, "`resolution`"),
        (universal(resolution={"map_size": {"x": 0, "y": 3}}), "`map_size`"),
        (universal(resolution={"map_size": {"x": 9000, "y": 3}}), "9,999 yards"),
        (universal(resolution={"map_size": {"x": 90000, "y": 3}}), "9,999"),
        (universal(line_of_sight=[[{"x": "west", "y": 1}]]), "line_of_sight[0][0].x"),
        (universal(portals=[{"bounds": places((1, 1))}]), "portals[0].bounds"),
        (universal(line_of_sight=[ZIGZAG]), "limit is 20,000"),
        (dungeon(rects=[]), "one room or more"),
        (dungeon(rects=[{"x": 0, "y": 0, "w": 10**6, "h": 10**6}]), "100,000 squares"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_map_gets_one_line_that_names_the_cause(run, tmp_path, value, words):
    assert words in run("ground", written(tmp_path / "map", value))


def test_bad_lines_name_their_file(run, tmp_path):
    path, lines = written(tmp_path / "map", universal()), written(tmp_path / "lines.json", [[1, 2, 3]])
    assert "lines.json: Expected `array` of length 4" in run("ground", path, "--between", lines)


def test_a_forecast_is_played_on_the_map_from_the_saved_places(run, tmp_path, game_id):
    campaign, saved = library.sample(game_id), tmp_path / "campaign.json"
    fight = campaign.encounters[0]
    inside = tuple(replace(each, place=(each.place[0] + 20, each.place[1] + 20)) for each in fight.combatants)
    saved.write_bytes(
        b"".join(campaign_format.encode(with_encounter(campaign, replace(fight, combatants=inside))))
    )
    size, wall = {"map_size": {"x": 70, "y": 50}}, places((25, 0), (25, 50))

    def undecided(*walls):
        path = written(tmp_path / "map", universal(resolution=size, line_of_sight=walls, portals=[]))
        return run("forecast", saved, "--fights", 10, "--ground", path, "--square", 1, "--json")["undecided"]

    assert (undecided(), undecided(wall)) == (0, 1)
    assert "needs --ground" in run("forecast", saved, "--square", 2)
