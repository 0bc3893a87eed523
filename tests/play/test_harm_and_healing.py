"""I am hit, treatment and passing time, in the real window."""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.campaign.journal import log
from archersheet.campaign.play.conditions import afflict
from archersheet.campaign.play.passing import pass_time
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.model.conditions import Condition
from archersheet.core.model.spans import read_span
from archersheet.games import game_type
from archersheet.games.lotr.character.model import RankedSkill
from archersheet.games.wfrp.character.model import with_skill
from tests.play.test_readers import scribbles


def make(user, place=0, **fields):
    user.window.session.edit("Set", lambda c: with_body(c, replace(c.characters[place], **fields)))


def teach(user, place, skill):
    book = user.window.session.game.book
    make(user, place, skills=with_skill(book, user.campaign.characters[place], skill, "test").skills)


def hit(user, text):
    user.press("H")
    user.enter("Damage", text)


def rest(user, length):
    user.press("R")
    user.enter("How long", length)


def lately(user):
    return "\n".join(each.text for each in list(log.newest_first(user.campaign.log))[:6])


@pytest.mark.parametrize(
    ("text", "read"),
    {
        "7 left arm": ("", 7, "left-arm"), "7 to the L leg": ("", 7, "left-leg"), "7ra": ("", 7, "right-arm"),
        "Head 7": ("", 7, "head"), "7 34": ("", 7, "left-arm"), "7, rolled 10": ("", 7, "head"),
        "7 arrow body": ("missile", 7, "body"), "fell 4 yards": ("fall", 4, ""), "fire": ("fire", None, ""),
    }.items(),
)  # fmt: skip
def test_a_hit_is_read_as_players_say_it(text, read):
    assert game_type("wfrp").shared().hazards.read(text) == read


def test_any_report_of_a_hit_is_read_or_refused(game_id):
    hazards = game_type(game_id).shared().hazards
    for text in ("7 arm", "7 nose", "d6+3", "2d6", "-3", "1.5", "7 101", "7 34 head", "1000"):
        with pytest.raises(Refusal):
            hazards.read(text)
    for text in scribbles(6, 2000):
        with suppress(Refusal):
            assert hazards.read(text).location in ("", *hazards.locations)


def test_toughness_and_armour_come_off_with_the_working_shown(user):
    user.press("H")
    user.type("Damage", "6 body")
    assert "Damage 6 − Toughness 3 − armour 1 = 2\nIlse Brandt takes 2 wounds, and has 7 left." in user.text
    user.press("Return")
    assert user.character.damage == 2
    assert "Toughness 3" in user.last_entry


def test_with_no_place_the_attackers_roll_is_asked_for(user):
    hit(user, "6")
    assert not user.character.damage
    user.roll(2)
    assert user.character.damage == 3


def test_a_critical_waits_for_the_players_die_and_then_offers_fate(user):
    hit(user, "20 body arrow")
    assert not user.character.damage
    user.roll(99)
    assert "Fate point" in user.text
    user.press("Return")
    assert (user.character.dead, user.character.fate, user.character.insanity) == (False, 1, 1)


def test_enter_rolls_whatever_is_not_typed(user):
    hit(user, "14 arrow")
    user.roll(7)
    assert not user.character.insanity
    user.seed(1)
    user.press("Return")
    assert user.character.insanity == 1


def test_the_sixth_insanity_point_brings_its_test(user):
    make(user, insanity=5)
    hit(user, "14 body arrow")
    user.roll(10, 95)
    assert (user.character.insanity, len(user.character.affairs.particulars)) == (0, 1)


@pytest.mark.parametrize(
    ("text", "dice", "damage"), [("fall 4", [3], 5), ("fire", [4], 4), ("3 outright", [], 3)]
)
def test_falls_and_fire_use_the_same_door(user, text, dice, damage):
    hit(user, text)
    user.roll(*dice)
    assert user.character.damage == damage


def test_doses_of_poison_add_up(user):
    hit(user, "poison 2")
    user.roll(10, 90)
    hit(user, "poison")
    user.roll(90)
    assert [each.kind for each in user.character.conditions] == ["drowsy", "senseless"]


def test_a_condition_runs_out_and_bleeds_as_rounds_pass(player):
    player.press("C")
    player.type("Search", "Gashed")
    player.type("Wounds lost each round", 1)
    player.enter("Rounds (0 lasts until removed)", 2)
    rest(player, "1 round")
    assert (player.character.damage, player.character.conditions[0].rounds) == (1, 1)
    rest(player, "5 rounds")
    assert (player.character.damage, player.character.conditions) == (2, ())


def test_time_passes_for_a_foe_and_a_party_that_is_elsewhere(user):
    ambush = user.campaign.encounters[0]
    foe = next(each.id for each in ambush.combatants if each.body)
    extra = replace(user.character, id="late", conditions=(Condition("s", "Stunned", 2),))
    campaign = replace(user.campaign, characters=(*user.campaign.characters, extra))
    campaign = afflict(campaign, [foe], extra.conditions[0], ambush.id)
    campaign = pass_time(campaign, {foe: 0, "late": 0}, read_span("2 rounds", 10), Dice(), ambush.id)
    assert not any(body.conditions for body in campaign.bodies)


def test_no_one_bleeds_to_death_by_a_hasty_rest(player):
    player.press("C")
    player.enter("Search", "bleeding")
    before = player.campaign
    player.press("R", "Return")
    assert player.campaign is before
    assert "Treat that first" in player.text


def test_short_rests_add_up_and_the_player_may_change_what_mends(user):
    make(user, damage=6)
    for _ in range(3):
        user.press("R", "Return")
    assert user.character.damage == 5
    user.press("R")
    user.type("Wounds that Ilse Brandt mends", 4)
    user.enter("How long", "2 days")
    assert user.character.damage == 1


def test_the_heavily_wounded_mend_only_after_treatment_which_is_tried_once(user):
    make(user, damage=9)
    teach(user, 1, "heal-wounds")
    rest(user, "3 days")
    assert user.character.damage == 9
    user.command("treat")
    user.roll(1)
    rest(user, "2 days")
    assert user.character.damage == 6
    user.command("treat")
    user.choose("Treatment", "First aid")
    assert "first aid already" in user.text
    user.choose("Treatment", "Nursing")
    user.roll(1)
    rest(user, "1 day")
    assert user.character.damage == 3


def test_surgery_is_never_the_default_and_its_failure_kills(user):
    make(user, damage=9)
    teach(user, 1, "surgery")
    user.command("treat")
    assert user.find("Treatment").currentText() == "First aid"
    user.choose("Treatment", "Surgery")
    user.roll(100)
    assert user.character.dead


def test_everyone_selected_is_hit_and_treated(user):
    bleeding = Condition("b", "Bleeding", until_treated=True, bleed="1")
    for place in (0, 1):
        make(user, place, conditions=(bleeding,))
    teach(user, 2, "heal-wounds")
    user.go("Ambush at the ford")
    user.page.selected = [each.id for each in user.campaign.characters[:2]]
    hit(user, "1 outright")
    user.command("treat")
    user.roll(1, 1)
    assert [(each.damage, each.conditions) for each in user.campaign.characters[:2]] == [(1, ())] * 2


def test_lotr_rest_returns_weariness_and_courage_and_tests_each_week(user):
    user.go("The North Downs")
    make(user, damage=25, weariness=3, courage_spent=2, skills=(RankedSkill("healing", "Healing", 6),))
    rest(user, "3 hours")
    assert (user.character.weariness, user.character.courage_spent) == (1, 2)
    daily = user.window.session.game.recovery.pace(user.character).daily
    user.press("R")
    user.type("How long", "1 week")
    user.roll(6, 6, 5, 4)
    assert (user.character.weariness, user.character.courage_spent) == (0, 0)
    assert user.character.damage == 25 - 7 * daily - 4


def test_the_dead_and_the_absent_earn_no_xp(user):
    make(user, 1, dead=True)
    make(user, 2, attendance="absent")
    before = [each.xp for each in user.campaign.characters]
    user.go("Ambush at the ford")
    user.press("X", "Return")
    assert [each.xp - xp for each, xp in zip(user.campaign.characters, before, strict=True)] == [
        100,
        0,
        0,
        100,
    ]


def test_a_spell_falls_on_its_target(user):
    make(user, 1, damage=2)
    make(user, affairs=replace(user.character.affairs, power=20, spells=("cure-light-injury", "sounds")))
    user.click("Notes")
    user.click("Cast Cure Light Injury")
    user.choose("Target", "Odo")
    user.roll(1)
    assert user.campaign.characters[1].damage == 1
    user.click("Cast Sounds")
    user.choose("Note it on", "Ilse")
    user.enter("For rounds (0 is until removed)", 3)
    assert user.character.conditions[0].summary == "Sounds (3 rounds)"
    assert "The GM applies it" in lately(user)
