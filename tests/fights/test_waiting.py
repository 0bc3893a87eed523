"""Delaying a turn, and holding a shot."""

import pytest

from archersheet.campaign.fight import encounters, forecasts, turns
from archersheet.campaign.fight.stage import Objection, Stage
from archersheet.core.base.records import Refusal
from archersheet.core.combat import tactics
from archersheet.core.combat.fighter import Tactic
from archersheet.core.combat.forecast import play_out
from archersheet.core.ground.pieces import Piece
from tests.fights.arena import KEY, Arena, duel
from tests.fights.test_same_rules import ends, reloaded
from tests.making import seeded

DELAY, STEP_IN, HOLD = map(turns.doing, ("delay", "step-in", "hold-shot"))
WALL = Piece("wall", "wall", ((10, 1), (10, 30)))
FRAIL = {"w": 1, "t": 1, "wound_levels": 1, "health": 1, "defence": 5}
KILLS = {"wfrp": (1, 5, 100), "lotr": (6, 6, 1, 5, 5)}


def three(game_id):
    return Arena(game_id).hero().foe().foe("Other", -2).next()


def saved(fight):
    fight.campaign = reloaded(fight.campaign)
    return fight


def turns_of(fight, count):
    return [saved(fight).next().now for _ in range(count)]


def test_a_delayed_turn_comes_at_the_end_of_the_round_and_is_back_in_place_in_the_next(game_id):
    fight = three(game_id).do("Hero", DELAY)
    assert [fight.now, *turns_of(fight, 4)] == ["Foe", "Other", "Hero", "Hero", "Foe"]
    assert "Hero delays" in fight.heard


def test_whoever_steps_in_acts_once_and_the_interrupted_goes_on(game_id):
    fight = saved(three(game_id).do("Hero", DELAY)).do("Hero", STEP_IN)
    assert [fight.now, *turns_of(fight, 2), fight.encounter.round] == ["Hero", "Foe", "Other", 1]
    assert (fight.next().now, fight.encounter.round) == ("Hero", 2)
    with pytest.raises(Refusal, match="not delaying"):
        fight.do("Hero", STEP_IN)


def test_waiting_neither_doubles_nor_skips_what_a_turn_brings(game_id):
    fight = three(game_id).inflict("Hero", "bleeding").inflict("Foe", "bleeding")
    fight.do("Hero", DELAY).do("Hero", STEP_IN).do("Hero", DELAY)
    assert turns_of(fight, 3) == ["Other", "Hero", "Hero"]
    assert [fight[name].body.damage for name in ("Hero", "Foe")] == [1, 1]


def test_only_whoever_acts_can_delay_and_not_when_last(game_id):
    fight = duel(game_id)
    with pytest.raises(Refusal, match="not Foe's turn"):
        fight.do("Foe", DELAY, anyway=True)
    with pytest.raises(Objection, match="last to act"):
        fight.next().do("Foe", DELAY)


def ambush(game_id, **foe):
    fight = Arena(game_id, pieces=(WALL,)).hero(gear=("bow", "sword")).foe(at=12 + 5j, **foe).next()
    return saved(fight.do("Hero", HOLD).next())


def test_a_held_shot_stops_a_move_where_it_is_first_seen(game_id):
    fight = ambush(game_id, numbers=FRAIL)
    asked = fight.question(fight.do, "Foe", turns.going_to((12, -1))).choice
    assert (asked.owner.id, asked.prompt) == ("Hero", "Foe comes into Hero's sight, 12 yards away.")
    fight.do("Foe", turns.going_to((12, -1)), *KILLS[game_id], picks=[0])
    assert (fight["Foe"].dead, fight["Foe"].place, fight["Hero"].holds_shot) == (True, 12 + 1j, False)
    assert "Foe comes into the sight of Hero\nHero kills Foe" in fight.heard


def test_after_a_miss_the_move_goes_on_and_there_is_no_second_shot(game_id):
    fight = ambush(game_id)
    fight.do("Foe", turns.going_to((12, -1)), *fight.miss)
    assert (fight["Foe"].place, fight["Hero"].holds_shot) == (12 - 1j, False)


def test_a_player_may_go_on_waiting_until_the_next_turn(game_id):
    fight = ambush(game_id).do("Foe", turns.going_to((12, -1)), picks=[1])
    assert fight["Hero"].holds_shot
    assert not fight.next()["Hero"].holds_shot


def test_an_arrival_draws_the_shot_which_costs_nothing_of_the_new_round(game_id):
    fight = Arena(game_id).hero(gear=("bow",)).foe(at=20, arrives=2).next().do("Hero", HOLD)
    fight.next(*fight.miss)
    assert (fight.now, fight.objection("Hero"), fight["Hero"].actions) == ("Hero", "", 0)
    assert "Hero misses Foe" in fight.heard


def test_being_revealed_or_shooting_from_hiding_draws_the_shot(game_id):
    fight = Arena(game_id).hero(gear=("bow",), tactic=Tactic(defence="never"))
    fight.foe(at=20, gear=("bow",), hidden=True).next().do("Hero", HOLD).next()
    before = fight.campaign
    assert len(fight.attack("Foe", *fight.miss * 2).campaign.last_volley.results) == 1
    assert "Hero misses Foe" in fight.heard
    fight.campaign = before
    fight.edit(encounters.set_hidden, ["Foe"], hidden=False).edit(turns.show_themselves, ["Foe"], seeded())
    assert "Hero shoots at Foe" in fight.story


def test_a_shot_is_held_only_with_a_missile_weapon_and_the_time_for_it(game_id):
    with pytest.raises(Refusal, match="missile weapon"):
        duel(game_id, 20).do("Hero", HOLD)
    with pytest.raises(Objection, match="engaged"):
        duel(game_id, 2, ("bow",)).do("Hero", HOLD)
    with pytest.raises(Objection, match="waiting already"):
        duel(game_id, 20, ("bow",)).do("Hero", HOLD).do("Hero", HOLD)


@pytest.mark.parametrize("seed", range(3))
def test_the_forecast_plays_on_from_a_wait_as_the_table_does(game_id, seed):
    fight = Arena(game_id, pieces=(WALL,)).hero(gear=("bow", "sword")).hero("Friend", 2j).foe(at=12 + 5j)
    campaign = saved(fight.next().do("Hero", HOLD).next().do("Friend", DELAY)).campaign
    unwatched = forecasts.forecast_of(campaign, KEY).start.copy(seeded(seed))
    watched = Stage.of_encounter(campaign, KEY, seeded(seed)).fight
    for each in (unwatched, watched):
        list(play_out(each, tactics.own))
    assert (unwatched.dice.faces, ends(unwatched)) == (watched.dice.faces, ends(watched))
    assert any(getattr(event, "seen_by", "") == "Hero" for event in watched.events)
