"""Movement, contact, charges, flight and the turn order, in both games."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from archersheet.campaign.fight import encounters, states, turns, volleys
from archersheet.campaign.fight.stage import Objection, Stage
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.fighter import Tactic
from archersheet.core.ground.pieces import Piece
from tests.fights.arena import KEY, Arena, duel
from tests.making import seeded


def test_those_within_three_yards_of_an_able_enemy_are_engaged(game_id):
    fight = Arena(game_id).hero().hero("Far", -0.1).foe(at=3).next()
    assert [fight[name].is_engaged for name in ("Hero", "Far", "Foe")] == [True, False, True]
    assert not fight.inflict("Foe", "helpless")["Hero"].is_engaged


def test_the_engaged_cannot_shoot_and_a_shot_into_their_melee_is_harder(game_id):
    fight = Arena(game_id).hero(gear=["bow"]).hero("Far", -10, ["bow"]).foe().next()
    assert fight.scene("Hero").attack.arm.melee  # the panel offers a blow instead
    assert "engaged in melee" in fight.take_up("Hero", "bow").objection("Hero")
    assert fight.lines("Far")["In a melee"] == {"wfrp": -10, "lotr": 4}[game_id]
    assert "In a melee" not in fight.edit(encounters.place, "Hero", (-20, 0)).lines("Far")


@pytest.mark.parametrize(("game_id", "yards", "bonus"), [("wfrp", 6, 10), ("lotr", 12, 2)])
def test_a_charge_follows_from_the_move_and_lasts_one_blow(game_id, yards, bonus):
    fight, standing = duel(game_id, yards, numbers={"a": 2}), duel(game_id).needs("Hero")
    assert abs(fight.do("Hero", turns.closing).needs("Hero") - standing) == bonus
    assert len(fight.scene("Hero").volley.arrows) == 1
    fight.attack("Hero", *fight.miss)
    assert "Hero charges Foe" in fight.story
    assert fight.until("Hero").needs("Hero") == standing


def test_walking_into_contact_gives_no_blow_in_wfrp_and_costs_an_action_in_lotr():
    assert "without a charge" in duel("wfrp", 12).do("Hero", turns.closing).objection("Hero")
    fight = duel("lotr", 7).do("Hero", turns.closing)
    assert fight.attack("Hero", 1, 1)["Hero"].actions == 2


def test_the_engaged_cannot_charge():
    fight = Arena("wfrp").hero().foe().foe("Other", 1 + 4j).next()
    fight.do("Hero", turns.going_to((1, 2))).choose("Hero", arrows=("Other",))
    assert (fight.objection("Hero"), fight.needs("Hero")) == ("", 40)


@pytest.mark.parametrize(("game_id", "faces", "yards"), [("wfrp", (), 64), ("lotr", (6, 6, 5), 40)])
def test_a_move_is_limited_and_paid_for(game_id, faces, yards):
    fight = duel(game_id, 300).do("Hero", turns.closing, *faces)
    assert fight["Hero"].place == yards
    assert "yards away" in fight.objection("Hero")
    assert not fight.game.combat.has_time(fight["Hero"])
    with pytest.raises(Objection, match="can cover"):
        fight.do("Hero", turns.closing)
    assert fight.edit(encounters.place, "Hero", (298, 0))["Hero"].is_engaged


def test_a_move_can_be_allowed_anyway_and_the_log_says_so():
    fight = duel("wfrp", 300).do("Hero", turns.going_to((200, 0)), anyway=True)
    assert fight["Hero"].place == 200
    assert "can cover 64 yards" in fight.story


def test_a_failed_run_test_halves_the_distance():
    assert duel("lotr", 300).do("Hero", turns.going_to((18, 0)), 1, 1)["Hero"].place == 9


@pytest.mark.parametrize(("wanted", "covered"), [(19, 19), (21, 20), (40, 20)])
def test_a_failed_sprint_covers_up_to_half_a_sprint_and_no_more(wanted, covered):
    fight = duel("lotr", 300).do("Hero", turns.going_to((wanted, 0)), 1, 2)
    assert fight["Hero"].place == covered
    with pytest.raises(Objection, match="failed the Run test"):
        fight.do("Hero", turns.going_to((covered + 1, 0)))
    assert fight.until("Hero").do("Hero", turns.going_to((covered + 1, 0)))["Hero"].place == covered + 1


@pytest.mark.parametrize("yards", [3.5, 5, 6.9, 7.4, 8, 10, 14, 15.5, 25, 200])
def test_moving_up_says_beforehand_whether_a_blow_will_follow(game_id, yards):
    fight = duel(game_id, yards)
    stage = Stage.of_encounter(fight.campaign, KEY)
    words = states.closing_words(stage.fight, stage["Hero"], stage["Foe"])
    fight.edit(turns.act, ["Hero"], turns.closing, seeded())
    can_strike = bool(fight["Hero"].near) and stage.fight.combat.has_time(fight["Hero"])
    assert (words != "Move, no blow") == can_strike
    assert (words == "Charge") == (fight["Hero"].contact == "charged")


def test_a_free_blow_leaves_a_waiting_second_shot_alone():
    fight = Arena("wfrp").hero(gear=["bow", "sword"], numbers={"i": 40}).foe(at=20).next()
    fight.change("Hero", loosed=1, setup=replace(fight["Hero"].setup, mode="rapid", arrows=("Foe", "Foe")))
    fight.edit(encounters.place, "Foe", (2, 0)).attack("Hero", 98, free_blow=True)
    assert "takes a free blow" in fight.story
    assert fight["Hero"].loosed == 1


def test_running_takes_the_round_but_a_step_goes_with_a_shot():
    run, step = turns.going_to((-19, 0)), turns.going_to((-4, 0))
    assert "takes the round" in duel("wfrp", 30, ["bow"]).do("Hero", run).objection("Hero")
    assert not duel("wfrp", 30, ["bow"]).do("Hero", step).objection("Hero")
    shot = duel("wfrp", 30, ["bow"]).attack("Hero", 98)
    with pytest.raises(Objection, match="only a step"):
        shot.do("Hero", run)
    assert shot.do("Hero", step)["Hero"].place == -4


def test_no_step_goes_with_aiming():
    step = turns.going_to((-2, 0))
    for first, second in ((step, turns.aiming), (turns.aiming, step)):
        with pytest.raises(Objection, match="whole round"):
            duel("wfrp", 30, ["bow"]).do("Hero", first).do("Hero", second)


@pytest.mark.parametrize("intent", [turns.aiming, turns.closing, turns.fleeing, turns.doing("other")])
def test_the_helpless_do_nothing(game_id, intent):
    fight = duel(game_id, 20, ["bow"]).inflict("Hero", "helpless")
    assert "cannot act" in fight.objection("Hero")
    with pytest.raises(Objection, match="cannot act"):
        fight.do("Hero", intent)


def test_a_reinforcement_does_nothing_before_it_arrives(game_id):
    fight = Arena(game_id).hero().foe(at=30).foe("Late", 20, ["bow"], arrives=3).next()
    with pytest.raises(Refusal, match="arrives in round 3"):
        fight.edit(volleys.attack_together, ["Late"], seeded())
    assert fight.until("Late").encounter.round == 3


def test_the_stunned_the_fled_and_the_surrendered_are_passed_over(game_id):
    fight = Arena(game_id).hero()
    for number, name in enumerate(("Stunned", "Fled", "Yielded", "Last")):
        fight.foe(name, 20 + 5j * number)
    fight.next().inflict("Stunned", "stunned", 1).do("Fled", turns.fleeing)
    fight.do("Yielded", turns.doing("surrender"))
    assert [fight.next().now for _ in range(4)] == ["Last", "Hero", "Stunned", "Last"]
    assert [each.id for each in fight.scene("Hero").targets] == ["Stunned", "Last"]


def test_each_engaged_enemy_has_a_free_blow_at_one_who_flees(game_id):
    fight = Arena(game_id).hero().hero("Friend", 30).foe().foe("Other", 2j).foe("Far", 9).next()
    fight.do("Hero", turns.fleeing, *fight.miss * 2, picks=())
    assert (fight["Hero"].out, fight.story.count("takes a free blow at Hero")) == ("fled", 2)
    assert (fight["Foe"].actions, fight["Foe"].blows_lost) == (0, 0)


def test_a_free_blow_is_easier_and_costs_no_attack():
    fight = duel("wfrp")
    assert fight.needs("Foe", free_blow=True) == 50
    assert fight.attack("Foe", 98, free_blow=True).next().objection("Foe") == ""


def test_a_blow_out_of_turn_is_this_rounds_and_not_the_nexts():
    fight = duel("wfrp").next().attack("Hero", 98)
    assert "no blows left" in fight.objection("Hero")
    assert (fight.next().now, fight.objection("Hero")) == ("Hero", "")


def test_there_is_no_second_blow_once_the_turn_is_over():
    assert "no blows left" in duel("wfrp").attack("Hero", 98).next().objection("Hero")


def test_walking_out_of_a_melee_draws_a_free_blow(game_id):
    fight = duel(game_id)
    fight.do("Hero", turns.going_to((-4, 0)), *fight.miss)
    assert "free blow" in fight.story
    assert not fight["Hero"].is_engaged


def test_one_who_must_flee_can_neither_strike_nor_close(game_id):
    fight = duel(game_id, 10).inflict("Hero", "must-flee")
    assert "must flee" in fight.objection("Hero")
    for intent in (turns.closing, turns.going_to((3, 0))):
        with pytest.raises(Objection, match="must flee"):
            fight.do("Hero", intent)
    assert fight.do("Hero", turns.going_to((-3, 0))).do("Hero", turns.fleeing)["Hero"].out == "fled"


def test_those_who_come_up_on_one_line_each_find_room(game_id):
    fight, names = Arena(game_id).hero(tactic=Tactic(defence="never")), ["A", "B", "C", "D"]
    for name in names:
        fight.foe(name, {"wfrp": 12, "lotr": 8}[game_id])
    fight.next().do(names, turns.closing)
    assert all(fight[name].is_engaged for name in names)
    assert min(abs(fight[a].place - fight[b].place) for a, b in combinations(names, 2)) > 2


def test_those_who_fall_short_do_not_stop_on_one_spot():
    fight = Arena("wfrp").hero().foe("A", 100).foe("B", 100).next().do(["A", "B"], turns.closing)
    assert (fight["A"].place, 2 < abs(fight["B"].place - 36) < 3) == (36, True)


def test_a_group_charges_and_strikes_and_its_summary_says_who_was_hit():
    fight = Arena("wfrp").hero(tactic=Tactic(defence="never"))
    fight.foe("A", 6, ["bow", "sword"]).foe("B", -6).foe("C", 30j, ["bow"]).foe("D", 40).next()
    fight.do(["A", "B"], turns.closing).edit(volleys.attack_together, list("ABCD"), Dice([45, 2, 98, 98]))
    assert fight.entries[-1].title == "3 attackers: Hero loses 2 wounds (1 hit); 1 could not attack"
    assert ["A charges Hero" in fight.story, "C shoots at Hero" in fight.story] == [True, True]
    assert fight.next().now == "D"


def test_a_group_does_not_carry_its_aim_to_another_target():
    fight = Arena("wfrp").foe(at=10, gear=["bow"]).hero().hero("Other", -3).next()
    fight.do("Foe", turns.aiming).until("Foe").edit(volleys.attack_together, ["Foe"], Dice([98]), "Other")
    assert "needed 40" in fight.story


def test_a_fighter_in_contact_turns_on_whoever_is_there(game_id):
    fight = (
        Arena(game_id).hero(gear=["bow", "sword"]).foe().foe("Far", 20).next().choose("Hero", arrows=("Far",))
    )
    assert fight.take_up("Hero", "sword").scene("Hero").attack.setup.arrows == ("Foe",)
    fight.choose("Hero", arrows=("Far",))
    assert fight.until("Hero").scene("Hero").attack.setup.arrows == ("Foe",)


def test_without_a_map_a_blow_engages_and_a_typed_distance_holds(game_id):
    fight = Arena(game_id, uses_map=False).hero().foe(at=30).foe("Far", 40, distances={"Hero": 11})
    fight.change("Hero", distances={"Far": 11}).next().choose("Hero", arrows=("Foe",))
    assert fight.attack("Hero", *fight.miss)["Foe"].is_engaged
    assert "11 yards away" in fight.until("Hero").choose("Hero", arrows=("Far",)).objection("Hero")
    fight.do("Hero", turns.closing, *fight.miss)
    assert [each.id for each in fight["Hero"].near] == ["Far"]


def test_cover_shelters_from_all_but_those_in_the_same_patch(game_id):
    fight = (
        Arena(game_id, pieces=(Piece("cover-1", "hard-cover", ((20, 0),), 6),))
        .hero(gear=["bow"])
        .hero("Near", 15, ["bow"])
    )
    fight.foe(at=20).next()
    assert [any("cover" in label for label in fight.lines(name)) for name in ("Hero", "Near")] == [
        True,
        False,
    ]


def test_light_belongs_to_the_encounter(game_id):
    fight = Arena(game_id, light="darkness").hero(gear=["bow"]).foe(at=20, gear=["bow"]).next()
    assert fight.lines("Hero")["Darkness"] == fight.lines("Foe")["Darkness"] != 0


def test_the_surprised_lose_a_round_and_cannot_defend(game_id):
    fight = Arena(game_id).hero(skills=["dodge-blow"] if game_id == "wfrp" else []).foe()
    fight.edit(encounters.set_surprised, ["Hero"], surprised=True).next()
    hit = {"wfrp": (10, 1), "lotr": (6, 6, 6, 1, 1, 1)}[game_id]
    assert fight.now == "Foe"
    assert fight.attack("Foe", *hit, picks=())["Hero"].wounds < fight["Hero"].stats.full
    assert fight.next().now == "Hero"


def test_the_hidden_are_revealed_by_attacking(game_id):
    fight = Arena(game_id).foe(at=10, gear=["bow"], hidden=True).hero(tactic=Tactic(defence="never")).next()
    assert "Foe" not in fight.heard
    assert not fight.attack("Foe", *fight.miss)["Foe"].hidden
    assert "Foe misses Hero" in fight.heard


def test_initiative_can_be_typed():
    fight = Arena("lotr").hero().foe().change("Hero", initiative_set=None).change("Foe", initiative_set=None)
    assert fight.next(1, 2, 6, 5).now == "Foe"
    assert fight.next().next().encounter.round == 2  # it is not rolled again


def test_ending_the_fight_clears_what_passes(game_id):
    fight = duel(game_id).inflict("Hero", "must-flee").inflict("Hero", "bleeding")
    fight.change("Foe", switches=("parries", "prone")).campaign = turns.end_fight(fight.campaign, KEY)
    assert (fight.kinds("Hero"), fight["Foe"].switches) == (["bleeding"], ())
