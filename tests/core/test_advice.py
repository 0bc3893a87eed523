from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import game_of
from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.core.advice import ceilings
from archersheet.core.advice.ranges import curves
from archersheet.core.advice.ranking import Advisor
from archersheet.core.advice.worth import expectations
from archersheet.core.base.slices import finish
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.volley_setup import prepare, settle
from archersheet.core.model.character import Setup, with_item, with_items
from archersheet.storage import library
from benchmarks import shots
from tests.making import answer, fight_of, hero, scene


def exhaustive(game, attack, goal, melee=False):
    best = 0
    for arm in (arm for arm in game.planner.arms(attack.attacker) if arm.melee == melee):
        for mode, aim in product(game.planner.modes(attack.attacker, arm, None), game.planner.aims()):
            for count in range(mode.least, mode.most + 1) if aim.time is not None else ():
                for arrows in product([target.id for target in attack.targets], repeat=count):
                    setup = replace(
                        attack.setup,
                        weapon=arm.id,
                        mode=mode.id,
                        aim=aim.value,
                        arrows=arrows,
                        fewer=True,
                        courage=(),
                    )
                    volley = prepare(
                        game.planner, settle(game.planner, attack.attacker, setup, attack.targets, None)
                    )
                    if not volley.objections:
                        best = max(
                            best, expectations(volley)[goal == "kills"] / (volley.time + aim.time * mode.aims)
                        )
    return best


@pytest.mark.parametrize("goal", ["wounds", "kills"])
@pytest.mark.parametrize("seed", range(20))
def test_the_first_choice_equals_exhaustive_search(game_id, seed, goal):
    rng = Random(seed)
    shot = shots.wfrp_shot(rng, 4) if game_id == "wfrp" else shots.lotr_shot(rng, 4)
    # Near, frail targets and a good archer make sharing the arrows worthwhile.
    shot["targets"] = [
        {**each, "distance": rng.uniform(0.5, 2), "wounds_left": rng.randint(1, 8)}
        for each in (shot["targets"] * 3)[:3]
    ]
    shot |= {"aim": 0, "rules": shot.get("rules", {}) | {"spread_most": 4}}
    shot["shooter"] |= {"bs": rng.randint(60, 120)} if game_id == "wfrp" else {"ranks": rng.randint(6, 12)}
    found = answer(shot, goal)
    assert found.advice[0].worth(goal) == pytest.approx(exhaustive(found.game, found.attack, goal), abs=1e-9)


@pytest.mark.parametrize("goal", ["wounds", "kills"])
@pytest.mark.parametrize("seed", range(8))
def test_the_spreads_that_are_skipped_could_not_have_won(game_id, seed, goal, monkeypatch):
    rng, campaign = Random(seed), library.sample(game_id)
    gentle = {"spread_damage": rng.choice([0, -1]), "spread_to_hit": rng.choice([0, -1, -2])}
    # Every other seed has a house rule by which a larger spread, being at longer range, is better.
    odd = {"wfrp": {"extreme_damage": 5}, "lotr": {"extended_tn": -20}}[game_id] if seed % 2 else {}
    campaign = replace(campaign, house_rules=gentle | odd)
    game = game_of(campaign)
    foes = rng.sample(list(game.catalogue.records("foes").values()), 3)
    targets = tuple(Target(game.catalogue.foe(foe), rng.uniform(1, 24)) for foe in foes)
    attack = OpenScene(replace(campaign, targets=targets), campaign.characters[0].id).attack

    def worths():
        return [each.worth(goal) for each in finish(Advisor(game, attack, goal).rank())]

    assert ceilings.farther_is_never_better(game.planner, attack, 0) == (not odd)
    bounded = worths()
    monkeypatch.setattr(ceilings, "farther_is_never_better", lambda *_: False)
    assert bounded == pytest.approx(worths(), abs=1e-9)


def test_the_ranking_covers_each_weapon_within_the_quiver(game_id):
    campaign = library.sample(game_id)
    archer = campaign.characters[0]
    game = OpenScene(campaign, archer.id).game
    archer = with_item(archer, replace(archer.items[1], quantity=2))
    archer = with_items(archer, game.catalogue.new_items("javelin" if game_id == "wfrp" else "thrown-spear"))
    attack = OpenScene(replace(campaign, characters=(archer,)), archer.id).attack
    ranking = finish(Advisor(game, attack).rank())
    assert len({advice.setup.weapon for advice in ranking}) == 2
    assert max(len(advice.setup.arrows) for advice in ranking) == 2
    assert len({advice.title for advice in ranking}) == len(ranking)
    assert ranking[0].wounds == pytest.approx(exhaustive(game, attack, "wounds"))


@pytest.mark.parametrize("goal", ["wounds", "kills"])
@pytest.mark.parametrize("seed", range(6))
def test_blows_are_ranked_as_exhaustive_search_ranks_them(game_id, seed, goal):
    rng, campaign = Random(seed), library.sample(game_id)
    game = game_of(campaign)
    gear = ["sword", "dagger"] if game_id == "wfrp" else ["longsword"]
    fighter = replace(hero(game, gear, a=4, ws=rng.randint(30, 70)), setup=Setup(switches=("charge",)))
    foes = [game.catalogue.foe(each) for each in rng.sample(list(game.catalogue.records("foes").values()), 3)]
    targets = [
        Target(
            game.health.with_wounds_left(foe, rng.randint(1, 6)), 2, switches=rng.choice([(), ("parries",)])
        )
        for foe in foes
    ]
    attack = settle(game.planner, fighter, fighter.setup, targets, None)
    ranking = finish(Advisor(game, attack, goal, with_blows=True).rank())
    assert ranking[0].worth(goal) == pytest.approx(exhaustive(game, attack, goal, melee=True), abs=1e-9)


def test_the_range_chart_shows_where_rapid_fire_stops():
    campaign = library.sample("wfrp")
    scene = OpenScene(campaign, campaign.characters[0].id)
    found = {curve.name: curve for curve in finish(curves(scene.game, scene.attack, "wounds"))}
    assert (found["Rapid"].at(48) > 0, found["Rapid"].at(49), found["Single"].at(49) > 0) == (
        True,
        None,
        True,
    )
    assert found["Spread of 3"].at(2) > found["Single"].at(2)
    assert found["Spread of 3"].at(20) < found["Single"].at(20)


def test_an_archer_caught_in_melee_is_advised_to_draw_and_never_to_shoot():
    campaign, who = fight_of("wfrp", lambda game: hero(game, ["normal-bow", "sword"], a=1), "orc", distance=1)
    now = scene(campaign, who)
    bow, sword = (item.id for item in now.attacker.items if item.ref in ("normal-bow", "sword"))
    now = scene(now.with_weapon(bow), who)

    def with_sword(held):
        advisor = Advisor(
            now.game, now.attack._replace(readiness=now.readiness._replace(held=held)), with_blows=True
        )
        assert advisor.as_set() is None
        return next(each for each in finish(advisor.rank()) if each.setup.weapon.startswith(sword))

    assert with_sword(bow).text.endswith("once drawn")
    assert with_sword(bow).wounds == pytest.approx(with_sword(sword).wounds / 2)
