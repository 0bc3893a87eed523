from itertools import product
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.base.resources import table
from archersheet.core.chance.dice import Dice, DieWanted
from archersheet.core.chance.lines import total
from archersheet.core.combat.attack_terms import Attack, Target
from archersheet.core.game.checks import Attempt
from archersheet.core.model.character import Setup, with_entry
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effect_words import BY_THE_GM, gist_of
from archersheet.core.model.effects import Bonus
from archersheet.core.model.rules import Rule
from archersheet.games import game_type
from archersheet.games.lotr.character import advancement
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.character.birthright import missing_abilities
from archersheet.games.lotr.character.check_lines import skill_lines
from archersheet.games.lotr.character.model import absorbs
from archersheet.games.lotr.content import rules as lotr_rules
from archersheet.games.lotr.game import Lotr
from archersheet.games.wfrp.character.advancement import skill as skill_offer
from archersheet.games.wfrp.content import rules as wfrp_rules
from archersheet.games.wfrp.game import Wfrp
from tests.making import hero

WFRP, LOTR = Wfrp({}), Lotr({})


def figure(game, character, test, **keys):
    return game.checks.check(character, Attempt(test, **keys)).figure


def lotr_hero(race="middle-man", *things):
    made = LOTR.creation.blank("Hero", race)
    for thing in things:
        made = granted(LOTR.book, made, *thing.split(":", 1))
    return made


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (WFRP, "skills"),
        (WFRP, "creature_traits"),
        *product([LOTR], ("skills", "edges", "abilities", "creature_traits")),
    ],
)
def test_nothing_shipped_is_without_an_effect_or_a_line_for_the_gm(game, kind):
    for record in game.catalogue.records(kind).values():
        assert record.gist.endswith("."), record.id
        assert record.works or gist_of(record).endswith(BY_THE_GM), record.id
        assert record.provenance, record.id
        assert "own" not in record.provenance, record.id
        assert all(each.worth(game.rules) for each in record.effects if isinstance(each, Bonus)), record.id


@pytest.mark.parametrize("topic", ["fight", "character", "play"])
def test_the_typed_names_of_the_rules_are_those_of_the_files(game_id, topic):
    names = getattr({"wfrp": wfrp_rules, "lotr": lotr_rules}[game_id], f"{topic.title()}Rule")
    in_file = [rule.id for rule in table(f"{game_id}/{topic}_rules.json", tuple[Rule, ...])]
    assert sorted(get_args(names)) == sorted(in_file)


def share_passed(check, faces=()):
    """By trying every face of every die that is asked for."""
    try:
        return float(check.roll(Dice(faces)).passed)
    except DieWanted as wanted:
        if len(faces) > 9:
            return 1.0
        return sum(share_passed(check, (*faces, face + 1)) for face in range(wanted.sides)) / wanted.sides


def test_the_chance_of_every_test_is_the_share_of_rolls_that_pass(game_id):
    game, rng = game_type(game_id)({}), Random(5)
    character = game.creation.roll_character(rng)
    topics = game.checks.topics(character)
    assert len(topics) > 38
    for topic in topics:
        toggles = game.checks.check(character, Attempt(topic.id)).toggles
        switches = [each.id for each in toggles if rng.random() < 0.5]
        check = game.checks.check(
            character, Attempt(topic.id, rng.randint(-3, 3), rng.randint(0, 15), switches)
        )
        assert check.chance == pytest.approx(share_passed(check)), topic.id


def test_wfrp_bonuses_add_up_and_wait_to_be_claimed():
    trader = hero(WFRP, skills=["haggle", "charm", "etiquette"], fel=30, t=4, dex=35)
    claim = WFRP.checks.check(trader, Attempt("bargain")).toggles[0]
    assert len(WFRP.book.tests) == 38
    assert [figure(WFRP, trader, "bargain", switches=on) for on in ([], [claim.id])] == ["50%", "60%"]
    assert [figure(WFRP, trader, each) for each in ("poison", "pick-lock", "sneak")] == ["40%", "5%", "70%"]
    assert figure(WFRP, trader, "sneak", switches=["at a standard pace"]) == "40%"


def test_the_worst_margin_reached_says_what_a_failure_means():
    check = WFRP.checks.check(hero(WFRP, skills=["pick-pocket"], dex=30), Attempt("pick-pocket"))
    meanings = [check.roll(Dice([face])).meaning.removeprefix("Takes nothing.") for face in (49, 50, 70)]
    assert meanings == ["", " The attempt is noticed.", " Caught in the act, and surprised."]


def test_only_a_repeatable_skill_counts_twice_and_a_refund_takes_one_back():
    thief = hero(WFRP, skills=["pick-lock", "haggle", "haggle"], dex=35, fel=30)
    again = skill_offer(WFRP.book, thief, "pick-lock").take(Dice())
    assert [figure(WFRP, each, "pick-lock") for each in (thief, again)] == ["35%", "45%"]
    assert figure(WFRP, thief, "bargain") == "40%"
    assert figure(WFRP, WFRP.creation.take_back(again, again.ledger[-1]), "pick-lock") == "35%"


def test_the_helpless_cannot_act_but_still_resist(game_id):
    game = game_type(game_id)({})
    bound = replace(game.creation.blank("Hero"), conditions=(Condition("c", "Bound", limit="helpless"),))
    resisting = {"wfrp": "poison", "lotr": "stamina"}[game_id]
    objections = [game.checks.check(bound, Attempt(each)).objection for each in ("observe", resisting)]
    assert objections == ["Hero cannot act: Bound.", ""]
    with pytest.raises(Refusal, match="no test called"):
        game.checks.check(bound, Attempt("flying"))


def test_lotr_degrees_ties_and_untrained_tests():
    plain = lotr_hero()
    check = LOTR.checks.check(plain, Attempt("wits", against=14))
    rolls = ([1, 2], [4, 4], [6, 5], [6, 6, 2], [6, 6, 6, 2], [6, 6, 6, 6, 1])
    assert [check.roll(Dice(faces)).verdict for faces in rolls] == [
        "Disastrous failure", "Complete failure", "Failure",
        "Marginal success", "Superior success", "Extraordinary success",
    ]  # fmt: skip
    assert (
        not LOTR.checks.check(plain, Attempt("wits", against=7, switches=["opposed"]))
        .roll(Dice([3, 4]))
        .passed
    )
    assert figure(LOTR, plain, "climb") == "−2"
    assert "cannot be used untrained" in LOTR.checks.check(plain, Attempt("healing")).objection


def test_warwise_always_counts_and_accurate_follows_its_house_rule():
    archer = lotr_hero(
        "middle-man", "rank:ranged-combat:bows", "edge:warwise", "edge:warwise", "edge:accurate"
    )
    books = (LOTR.book, Lotr({"accurate": 1}).book)
    assert [total(skill_lines(book, archer, "ranged-combat:bows"), "roll") for book in books] == [7, 4]


def test_edges_hold_against_a_threat_when_unarmoured_and_when_hurt():
    brave = lotr_hero("middle-man", "edge:valour", "edge:armour-of-heroes", "edge:hardy")
    switch = LOTR.checks.check(brave, Attempt("willpower")).toggles[0]
    ways = ({}, {"threat": "fear"}, {"switches": [switch.id]})
    assert [figure(LOTR, brave, "willpower", **keys) for keys in ways] == ["+0", "+4", "+4"]
    assert absorbs(LOTR.book, brave).value == 2
    assert figure(LOTR, replace(brave, damage=14), "wits") == "−1"


@pytest.mark.parametrize("race", LOTR.book.races.values(), ids=lambda race: race.id)
def test_racial_abilities_count_nothing_twice(race):
    old = lotr_hero(race.id)
    born = LOTR.creation.roll_character(Random(1), race.id)
    racial = tuple(name for name in born.abilities if LOTR.book.ability(name.partition("(")[0]).races)
    assert (bool(missing_abilities(LOTR.book, old)), missing_abilities(LOTR.book, born)) == (True, [])
    assert all(born.ranks(each) for each in race.native if each.startswith("language"))
    new = replace(old, abilities=tuple(name for name in racial if not name.startswith("Skilled")))
    for skill, bonus in race.skill_bonuses.items():
        before, after = (total(skill_lines(LOTR.book, each, skill), "roll") for each in (old, new))
        assert after in (before, before - bonus), skill


def offer(character, key):
    return advancement.purchase(LOTR.book, with_entry(character, "", picks=9), key)


def test_an_edge_that_comes_with_the_race_is_not_had_twice():
    elf = lotr_hero("sinda", "ability:Farsightedness")
    both = granted(LOTR.book, elf, "edge", "keen-eyed")
    assert [figure(LOTR, each, "observe", switches=["edge:keen-eyed"]) for each in (elf, both)] == [
        "+0",
        "+0",
    ]
    assert offer(elf, "edge:keen-eyed").objection == "Keen-eyed comes with Farsightedness."


def test_the_attribute_cap_holds_for_life():
    man, elf = (replace(lotr_hero(race), attributes={"nimbleness": 12}) for race in ("dunadan", "sinda"))
    assert "stops at 12" in offer(man, "attribute:nimbleness").objection
    assert not offer(elf, "attribute:nimbleness").objection


def test_requisites_are_named_and_the_racial_price_is_for_native_skills():
    warrior = lotr_hero("dwarf", "order:warrior")
    assert offer(warrior, "ability:Warrior-born").objection == "Warrior-born needs Battle-hardened."
    assert offer(warrior, "ability:Swift Strike").objection == "Swift Strike needs 8 ranks in Armed Combat."
    assert not offer(
        granted(LOTR.book, warrior, "ability", "Battle-hardened"), "ability:Warrior-born"
    ).objection
    assert [offer(warrior, f"rank:{each}").price for each in ("language:khuzdul", "appraise")] == [1, 2]


def test_a_typed_in_character_has_the_courage_of_its_race():
    assert [lotr_hero(race).courage for race in ("sinda", "dunadan")] == [3, 4]


def first_attack(game, attacker):
    arm = next(each for each in game.planner.arms(attacker) if each.melee)
    attack = Attack(
        attacker, arm, Setup(mode="melee"), (Target(game.creation.blank("Foe"), 1),), (0,), None, None
    )
    return game.planner.plan(attack)


def test_fighting_skills_reach_the_attack():
    plain, brawler = (
        first_attack(WFRP, hero(WFRP, skills=each, ws=40)).arrows[0] for each in ([], ["street-fighting"])
    )
    assert (plain.needs, brawler.needs, brawler.damage_bonus - plain.damage_bonus) == (20, 40, 2)
    plain, heavy = (
        first_attack(LOTR, lotr_hero("dunadan", *each)).arrows[0] for each in ([], ["edge:hammerhand"])
    )
    assert heavy.damage_bonus - plain.damage_bonus == 2
