"""What the players see and remember among walls."""

from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import PARTY, encounter_of, with_encounter
from archersheet.campaign.fight import encounters, grounds, turns, volleys
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.table import Table
from archersheet.campaign.players.view import players_view
from archersheet.core.chance.dice import Dice
from archersheet.storage import campaign_format, library
from tests.ground.test_sight_and_ways import box, piece

DOOR, BACK_DOOR = piece("door", 4j, 6j), piece("door", 6 + 4j, 6 + 6j)
TABLE = box("table", 2 + 8j, 3 + 9j)
HOUSE = (
    piece("wall", 4j, 0, 6, 6 + 4j),
    piece("wall", 6j, 10j, 6 + 10j, 6 + 6j),
    DOOR,
    BACK_DOOR,
    TABLE,
)
OUTSIDE, INSIDE = (-3, 5), (1, 5)


class Scene:
    """One hero outside a house, and two foes of a kind in it."""

    def __init__(self, game_id, pieces=HOUSE):
        campaign = library.sample(game_id)
        fight = campaign.encounters[0]
        hero = replace(next(each for each in fight.combatants if each.side == PARTY), place=OUTSIDE)
        foes = [each for each in fight.combatants if each.body and each.body.name[-1] in "12"][:2]
        foes = [replace(each, place=(4, 1 + 8 * number)) for number, each in enumerate(foes)]
        self.key, self.hero, self.foes = fight.id, hero.id, [each.id for each in foes]
        self.campaign = with_encounter(campaign, replace(fight, combatants=(hero, *foes), pieces=pieces))

    def start(self):
        self.campaign = turns.next_turn(self.campaign, self.key, Dice(rng=Random(1)))
        return self

    def put(self, who, place):
        self.campaign = encounters.place(self.campaign, self.key, who, place)

    def walk(self, who, place):
        self.campaign = turns.act(
            self.campaign, self.key, [who], turns.going_to(place), Dice(rng=Random(1)), anyway=True
        )

    def change(self, **fields):
        self.campaign = with_encounter(
            self.campaign, replace(encounter_of(self.campaign, self.key), **fields)
        )

    @property
    def seen(self):
        return players_view(self.campaign, fight=self.key).fight


@pytest.fixture
def scene(game_id):
    return Scene(game_id).start()


def test_a_shut_room_and_those_in_it_are_missing(scene):
    chart = scene.seen.chart
    assert [*chart.tokens] == [each.fighter for each in scene.seen.order] == [scene.hero]
    assert (TABLE in chart.pieces, DOOR in chart.pieces, chart.fog.shows(3 + 5j)) == (False, True, False)


def test_a_room_is_remembered_without_its_foes_and_is_saved(scene, tmp_path):
    scene.put(scene.hero, INSIDE)
    assert len(scene.seen.chart.tokens) == 3
    scene.put(scene.hero, OUTSIDE)
    (tmp_path / "c.json").write_bytes(b"".join(campaign_format.encode(scene.campaign)))
    scene.campaign = campaign_format.load(tmp_path / "c.json")
    chart = scene.seen.chart
    assert ([*chart.tokens], TABLE in chart.pieces, chart.fog.shows(3 + 5j)) == ([scene.hero], True, True)
    assert not any(each.holds(3 + 5j) for each in chart.fog.now)


def test_nothing_is_remembered_of_the_gms_preparing_or_of_another_ground(game_id):
    scene = Scene(game_id)
    scene.put(scene.hero, INSIDE)
    scene.put(scene.hero, OUTSIDE)
    assert not scene.start().seen.chart.fog.shows(3 + 5j)
    scene.put(scene.hero, INSIDE)
    scene.put(scene.hero, OUTSIDE)
    scene.campaign = grounds.on_ground(scene.campaign, scene.key, HOUSE)
    assert not scene.seen.chart.fog.shows(3 + 5j)


def test_what_a_foe_does_out_of_sight_is_not_told_nor_is_the_door_that_it_opens(scene):
    scene.put(scene.hero, (9, 5))
    scene.put(scene.hero, OUTSIDE)
    before = scene.seen
    scene.walk(scene.foes[0], (7.5, 5))
    assert BACK_DOOR.id in Table(scene.campaign, scene.key).ground.opened
    assert scene.seen == before


def test_the_length_of_a_way_out_of_sight_is_not_told(scene):
    scene.walk(scene.foes[0], (-1, 9))
    assert scene.seen.feed[0].text.endswith(" comes into sight")
    scene.walk(scene.foes[0], (1, 1))
    assert scene.seen.feed[0].text.endswith(" goes out of sight")


def test_an_attack_from_out_of_sight_names_no_one(scene):
    foe = FightScene(scene.campaign, scene.key, scene.foes[0])
    foe = FightScene(foe.with_choices(allow_anyway=True), scene.key, scene.foes[0])
    scene.campaign = volleys.loose(foe, Dice(rng=Random(1)))
    assert scene.seen.feed[0].text.startswith("Someone unseen ")


def test_a_foe_that_has_been_seen_keeps_its_number(scene):
    first, second = scene.foes
    scene.put(second, (-5, 5))
    name = Table(scene.campaign, scene.key).body(second).name
    scene.put(second, (4, 9))
    scene.put(first, (-5, 5))
    assert (name[-1], Table(scene.campaign, scene.key).body(second).name) == ("1", name)


def test_an_unseen_area_is_remembered_once_a_hero_has_passed_through(game_id):
    scene = Scene(game_id, (box("unseen", 0j, 6 + 10j), TABLE)).start()
    assert (scene.seen.chart.fog.shows(3 + 5j), scene.seen.chart.pieces) == (False, [])
    scene.walk(scene.hero, (7, 5))
    assert (scene.seen.chart.fog, scene.seen.chart.pieces) == (None, [TABLE])


def test_with_the_fog_off_walls_hide_nothing(scene):
    scene.change(fog=False)
    assert (len(scene.seen.chart.tokens), scene.seen.chart.fog) == (3, None)
