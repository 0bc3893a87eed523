"""What a GM would have had them do."""

from archersheet.campaign.fight import forecasts, spoils, turns
from archersheet.campaign.fight.stage import Stage
from archersheet.core.combat import tactics, weapon_choice
from archersheet.core.combat.actions import Move, TakeAim
from archersheet.core.combat.fighter import BYSTANDERS, Tactic
from archersheet.core.ground.pieces import Piece
from tests.fights.arena import KEY, SWORD, Arena
from tests.fights.test_laws import match, played
from tests.making import seeded

HOLD = Tactic("hold", "never")


def choice(arena, name):
    fight = Stage.of_encounter(arena.until(name).campaign, KEY, seeded()).fight
    return tactics.own(fight, fight.by_id[name])


def why_not(arena):
    return forecasts.why_not(forecasts.forecast_of(arena.campaign, KEY).start, played(arena, 5))


def test_one_with_no_bow_waits_beside_the_archers_and_alone_goes_forward(game_id):
    arena = Arena(game_id).hero().foe(at=100)
    assert isinstance(choice(arena, "Hero"), Move)
    assert choice(Arena(game_id).hero().hero("Archer", 3j, ["bow"]).foe(at=60), "Hero") is None


def test_an_archer_takes_shelter_from_another(game_id):
    wall = Piece("wall", "low-wall", ((3, 1), (3, 5)))
    arena = Arena(game_id, pieces=(wall,)).hero(gear=["bow"]).foe(at=30, gear=["bow"], tactic=HOLD)
    move = choice(arena, "Hero")
    assert Stage.of_encounter(arena.campaign, KEY).fight.ground.shelter(move.to, 30)


def test_a_poor_shot_is_aimed_and_a_good_one_is_not():
    def aims(skill):
        arena = Arena("wfrp").hero(gear=["bow"], numbers={"bs": skill}, tactic=HOLD)
        return isinstance(choice(arena.foe(at=40, gear=["bow"]), "Hero"), TakeAim)

    assert (aims(15), aims(60)) == (True, False)


def test_the_blows_left_after_a_kill_go_to_another_foe():
    arena = Arena("wfrp").hero(numbers={"a": 6, "s": 10, "ws": 90}).foe("A", 2).foe("B", 2j).next()
    arena.edit(turns.play_foes, seeded(), just_one=True)
    assert (arena["A"].dead, arena["B"].dead) == (True, True)
    assert not any("killed; " in each.title for each in arena.entries)


def test_the_helpless_come_last(game_id):
    arena = Arena(game_id).hero().foe("Sleeper", 1).foe("Awake", 2j).inflict("Sleeper", "helpless", 9)
    assert choice(arena, "Hero").targets[0].id == arena.scene("Hero").targets[0].id == "Awake"


def test_a_bystander_is_left_alone_gets_away_and_counts_for_no_one(game_id):
    arena = Arena(game_id).foe(at=12).foe("Servant", 10, side=BYSTANDERS).hero(tactic=HOLD)
    tally = played(arena, 10)
    assert (tally.undecided, "Servant" in tally.wounds_lost, BYSTANDERS in tally.wins) == (0, False, False)
    assert abs(arena.edit(turns.play_foes, seeded())["Servant"].place - 10) > 3
    assert "Servant" not in str(spoils.outcome(arena.campaign, KEY).fates)


def test_a_distant_room_stays_put_until_it_hears_the_heroes(game_id):
    def stirs(yards):
        wall = Piece("wall", "wall", ((5, -10), (5, 10)))
        return choice(Arena(game_id, pieces=(wall,)).foe(at=yards).hero(), "Foe") is not None

    assert (stirs(15), stirs(40)) == (True, False)


def test_those_who_cannot_harm_a_ghost_withdraw_and_are_told_why():
    arena = match("wfrp", {"Party": ["soldier"] * 2, "Foes": ["ghost"]}, 10)
    assert (played(arena, 5).wins, why_not(arena)) == ({"Foes": 5}, "Only magic harms Foes 0.")


def test_a_foe_that_is_walled_in_is_named(game_id):
    cell = Piece("cell", "wall", ((8, -2), (12, -2), (12, 2), (8, 2), (8, -2)))
    arena = Arena(game_id, pieces=(cell,)).hero().foe(at=10)
    assert why_not(arena) == "No one of the party can reach or shoot Foe."


def test_one_trip_does_not_leave_the_sword_sheathed_but_a_brawler_keeps_to_fists(game_id):
    def weapon(mode):
        arena = Arena(game_id).hero().foe(at=1).take_up("Hero", "unarmed").choose("Hero", mode=mode)
        fight = Stage.of_encounter(arena.next().campaign, KEY).fight
        return weapon_choice.melee_way(fight, fight.by_id["Hero"]).arm.item.ref

    assert weapon({"wfrp": "grapple", "lotr": "trip"}[game_id]) == SWORD[game_id]
    assert weapon("melee") == "unarmed"


def test_an_aim_past_a_melee_is_followed_by_the_shot():
    wall = Piece("wall", "wall", ((0, 40), (5, 40)))
    arena = Arena("lotr", pieces=(wall,)).foe("Scout", 20, ["bow"], tactic=HOLD).foe("Orc", 7)
    arena.hero("Near", 6).hero("Far", -2, ["bow"]).next().edit(turns.play_foes, seeded(), just_one=True)
    assert arena.story.count("Scout aims at Far") == arena.story.count("Scout shoots at Far") == 1
