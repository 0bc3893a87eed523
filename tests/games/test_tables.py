from archersheet.campaign import own_content
from archersheet.core.base.resources import table
from archersheet.games import game_type
from archersheet.games.lotr.game import Lotr
from archersheet.games.wfrp.character.careers import exit_terms
from archersheet.games.wfrp.combat.damage import effect_of
from archersheet.games.wfrp.content.tables import Career, Criticals, ExitCondition
from archersheet.games.wfrp.game import Wfrp

WFRP = Wfrp({}).book


def test_every_reference_in_the_tables_resolves(game_id):
    game, checked = game_type(game_id)({}), 0
    for kind in game.content_type().kinds():
        for record in game.catalogue.records(kind).values():
            own_content.require_resolved(game, kind, record)
            checked += len(list(own_content.references(record)))
    assert checked > 400


def test_every_wfrp_skill_that_is_named_has_a_listed_specialisation():
    records = [
        *WFRP.careers.values(),
        *WFRP.missile_weapons.values(),
        *WFRP.melee_weapons.values(),
        *WFRP.races.values(),
    ]
    named = {
        each.id
        for record in records
        for each in own_content.references(record)
        if each.field.refers == ("skills",)
    }
    named |= {row[2] for chart in WFRP.creation.skill_charts for row in chart.rows}
    assert named <= WFRP.skill_ids.keys()


def test_exit_conditions_name_real_exits_and_specialities():
    for career in WFRP.careers.values():
        for terms in career.exit_conditions:
            assert terms.exit in career.exits
            assert set(terms.specialities) <= {each.id for each in WFRP.careers[terms.exit].specialities}
            assert set(terms.races) <= WFRP.races.keys()


def test_every_chart_covers_1_to_100():
    charts = WFRP.creation.career_charts + WFRP.creation.skill_charts
    assert len(charts) == 32
    for chart in charts:
        assert [roll for low, high, _ in chart.rows for roll in range(low, high + 1)] == list(range(1, 101))
    for chart in WFRP.creation.career_charts:
        assert {WFRP.careers[row[2]].career_class for row in chart.rows} == {chart.career_class}
    rows = table("wfrp/criticals.json", Criticals).chart
    assert [row.up_to for row in rows] == list(range(10, 101, 10))
    assert all(
        effect_of(part, number)
        for row in rows
        for number in row.effects
        for part in ("head", "arm", "body", "leg")
    )


def test_all_the_careers_are_there():
    basic = sum(career.is_basic for career in WFRP.careers.values())
    assert (basic, len(WFRP.careers) - basic) == (63 + 1, 66)


def test_lotr_races_name_real_skills_and_edges():
    book = Lotr({}).book
    for race in book.races.values():
        assert {
            *race.skills,
            *race.skill_bonuses,
            *(skill for each in race.packages for skill in each.skills),
        } <= book.skills.keys()
        assert {*race.edges, *race.flaws} <= book.edges.keys()


def test_every_rule_has_an_explanation_and_takes_its_default(game_id):
    for rule in game_type(game_id)({}).rules.catalogue.values():
        assert rule.explanation.endswith(".")
        assert rule.checked(rule.default) == rule.default


def test_every_stock_foe_can_attack_and_survives_the_bestiary(game_id):
    game = game_type(game_id)({})
    for record in game.catalogue.records("foes").values():
        foe = game.catalogue.foe(record)
        again = game.catalogue.foe(game.catalogue.as_foe(foe, "kept"))
        assert game.presenter.card_in_words(again) == game.presenter.card_in_words(foe)
        assert [game.planner.describe_arm(again, arm) for arm in game.planner.arms(again)] == [
            game.planner.describe_arm(foe, arm) for arm in game.planner.arms(foe)
        ]
        assert not game.planner.describe_arm(foe, game.planner.arms(foe)[0]).is_unskilled


def test_an_exit_with_two_kinds_of_condition_says_that_it_needs_both():
    terms = ExitCondition("lawyer", races=("elf", "dwarf"), any_skill=("law",))
    career = Career(id="clerk", name="Clerk", exits=("lawyer",), exit_conditions=(terms,))
    assert exit_terms(WFRP, career, "lawyer") == "Elf or Dwarf, and Law only"


def test_arrows_are_worth_their_share_of_a_bundle():
    catalogue = game_type("wfrp").shared().catalogue
    ware = next(each for each in catalogue.wares() if each.ref == "arrow")
    (arrows,) = catalogue.new_items("arrow", 10)
    assert (ware.bundle, catalogue.worth(arrows, 10)) == (5, 2 * ware.price)
