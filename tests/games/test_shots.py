import pytest

from archersheet.core.base.records import Refusal
from tests.making import answer, lotr, wfrp


def first(shot):
    return answer(shot).volley.arrows[0]


def spread(count):
    return {"mode": "spread", "arrows": [0] * count} if count > 1 else {}


@pytest.mark.parametrize("count", [1, 2, 3, 7, 10])
def test_a_wfrp_band_changes_exactly_at_its_limit(count):
    def band(distance):
        return first(wfrp(skills=["spread-shot"], target={"distance": distance}, **spread(count))).band

    for limit, at, past in ((6, "point-blank", "short"), (24, "short", "long"), (48, "long", "extreme")):
        assert (band(limit / count), band(limit / count + 0.01), band(limit / count + 1)) == (at, past, past)
    assert band(250 / count) == "extreme"
    with pytest.raises(Refusal, match="out of range"):
        band(250 / count + 0.01)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 10])
def test_a_lotr_band_and_increment_change_exactly_at_their_limits(count):
    def needs(distance):
        return first(lotr(target={"distance": distance}, **spread(count))).needs - 9

    for limit, at in ((5, -2), (30, 0), (60, 2), (150, 4), (180, 6), (210, 8)):
        assert (needs(limit / count), needs(limit / count + 0.01), needs(limit / count + 1)) == (
            at,
            at + 2,
            at + 2,
        )


@pytest.mark.parametrize(
    ("shot", "rule", "field", "usual", "without"),
    [
        (wfrp("crossbow"), "crossbow_rules", "needs", 55, 50),
        (wfrp(), "close_range_es", "damage_bonus", 4, 3),
        (wfrp("long-bow", bs=70), "unskilled_rule", "needs", 40, 10),
    ],
)
def test_switching_an_addition_off_gives_the_base_game(shot, rule, field, usual, without):
    assert getattr(first(shot), field) == usual
    assert getattr(first({**shot, "rules": {rule: False}}), field) == without


@pytest.mark.parametrize(
    ("shot", "rule"),
    [
        (wfrp("crossbow", rested=True), "resting"),
        (wfrp(aim=1), "aiming_allowed"),
        (wfrp(mode="snap"), "snap_shots"),
        (wfrp(mode="rapid", skills=["rapid-fire:bow"]), "rapid_fire"),
    ],
)
def test_a_way_to_shoot_that_is_switched_off_is_refused(shot, rule):
    assert first(shot).needs
    with pytest.raises(Refusal):
        first({**shot, "rules": {rule: False}})


def test_accurate_fire_can_be_switched_off():
    shot = wfrp(skills=["accurate-fire"], target={"armour": {"right-leg": 1}}, dice=[28, 1])
    assert answer(shot).results[0].location == "body"
    assert answer({**shot, "rules": {"accurate_fire": False}}).results[0].location == "right-leg"


def test_marksmanship_with_a_specialist_weapon_is_a_number_of_its_own():
    rules = {"marksmanship_specialist": 20}
    assert first(wfrp("long-bow", ["marksmanship", "specialist-weapon:longbow"], rules=rules)).needs == 70
    assert first(wfrp(skills=["marksmanship"], rules=rules)).needs == 60


def test_an_arrow_at_the_dead_is_rolled_without_a_critical():
    results = answer(
        wfrp(bs=100, mode="snap", arrows=[0, 0], target={"wounds_left": 0}, dice=[1, 5, 100, 1, 5])
    ).results
    assert [(result.hit, result.kills) for result in results] == [(True, True), (True, False)]


@pytest.mark.parametrize(
    ("shot", "reason"),
    [
        (wfrp(bs=0), "BS 0"),
        (wfrp(mode="snap", aim=1), "cannot be aimed"),
        (wfrp(arrows=[1]), "target 1"),
        (wfrp(arrows=[]), "1 shot"),
        (wfrp(skills=["marksmanshp"]), "marksmanshp"),
        (wfrp(skills=["rapid-fire:bows"]), "rapid-fire:bows"),
        (wfrp("longbow"), "long-bow"),
        (wfrp(rules={"aimng": "combined"}), "aimng"),
        (wfrp(rules={"point_blank": True}), "a number"),
        (wfrp(dice=[10]), "a d6 for the damage of arrow 1"),
        (wfrp(dice=[10, 7]), "Die 2 is 7"),
        (wfrp(colour="red"), "colour"),
        (wfrp("crossbow", ["spread-shot"], mode="spread", arrows=[0, 0]), "needs a bow"),
        (lotr(courage=[1]), "Courage"),
        (lotr(edges=["acurate"]), "acurate"),
        (lotr(mode="spread", arrows=[0, 0], rules={"spread_shot": "ability"}), "ability"),
        ({**lotr(), "shooter": {"nimbleness": 8, "ranks": 1, "weariness": 5}}, "Exhausted"),
    ],
)
def test_a_refusal_names_its_cause(shot, reason):
    with pytest.raises(Refusal, match=reason):
        answer(shot)


def test_a_shot_as_people_type_it_gets_the_same_answer():
    typed = {
        "Game": "WFRP",
        "weapon": "Normal Bow",
        "mode": "Rapid",
        "shooter": {"BS": "50", "skills": ["Rapid Fire: Bow"]},
        "targets": [{"Name": "Old Grom", "distance": 10, "wounds_left": 7.0, "T": 3}],
    }
    assert answer(typed).volley.arrows == answer(wfrp(mode="rapid", skills=["rapid-fire:bow"])).volley.arrows
    assert answer(typed).attack.targets[0].body.name == "Old Grom"
