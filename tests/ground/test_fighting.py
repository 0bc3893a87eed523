"""The engine obeys the ground, in both games."""

from collections import deque
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.fight import encounters, forecasts, turns
from archersheet.campaign.fight.stage import Objection, Stage
from archersheet.cli.forecast import Job
from archersheet.core.advice.ranking import Advisor
from archersheet.core.advice.standing import where_to_stand
from archersheet.core.base.slices import finish
from archersheet.core.combat import referee, rounds, sizing_up, steering, tactics
from archersheet.core.combat.actions import Cast, TakeAim
from archersheet.core.combat.events import Moved
from archersheet.core.combat.fighter import Tactic
from archersheet.core.combat.forecast import Totals
from archersheet.core.model.magic import Spell
from archersheet.storage import campaign_format
from tests.fights.arena import KEY, Arena
from tests.ground.test_sight_and_ways import box, crosses, maze, piece
from tests.making import seeded

WALL = piece("wall", 5 - 4j, 5 + 4j)


def room(opening="door", **more):
    """From 5 to 15 across, with one way in, at 5."""
    return piece("wall", 5 + 0.8j, 5 + 5j, 15 + 5j, 15 - 5j, 5 - 5j, 5 - 0.8j), piece(
        opening, 5 - 0.8j, 5 + 0.8j, **more
    )


def opened(arena, dice=None):
    return Stage.of_encounter(arena.campaign, KEY, dice).fight


def test_no_one_shoots_aims_or_casts_at_what_a_wall_hides_unless_allowed(game_id):
    arena = Arena(game_id, pieces=(WALL,)).hero(gear=["bow"]).foe(at=10).next()
    reason = "Foe is out of sight, behind the wall."
    fight = opened(arena)
    hero, foe = fight.fighters
    assert arena.objection("Hero") == reason
    assert referee.objections(fight, hero, TakeAim(foe)) == [reason]
    assert referee.objections(fight, hero, Cast(Spell(id="x", name="X"), (foe,))) == [reason]
    assert reason in arena.choose("Hero", allow_anyway=True).attack("Hero", *arena.miss).story


def test_no_one_is_engaged_through_a_wall(game_id):
    arena = Arena(game_id, pieces=(WALL,)).hero(at=4.5).foe(at=5.5).next()
    assert not arena["Hero"].near
    assert "out of sight" in arena.objection("Hero")


def test_a_typed_distance_wins_and_without_the_map_there_are_no_walls(game_id):
    typed = Arena(game_id, pieces=(WALL,)).hero(gear=["bow"], distances={"Foe": 12})
    assert not typed.foe(at=10, distances={"Hero": 12}).next().objection("Hero")
    assert (
        not Arena(game_id, pieces=(WALL,), uses_map=False)
        .hero(gear=["bow"])
        .foe(at=10)
        .next()
        .objection("Hero")
    )


def test_the_panel_and_the_ranking_go_for_those_in_sight(game_id):
    arena = Arena(game_id, pieces=(WALL,)).hero(gear=["bow"]).foe("Behind", 7).foe("Far", 30j).next()
    scene = arena.scene("Hero")
    ranking = finish(Advisor(scene.game, scene.attack, with_blows=True, barred=scene.barred).rank())
    assert scene.attack.setup.arrows == ("Far",)
    assert {target for each in ranking for target in each.setup.arrows} == {"Far"}
    assert arena.choose("Hero", arrows=("Behind",)).until("Hero").scene("Hero").attack.setup.arrows == (
        "Far",
    )


def test_the_arrow_names_what_shelters_its_target(game_id):
    arena = Arena(game_id, pieces=room("window")).hero(gear=["bow"]).foe(at=6).next()
    assert arena.lines("Hero")["Window"] == {"wfrp": -20, "lotr": 5}[game_id]
    assert "Window" not in arena.change("Foe", switches=arena.game.combat.covers[:1]).lines("Hero")


def test_a_blow_across_a_low_wall_is_harder_in_wfrp(game_id):
    arena = Arena(game_id, pieces=(piece("low-wall", 1 - 5j, 1 + 5j),)).hero().foe().next()
    assert arena.lines("Hero").get("Low wall") == {"wfrp": -10, "lotr": None}[game_id]


def test_a_move_pays_for_the_way_round(game_id):
    arena = Arena(game_id, pieces=(WALL,)).hero(at=4).foe(at=-50).next().do("Hero", turns.going_to((6, 0)))
    assert arena["Hero"].place == 6
    assert 8 < arena["Hero"].moved < 9.5


def test_a_door_is_opened_in_passing_and_saved_open(game_id):
    arena = Arena(game_id, pieces=room()).hero(at=3).foe(at=12).next().do("Hero", turns.going_to((6, 0)))
    assert arena.encounter.pieces[1].state == "open"
    assert "opens a door" in arena.story


@pytest.mark.parametrize("state", ["locked", "secret"])
def test_a_locked_or_secret_door_is_passed_only_with_the_gms_leave(game_id, state):
    arena = Arena(game_id, pieces=room(state=state)).hero(at=3).foe(at=12).next()
    with pytest.raises(Objection, match="no way there"):
        arena.do("Hero", turns.going_to((6, 0)))
    assert arena.do("Hero", turns.going_to((6, 0)), anyway=True)["Hero"].place == 6


def test_a_window_takes_a_round_to_climb(game_id):
    arena = Arena(game_id, pieces=room("window")).hero(at=4).foe(at=-50).next()
    with pytest.raises(Objection, match="a whole round to climb"):
        arena.do("Hero", turns.going_to((11, 0)))
    assert arena.do("Hero", turns.going_to((6, 0)))["Hero"].acted


def test_no_token_is_left_in_a_wall(game_id):
    arena = Arena(game_id, pieces=(WALL,)).hero(at=2).foe(at=-50).next()
    assert arena.do("Hero", turns.going_to((4.9, 0)))["Hero"].place == 4.5
    assert arena.edit(encounters.place, "Foe", (5.1, 2))["Foe"].place == 5.5 + 2j


def test_an_enemy_is_stepped_round_and_can_hold_a_doorway(game_id):
    arena = Arena(game_id).hero().foe(at=3).next().do("Hero", turns.going_to((6, 0)))
    assert arena["Hero"].moved > 6.3
    arena = Arena(game_id, pieces=room(state="open")).hero(at=2).foe(at=5.2).next()
    with pytest.raises(Objection, match="Foe is in the way"):
        arena.do("Hero", turns.going_to((8, 2)))


def test_no_one_is_pressed_back_through_a_wall():
    arena = Arena("wfrp", {"pressed_back": 2}, pieces=(WALL,)).hero(at=2.5).foe(at=4.4).next()
    fight = opened(arena, seeded())
    fight.fighters[0].dealt = 3
    fight.combat.begin_round(fight)
    assert [(each.place, each.momentum) for each in fight.fighters] == [(2.5, "winning"), (4.4, "losing")]


def test_a_flier_crosses_deep_water():
    moat = box("rim", -5 - 9j, 15 + 9j), box("deep-water", 3 - 10j, 7 + 10j)
    for traits, reaches in (((), False), (("flies",), True)):
        arena = Arena("wfrp", pieces=moat).hero().foe(at=9, body={"creature_traits": traits}).next()
        assert bool(arena.edit(turns.play_foes, seeded())["Foe"].near) == reaches


@pytest.mark.parametrize(
    ("yards", "ground", "is_tested"),
    [
        (20, {}, True),
        (300, {}, False),
        (20, {"light": "darkness"}, False),
        (8, {"light": "darkness"}, True),
        (8, {"pieces": (WALL,)}, False),
    ],
)
def test_fear_needs_sight_and_light(game_id, yards, ground, is_tested):
    horror = {"wfrp": "causes-fear", "lotr": "terror"}[game_id]
    arena = Arena(game_id, **ground).hero().foe(at=yards, body={"creature_traits": (horror,)})
    assert ("a test of" in arena.edit(turns.next_turn, seeded()).story) == is_tested


@pytest.mark.parametrize("opening", ["door", "window"])
@pytest.mark.parametrize("weapon", ["sword", "bow"])
def test_a_foe_finds_its_way_to_a_hero_in_a_room(game_id, opening, weapon):
    arena = Arena(game_id, pieces=room(opening)).hero(at=7 + 4j).foe(at=18, gear=[weapon]).next()
    for _ in range(7):
        if "Foe shoots at" in arena.story or "Foe strikes" in arena.story or "Foe charges" in arena.story:
            return
        arena.edit(turns.play_foes, seeded())
    raise AssertionError(arena.story)


@pytest.mark.parametrize("at", [0, 4.5])
def test_someone_right_behind_a_door_is_met_by_opening_it(game_id, at):
    arena = Arena(game_id, pieces=room()).hero(at=at).foe(at=5.5).next().do("Hero", turns.closing)
    assert arena["Hero"].place.real < 5
    assert [each.id for each in arena["Hero"].near] == ["Foe"]


def test_a_door_stays_shut_until_it_is_reached(game_id):
    fight = opened(Arena(game_id, pieces=room()).hero(at=14 + 6j).foe(at=12 + 4j).next())
    assert not steering.approach(fight, *fight.fighters, 2).route.doors


def test_doors_do_not_stay_open_from_one_forecast_fight_to_the_next(game_id):
    arena = Arena(game_id, pieces=room()).hero(at=-3, gear=["bow"], tactic=Tactic("hold")).foe(at=12)

    def played(*batches):
        plan = forecasts.forecast_of(arena.campaign, KEY)
        for number in batches:
            deque(plan.batch("seed", number, 10, totals := Totals()), maxlen=0)
        assert not plan.start.ground.opened
        return totals

    assert played(0, 1) == played(1)
    assert played(1).wounds_lost["Hero"]


@pytest.mark.parametrize("seed", range(10))
def test_on_any_ground_tactics_cross_no_wall_and_never_stand_stuck(game_id, seed):
    random = Random(seed)
    walls, place = maze(random, 6)
    kinds = [random.choice(["wall"] * 5 + ["door", "door", "window", "low-wall"]) for _ in walls]
    pieces = (
        *(piece(kind, *wall) for kind, wall in zip(kinds, walls, strict=True)),
        piece("brush", place(), radius=3),
    )
    solid = [wall for kind, wall in zip(kinds, walls, strict=True) if kind == "wall"]
    arena = Arena(game_id, pieces=pieces)
    for number in range(6):
        gear = ["bow", "sword"] if number < 2 else ["sword"]
        (arena.hero if number % 2 else arena.foe)(f"N{number}", gear=gear, tactic=Tactic(morale=False))
        at = place()
        arena.edit(encounters.place, f"N{number}", (at.real, at.imag))
    fight = opened(arena, seeded(seed))
    for each in fight.fighters:
        each.asked = False
    while fight.sides_left > 1 and fight.round < 60 and (who := rounds.next_turn(fight)):
        deeds, is_able = fight.deeds, not (who.stats.barred or who.near or who.acted or who.loosed)
        tactics.play_turn(fight, who, tactics.own)
        if is_able and deeds == fight.deeds and not who.loading and who.chosen_arm.melee:
            assert not (sizing_up.is_roused(fight, who) and sizing_up.quarry_of(fight, who)), (
                who.name,
                who.place,
            )
    legs = [leg for each in fight.events if isinstance(each, Moved) for leg in pairwise(each.route)]
    assert legs
    assert not any(crosses(*leg, solid) for leg in legs)


def test_where_to_stand_finds_shelter_and_says_what_it_costs(game_id):
    low = piece("low-wall", 3 + 5j, 3 + 9j)
    arena = (
        Arena(game_id, pieces=(low,))
        .hero(gear=["bow"])
        .foe(at=25, gear=["bow"], tactic=Tactic("hold"))
        .next()
    )
    fight = opened(arena)
    *better, here = finish(where_to_stand(fight, fight.by_id["Hero"]))
    behind = next(each for each in better if each.title == "Behind the low wall")
    assert (here.title, here.move) == ("In the open", None)
    assert behind.takes < here.takes
    assert behind.costs_shot == (behind.move.yards > arena["Hero"].stats.paces[0].yards)

    scene = arena.scene("Hero")
    as_set = Advisor(scene.game, scene.attack._replace(readiness=None)).as_set()
    assert here.deals == pytest.approx(as_set.wounds * {"wfrp": 1, "lotr": 2}[game_id])
    arena.do("Hero", turns.going_to((behind.place.real, behind.place.imag)))
    assert "Low wall" in arena.lines("Foe")


def test_where_to_stand_offers_only_what_the_referee_allows(game_id):
    arena = Arena(game_id, pieces=room(state="locked")).hero(at=4, gear=["bow"]).foe(at=-9, gear=["bow"])
    fight = opened(arena.foe("Unseen", 2 + 9j, hidden=True).next())
    hero = fight.by_id["Hero"]
    *better, here = finish(where_to_stand(fight, hero))
    assert better
    assert not any(referee.objections(fight, hero, each.move) for each in better)
    assert not any("Unseen" in each.reason for each in (*better, here))
    arena.campaign = replace(arena.campaign, encounters=(replace(arena.encounter, uses_map=False),))
    assert finish(where_to_stand(opened(arena), arena["Hero"])) == []


def test_a_forecast_worker_plays_the_same_fights_from_the_saved_file(game_id):
    arena = Arena(game_id, pieces=(*room(), piece("brush", 0, radius=3))).hero(gear=["bow"]).foe(at=12 + 3j)
    job = Job(b"".join(campaign_format.encode(arena.campaign)), KEY, False, "seed", 50)
    here, there = (
        forecasts.forecast_of(each, KEY) for each in (arena.campaign, campaign_format.decode(job.campaign))
    )
    job.play(here, [0])
    assert job.play(here, [1]) == job.play(there, [1])
