from functools import partial

import pytest
from msgspec.structs import replace

from archersheet.campaign import characters
from archersheet.campaign.document import Combatant, body_of, game_of
from archersheet.campaign.fight import encounters, harm, turns, volleys
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import log
from archersheet.campaign.play import healing
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack_terms import Readiness
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.wfrp.character.model import score
from tests.making import act, fight_of, foes, hero, hurt, in_mode, loose, scene, seeded, until_turn_of

MISS = 98


def rest_of_round(campaign):
    taken = []
    while campaign.encounters[0].round == 1:
        table = Table(campaign, "fight")
        taken.append((table.body(table.encounter.now.combatant).name, table.encounter.now.initiative))
        campaign = turns.next_turn(campaign, "fight", seeded())
    return taken


def rapid_fight(count=6):
    campaign, me = fight_of(
        "wfrp", partial(hero, gear=["normal-bow"], skills=["rapid-fire:bow"], i=50, bs=60), "wolf", count
    )
    return in_mode(campaign, me, "rapid"), me


def test_six_foes_at_one_initiative_and_a_second_shot_each_act_once_in_a_stable_order():
    campaign, me = rapid_fight()
    assert rest_of_round(loose(campaign, me, MISS)) == [
        ("Hero", 50),
        *((f"Wolf {n}", 30) for n in range(1, 7)),
        ("Hero", 25),
    ]


def test_a_second_shot_waits_for_its_turn_and_costs_more_at_another_target():
    campaign, me = rapid_fight(2)
    campaign = loose(campaign, me, 10, 5, 100)
    with pytest.raises(Refusal):
        loose(campaign, me, MISS)
    campaign = until_turn_of(campaign, me)
    assert "already dead" in scene(campaign, me).volley.objections[0]
    turned = scene(campaign, me).with_pick(foes(campaign)[1])
    assert [arrow.needs for arrow in scene(turned, me).due.arrows] == [30]
    assert loose(turned, me, MISS).characters[0].items[1].quantity == 18
    held = turns.next_turn(campaign, "fight", seeded())
    assert (held.characters[0].items[1].quantity, scene(held, me).already_loosed) == (19, 0)


def test_loading_carries_from_round_to_round():
    campaign, me = fight_of("wfrp", partial(hero, gear=["crossbow"], i=50), "wolf")
    campaign = until_turn_of(loose(campaign, me, MISS), me)
    assert scene(campaign, me).volley.objections == ["Still loading: 1 more round. Ending the turn loads it."]
    assert not scene(until_turn_of(campaign, me), me).volley.objections


def test_a_repeater_empties_its_magazine_and_must_be_refilled():
    campaign, me = fight_of("wfrp", partial(hero, gear=["repeating-crossbow"], i=50), "wolf")
    campaign = in_mode(campaign, me, "single")
    for _ in range(5):
        campaign = until_turn_of(loose(campaign, me, MISS, MISS), me)
    assert scene(campaign, me).volley.objections == [
        "Still loading: 8 more rounds. Ending the turn loads it."
    ]


def test_aim_builds_up_and_is_lost_by_moving_or_changing_target():
    campaign, me = fight_of("wfrp", partial(hero, gear=["normal-bow"], i=50, bs=40), "wolf", 2)
    for _ in range(3):
        campaign = until_turn_of(act(campaign, me, turns.aiming), me)

    def needs(campaign):
        return scene(campaign, me).volley.arrows[0].needs

    first, second = foes(campaign)
    assert needs(campaign) == 60
    assert needs(act(campaign, first, turns.going_to((9, 0)))) == 55
    assert needs(act(campaign, me, turns.going_to((1, 0)))) == 40
    assert needs(scene(campaign, me).with_pick(second)) == 40


def test_the_surprised_lose_a_round_and_reinforcements_join_when_due():
    campaign, _me = fight_of("wfrp", partial(hero, i=10), "wolf", readiness=Readiness(surprised=1))
    game = game_of(campaign)
    campaign = encounters.add_foes(
        campaign,
        "fight",
        [game.catalogue.foe(game.book.foes["bear"])],
        Combatant("", arrives=2),
        30,
        seeded(),
    )
    assert rest_of_round(campaign) == [("Hero", 10)]
    second = until_turn_of(campaign, foes(campaign)[1]).encounters[0]
    assert (second.round, len(second.order)) == (2, 3)


def test_a_dodge_is_once_a_round_and_a_parry_costs_the_next_blow():
    campaign, me = fight_of(
        "wfrp", partial(hero, gear=["sword"], skills=["dodge-blow"], i=10, ws=50, w=20), "bear"
    )
    bear = foes(campaign)[0]
    assert "Press U to move up" in scene(campaign, bear).volley.objections[0]
    close = scene(encounters.place(campaign, "fight", bear, (2, 0)), bear)
    campaign = close.with_target(replace(close.targets[0], switches=("parries",)))
    campaign = loose(campaign, bear, 5, 10, 5, 50, 3, 5)
    assert [(each.defence, each.damage) for each in campaign.last_volley.results] == [
        ("dodge", 0),
        ("parry", 5 + 4 - 3 - 3),
    ]
    assert "no blows left" in scene(until_turn_of(campaign, me), me).volley.objections[0]


def test_a_charge_helps_the_first_blow():
    campaign, me = fight_of(
        "wfrp", partial(hero, gear=["sword"], skills=["strike-mighty-blow"], i=50, ws=40, a=2, s=4), "bear"
    )
    campaign = scene(in_mode(campaign, me, "melee"), me).with_choices(switches=("charge",))
    assert [(arrow.needs, arrow.damage_bonus) for arrow in scene(campaign, me).volley.arrows] == [
        (50, 5),
        (40, 5),
    ]


def critical(location, value, roll, *more):
    campaign, me = fight_of("wfrp", partial(hero, gear=["normal-bow"], i=50, w=5), "wolf")
    campaign = replace(campaign, characters=(replace(campaign.characters[0], fate=1),))
    return hurt(campaign, me, 5 + value, location, Dice([roll, *more])), me


def test_a_critical_counts_down_and_stops_attacks_while_it_lasts():
    campaign, me = critical("head", 1, 41, 2)
    assert scene(campaign, me).volley.objections == ["Hero cannot act: Stunned."]
    campaign = until_turn_of(campaign, me)
    assert (campaign.encounters[0].round, scene(campaign, me).volley.objections) == (3, [])


def test_a_critical_changes_later_rolls_until_it_is_treated():
    campaign, me = critical("head", 1, 51)
    assert scene(until_turn_of(campaign, me), me).volley.arrows[0].needs == 15
    assert scene(healing.heal(campaign, [me], 0, "fight", treats=True), me).volley.arrows[0].needs == 25
    lamed, _ = critical("left-leg", 1, 41)
    assert score(lamed.characters[0], "i") == 25


def test_bleeding_kills_and_fate_cheats_death():
    campaign, _me = critical("right-arm", 1, 71)
    refuses_fate = Dice([99], asks=True)
    refuses_fate.pick(1)
    campaign = turns.next_turn(campaign, "fight", refuses_fate)
    assert campaign.characters[0].dead
    saved = harm.cheat_death(campaign, campaign.characters[0].id, "fight").characters[0]
    assert (saved.dead, saved.fate, any(each.bleed for each in saved.conditions)) == (False, 0, False)


def test_a_burst_breaks_the_firearm_and_hits_its_user():
    campaign, me = fight_of("wfrp", partial(hero, gear=["pistol"], i=50), "wolf")
    shooter = loose(campaign, me, 99, 60, 4).characters[0]
    assert (shooter.items[0].broken, shooter.damage, [item.quantity for item in shooter.items[1:]]) == (
        "weapon",
        4,
        [19, 19],
    )


def test_shooting_puts_the_shield_away():
    campaign, me = fight_of("wfrp", partial(hero, gear=["normal-bow", "shield"], i=50), "wolf")
    assert loose(campaign, me, MISS).characters[0].items[2].place == "carried"


def lotr_fight():
    campaign, me = fight_of(
        "lotr",
        lambda game: granted(game.book, hero(game, ["longbow"], swiftness=50), "edge", "spread-shot"),
        "troll",
    )
    return campaign, me


def penalty(campaign, me):
    return sum(
        line.value for line in scene(campaign, me).volley.arrows[0].lines if line.rule == "extra_action"
    )


def test_lotr_counts_actions_with_reloading_and_the_penalty_for_extra_ones():
    campaign, me = lotr_fight()
    shot = loose(campaign, me, 1, 1)
    assert (penalty(campaign, me), penalty(shot, me), penalty(until_turn_of(shot, me), me)) == (0, -5, 0)
    assert penalty(in_mode(act(campaign, me, turns.aiming), me, "spread"), me) == -5


def test_a_lotr_dodge_replaces_defence_for_the_round_if_higher():
    campaign, me = lotr_fight()
    troll = foes(campaign)[0]

    def needs(campaign):
        return scene(campaign, me).volley.arrows[0].needs

    low, high = (act(campaign, troll, turns.doing("dodge"), *faces) for faces in ([1, 1], [6, 6, 3]))
    assert (
        needs(low) - needs(campaign),
        needs(high) - needs(campaign),
        needs(until_turn_of(high, me)) - needs(campaign),
    ) == (0, 5, 0)


def test_a_group_shoots_with_one_summary_and_does_not_act_again():
    campaign, _me = fight_of("wfrp", partial(hero, i=10, w=99), "goblin", 12)
    shot = volleys.attack_together(campaign, "fight", foes(campaign), seeded())
    assert log.latest(shot.log).title.startswith(
        f"12 attackers: Hero loses {shot.characters[0].damage} wounds"
    )
    assert [name for name, _ in rest_of_round(shot)] == ["Goblin 1", "Hero"]


def test_removing_the_one_whose_turn_it_is_skips_no_one():
    campaign, me = fight_of("wfrp", partial(hero, i=50), "wolf", 2)
    assert [name for name, _ in rest_of_round(characters.delete_character(campaign, me, seeded()))] == [
        "Wolf 1",
        "Wolf 2",
    ]


def test_two_fights_in_a_row_carry_wounds_and_arrows_over():
    campaign, me = fight_of("wfrp", partial(hero, gear=["normal-bow"], i=50), "wolf")
    campaign = hurt(loose(campaign, me, 10, 1), me, 3)
    campaign = encounters.duplicate_encounter(turns.end_fight(campaign, "fight"), "fight", "second")
    second = FightScene(turns.next_turn(campaign, "second", seeded()), "second", me)
    assert (second.attacker.damage, second.attack.supply.quantity, second.targets[0].body.damage) == (
        3,
        19,
        0,
    )
    assert body_of(campaign, foes(campaign)[0], "fight").damage == 3


def test_surprise_after_ones_turn_costs_the_next():
    campaign, me = fight_of("wfrp", partial(hero, i=50), "wolf")
    campaign = encounters.set_surprised(
        turns.next_turn(campaign, "fight", seeded()), "fight", [me], surprised=True
    )
    assert until_turn_of(campaign, me).encounters[0].round == 3


def test_no_one_loads_at_a_run():
    campaign, me = fight_of("wfrp", partial(hero, gear=["crossbow"], i=50), "wolf")
    campaign = act(until_turn_of(loose(campaign, me, MISS), me), me, turns.going_to((-40, 0)))
    assert "Still loading" in scene(until_turn_of(campaign, me), me).volley.objections[0]


def test_foes_are_placed_from_where_the_party_stands():
    campaign, me = fight_of("wfrp", hero, "wolf")
    game, campaign = game_of(campaign), encounters.place(campaign, "fight", me, (50, 7))
    campaign = encounters.add_foes(
        campaign, "fight", [game.catalogue.foe(game.book.foes["bear"])], Combatant(""), 30, seeded()
    )
    assert scene(campaign, me).targets[0].distance == 30


def test_removing_the_last_of_the_round_begins_the_next():
    campaign, me = fight_of("wfrp", partial(hero, i=10), "wolf")
    encounter = encounters.remove_combatants(until_turn_of(campaign, me), "fight", [me], seeded()).encounters[
        0
    ]
    assert (encounter.round, encounter.now.combatant) == (2, foes(campaign)[0])
