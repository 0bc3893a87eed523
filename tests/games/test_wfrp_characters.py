from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice, formula
from archersheet.core.model import interview
from archersheet.core.model.character import with_entry, with_item
from archersheet.games.wfrp.character import advancement, careers, fletching
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import load, profile, protection, score, with_skill
from archersheet.games.wfrp.game import Wfrp
from tests.making import hero

GAME = Wfrp({})
BOOK = GAME.book


def in_career(key, race="human", xp=1000):
    return with_entry(replace(hero(GAME), race=race, careers=(Post(BOOK.careers[key]).step,)), "Start", xp=xp)


@pytest.mark.parametrize(
    ("race", "career_class"),
    list(product(BOOK.races.values(), BOOK.creation.classes)),
    ids=lambda each: each.id,
)
def test_a_rolled_character_is_legal(race, career_class):
    rng = Random(1)
    for _ in range(15):
        made = interview.roll(GAME.creation.script, rng, {"race": race.id, "class": career_class.id})
        for key, text in race.characteristics.items():
            assert made.starter[key] - formula(text).bonus in formula(text).totals
        assert all(
            made.starter[key] >= least
            for key, least in career_class.entry_by_race.get(race.id, career_class.entry).items()
        )
        post, skills = careers.present_post(BOOK, made), [skill.id for skill in made.skills]
        assert post.career in GAME.creation.first_careers(race.id)
        assert post.career.career_class == career_class.id
        assert all(
            set(grant.one_of) & set(skills)
            for grant in (*race.skills, *post.skills(BOOK))
            if grant.chance == 100
        )
        assert len(skills) == len(set(skills))
        ((key, points),) = made.advances.items()
        assert points == advancement.step_of(BOOK, key) <= made.scheme[key]
        assert (made.fate >= 1, int(made.details["Age"]) >= 16, made.money >= 3 * 240, made.xp) == (
            True,
            True,
            True,
            0,
        )


@pytest.mark.parametrize(
    ("career", "chances"),
    [
        ("bounty-hunter", (20, 10, 0)),
        ("entertainer", (75, 25, 0)),
        ("gamekeeper", (50, 25, 50)),
        ("herdsman", (25, 0, 0)),
        ("hunter", (50, 25, 50)),
        ("roadwarden", (20, 0, 0)),
        ("trapper", (25, 0, 50)),
        ("archer", (100, 10, 50)),
        ("soldier", (0, 0, 0)),
    ],
)
def test_the_archery_skills_come_as_often_as_the_house_rules_say(career, chances):
    rng, count = Random(2), 400
    skills = [
        skill.id.partition(":")[0]
        for _ in range(count)
        for skill in GAME.creation.roll_character(rng, "", career).skills
    ]
    for skill, chance in zip(("accurate-fire", "rapid-fire", "fletching"), chances, strict=True):
        assert 100 * skills.count(skill) / count == pytest.approx(chance, abs=7 if 0 < chance < 100 else 0)


def test_the_advanced_careers_offer_their_archery_skills():
    def teaching(skill):
        return {
            post.career.id
            for post in careers.all_posts(BOOK)
            if not post.career.is_basic and any(careers.teaches(BOOK, post, skill))
        }

    assert teaching("Accurate Fire") == {"assassin", "duellist", "outlaw-chief", "targeteer", "witch-hunter"}
    assert teaching("Rapid Fire") == teaching("Fletching") == {"outlaw-chief", "targeteer"}


def test_switched_off_additions_are_not_rolled():
    game = Wfrp(dict.fromkeys(("archer_career", "accurate_fire", "rapid_fire", "fletching"), False))
    made = [game.creation.roll_character(Random(seed), "elf") for seed in range(150)]
    assert not {"archer", "accurate-fire", "fletching", "rapid-fire:bow"} & {
        each for one in made for each in game.catalogue.references(one)
    }


@pytest.mark.parametrize(
    ("race", "career"), [("dwarf", "boatman"), ("", "targeteer"), ("ogre", ""), ("", "astronaut")]
)
def test_an_impossible_wish_is_refused(race, career):
    with pytest.raises(Refusal):
        GAME.creation.roll_character(Random(1), race, career)


def test_a_skill_from_two_careers_counts_once():
    twice = with_skill(
        BOOK, with_skill(BOOK, hero(GAME), "very-strong", "Boatman"), "very-strong", "Labourer"
    )
    assert score(twice, "s") == score(hero(GAME), "s") + 1


def test_a_scheme_is_a_ceiling_on_all_advances_ever_bought():
    soldier = advancement.advance(BOOK, in_career("soldier"), "bs").take(Dice())
    archer = advancement.career(BOOK, soldier, Post(BOOK.careers["archer"])).take(Dice())
    assert "already bought" in advancement.advance(BOOK, archer, "bs").objection
    targeteer = advancement.career(BOOK, archer, Post(BOOK.careers["targeteer"])).take(Dice())
    assert not advancement.advance(BOOK, targeteer, "bs").objection
    assert (targeteer.xp, profile(targeteer)["bs"]) == (700, 35)


@pytest.mark.parametrize(
    ("race", "goal", "price", "objection"),
    [
        ("human", "bodyguard", 100, ""),
        ("human", "scribe", 200, ""),
        ("dwarf", "sapper", 100, ""),
        ("human", "sapper", 100, "Dwarf only"),
        ("human", "assassin", 100, "listed exit"),
    ],
)
def test_a_career_change_has_its_price(race, goal, price, objection):
    offer = advancement.career(BOOK, in_career("mercenary", race), Post(BOOK.careers[goal]))
    assert offer.price == price
    assert objection in offer.objection if objection else not offer.objection


def test_the_cheapest_way_to_targeteer():
    def way(start):
        route = careers.routes(BOOK, in_career(start))["targeteer", ""]
        return route.cost, len(route.posts)

    assert (way("archer"), way("soldier"), way("scribe")) == ((100, 1), (200, 2), (300, 2))


def test_spread_shot_needs_accurate_fire_and_bs_50():
    def objection(bs, skills):
        return advancement.skill(
            BOOK, with_entry(hero(GAME, skills=skills, bs=bs), "", xp=100), "spread-shot"
        ).objection

    assert (
        bool(objection(49, ["accurate-fire"])),
        bool(objection(50, [])),
        objection(50, ["accurate-fire"]),
    ) == (True, True, "")


def test_armour_follows_what_is_worn():
    knight = hero(
        GAME, ["mail-shirt", "mail-coat", "breastplate", "shield", "mail-coif", "pot-helmet", "leather-jack"]
    )
    assert [str(each) for each in protection(BOOK, knight).values()] == ["2", "1/2", "1/2", "3/4", "2", "2"]
    assert (
        protection(BOOK, with_item(knight, replace(knight.items[3], place="carried")))[
            "right-leg"
        ].points.value
        == 1
    )


def test_an_overload_slows_and_a_dwarf_carries_double():
    laden = hero(GAME, ["two-handed-sword", "halberd"], s=3, m=4)
    assert (load(BOOK, laden), load(BOOK, replace(laden, race="dwarf"))) == (
        (425, 300, 2, 2),
        (425, 600, 0, 4),
    )


def test_an_elf_bow_is_a_short_bow_for_others():
    archer = hero(GAME, ["elf-bow"])
    elf = replace(archer, race="elf")
    assert "d6 + 3, 16 / 32 / 150" in GAME.planner.describe_arm(archer, GAME.planner.arms(archer)[0]).text
    assert "d6 + 4, 32 / 64 / 300" in GAME.planner.describe_arm(elf, GAME.planner.arms(elf)[0]).text


@pytest.mark.parametrize(
    ("roll", "quality", "breaks"),
    [
        (41, "poor", 1),
        (95, "poor", 55),
        (40, "serviceable", 0),
        (31, "serviceable", 0),
        (30, "good", 0),
        (10, "excellent", 0),
    ],
)
def test_fletching_grades_by_the_margin(roll, quality, breaks):
    made, _ = fletching.fletch(BOOK, hero(GAME), fletching.Product("bow", "short-bow", ""), 1, 40 - roll)
    assert [(item.quality, item.break_chance) for item in made.items] == [(quality, breaks)]


def test_a_caster_finishes_a_level_before_the_next():
    def objection(caster, career):
        return advancement.career(BOOK, caster, Post(BOOK.careers[career])).objection

    wizard = replace(in_career("wizard-1"), advances={"w": 2, "int": 10})
    for skill in ("cast-spells:battle-1", "magical-sense", "rune-lore", "scroll-lore"):
        wizard = with_skill(BOOK, wizard, skill, "test")
    assert objection(wizard, "wizard-2").endswith("lacks I +10, Identify Plant and 2 spells of level 1.")
    assert not objection(wizard, "necromancer-1")
    wizard = with_skill(BOOK, advancement.with_advance(wizard, "i", 10), "identify-plant", "test")
    wizard = replace(wizard, affairs=replace(wizard.affairs, spells=("fire-ball", "steal-mind")))
    assert not objection(wizard, "wizard-2")


def test_a_missed_skill_can_be_bought_unless_it_is_inborn():
    boatman = in_career("boatman")
    offers = [each for line in advancement.skills_on_offer(BOOK, boatman).values() for each in line]
    assert [each.name for each in offers if "inborn" in each.objection] == ["Very Strong"]
    assert not advancement.skill(BOOK, boatman, "consume-alcohol").objection


def test_a_hand_weapon_is_a_real_one_and_is_not_given_twice():
    for career in ("hunter", "footpad", "pedlar", "outlaw"):
        for seed in range(5):
            held = [item.ref for item in GAME.creation.roll_character(Random(seed), "human", career).items]
            assert not BOOK.creation.weapon_kinds.keys() & held
            assert sum(each in BOOK.creation.weapon_kinds["hand-weapon"] for each in held) <= 1
    assert {ref for kind in BOOK.creation.weapon_kinds.values() for ref in kind} <= BOOK.melee_weapons.keys()


def test_paper_shows_an_overload_at_movement_and_what_hide_is_against():
    laden = hero(GAME, ["two-handed-sword", "sword"], m=5, s=2)
    printed = {each.title: each.rows for each in GAME.presenter.sections(laden)}
    assert printed["Profile"][-1][:2] == ["Current", "3"]
    assert "Hide, minus the watcher's Initiative" in dict(printed["Tests"])
