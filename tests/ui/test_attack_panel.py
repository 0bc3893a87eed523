import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from archersheet.campaign.document import with_body
from archersheet.campaign.journal import log
from archersheet.core.base.records import without
from archersheet.core.base.wording import slug
from archersheet.core.model.character import with_items
from archersheet.storage import campaign_format
from archersheet.ui.attack.ranking import RankingList
from tests.ui.fighting import add_foes, answer, enter, until


def chances(user):
    return [card.face.chance_text for card in user.panel.cards.shown]


def headlines(user):
    return [card.face.sentence for card in user.panel.cards.shown]


def change(user, character):
    user.window.session.edit("Change", lambda campaign: with_body(campaign, character))
    user.settle()


def forget(user, skill):
    change(user, replace(user.character, skills=without(user.character.skills, skill)))


def take_shot(user, place):
    ranking = user.find("Best shots", RankingList)
    row = [each.advice for each in ranking.rows].index(user.panel.advice.ranking[place])
    user.click_at(ranking, ranking.row_box(row).center().toPoint())


def test_a_newcomer_looses_a_spread_and_finds_it_all_there_again(player, game_id):
    assert chances(player) == {"wfrp": ["72%", "52%", "22%"], "lotr": ["100%", "100%", "42%"]}[game_id]
    assert "Third arrow" in player.panel.cards.shown[2].accessibleDescription()
    player.seed(4)
    player.click("Loose 3 arrows")
    while player.panel.question.choice.isVisible():
        player.press("Return")
    results, campaign = headlines(player), player.campaign
    assert all(results)
    assert (player.arrows(), campaign.targets[0].body.damage > 0) == (17, True)
    player.restart()
    assert (player.campaign, headlines(player)) == (campaign, results)
    assert "shoots at Goblin and Orc" in player.last_entry


def test_a_change_is_on_disk_without_any_saving(user):
    user.press("L")
    user.qtbot.waitUntil(lambda: user.window.sidebar.status.text() == "Saved")
    assert campaign_format.load(user.window.session.path) == user.campaign


def test_a_volley_is_one_undo_step_and_redo_shows_the_same_dice(player):
    before = player.campaign
    player.press("L")
    after, results = player.campaign, headlines(player)
    player.press("Ctrl+Z")
    assert (player.campaign, any(headlines(player))) == (before, False)
    player.press("Ctrl+Y")
    assert (player.campaign, headlines(player), player.arrows()) == (after, results, 17)


def test_repeating_a_shot_is_one_key(user):
    user.seed(2)
    user.press("L", "L")
    assert user.arrows() == 14


def test_the_same_dice_typed_and_rolled_give_the_same_outcome(player):
    player.seed(4)
    player.press("L")
    rolled, dice = player.campaign, log.latest(player.campaign.log).dice
    player.press("Ctrl+Z")
    player.qtbot.waitUntil(lambda: "to hit with arrow 1" in player.text)
    player.roll(*dice)
    assert (player.campaign.last_volley, player.campaign.targets) == (rolled.last_volley, rolled.targets)


def test_typed_dice_can_be_taken_back_and_a_wrong_one_is_named(user):
    before = user.campaign
    user.roll(99, 98)
    assert headlines(user) == ["Missed by 27", "Missed by 46", ""]
    user.roll(101)
    assert "“101” is not a face of a d100" in user.text
    user.press("Delete", "Backspace")
    assert headlines(user) == ["Missed by 27", "", ""]
    user.press("Escape")
    assert (user.campaign, any(headlines(user))) == (before, False)
    user.roll("00 99 98")
    assert headlines(user) == ["Missed by 28", "Missed by 47", "Missed by 76"]


def test_accurate_fire_asks_on_a_body_with_the_best_ready(user):
    user.click("Single")
    user.enter("Your own dice", 25)
    assert user.window.focusWidget().accessibleName().startswith("52 left arm")
    body = user.panel.question.choice.body
    user.click_at(body, body.part("body").center().toPoint())
    user.roll(1)
    assert [(each.location, each.damage) for each in user.campaign.last_volley.results] == [("body", 1)]
    assert headlines(user)[0].endswith(", 6 left")


@pytest.mark.parametrize(("quiver", "left"), [(0, 0), (2, 2), (3, 0), (4, 1)])
def test_three_arrows_need_three_in_the_quiver(user, quiver, left):
    user.enter("Normal bow: ammunition", quiver)
    assert ("Not enough ammunition" in user.text, user.panel.loose_button.isEnabled()) == (
        quiver < 3,
        quiver >= 3,
    )
    user.press("F5")
    assert user.arrows() == left


def test_a_mode_that_is_not_allowed_says_why_and_can_be_allowed_anyway(user):
    forget(user, "spread-shot")
    assert "needs the skill Spread Shot" in user.text
    user.click("Allow anyway")
    user.press("L")
    assert "Allowed anyway: This needs the skill Spread Shot." in user.last_entry
    assert not user.panel.loose_button.isEnabled()


def test_the_samples_can_use_every_mode(player):
    assert [mode.objection for mode in player.panel.scene.modes if mode.objection] == []


def test_the_panel_follows_the_sheet_and_the_rules_at_once(user):
    user.enter("Starter Ballistic Skill", 42)
    assert chances(user)[0] == "82%"
    forget(user, "marksmanship")
    assert chances(user)[0] == "72%"
    card = user.panel.cards.shown[1]
    user.click_at(card, card.picture.stretch(card.reach.parts[-1]).center().toPoint())
    assert user.window.focusWidget().accessibleName() == "Each further arrow, to hit"
    user.enter("Each further arrow, to hit", -5)
    assert chances(user) == ["72%", "67%", "52%"]
    user.click("Reset Each further arrow, to hit")
    assert (chances(user)[1], user.campaign.house_rules) == ("52%", {})


def test_aim_situation_and_cover_become_parts_of_the_arrow(user):
    user.click("Aim")
    user.menu("Aim 2 rounds")
    user.click("Situation")
    user.menu("Moving mount")
    user.click("Cover, movement and numbers of Goblin")
    user.menu("Hard cover")
    user.enter("GM's modifier", "+3")
    assert {part.text for part in user.panel.cards.shown[0].reach.parts} == {
        "Ballistic Skill 62",
        "−10 Moving mount",
        "+10 Marksmanship",
        "+3 GM's modifier",
        "+15 Aim, 2 rounds",
        "−20 Hard cover",
    }
    assert chances(user)[:2] == ["60%", "25%"]


def test_a_target_that_is_just_a_distance_claims_no_wounds(player, game_id):
    player.click("+ Add a target")
    player.type("Distance in yards", 20)
    player.click("Add")
    player.click("Single")
    player.click("Shoot at Target")
    player.roll(*{"wfrp": (7, 4), "lotr": (3, 4, 5, 5)}[game_id])
    assert headlines(player) == [
        {"wfrp": "Tell the GM: body, 8 damage", "lotr": "Tell the GM: total 18, 12 damage if it hits"}[
            game_id
        ]
    ]
    assert player.campaign.targets[-1].body.damage == 0


def test_a_target_can_be_typed_as_a_few_numbers(user):
    user.click("+ Add a target")
    user.select("My own numbers")
    user.type("Wounds left", 30)
    user.type("Toughness", 1)
    user.click("Add")
    user.press("3")
    assert " of 30 " in user.text


def test_a_target_is_dragged_in_one_undo_step_and_the_bands_shrink(user):
    strip, before = user.panel.strip, user.campaign
    start = strip.spot(0).toPoint()
    user.drag(strip, start, QPoint(round(strip.x_of(12)), start.y()))
    assert (user.campaign.targets[0].distance, chances(user)[0]) == (12, "62%")
    user.press("Ctrl+Z")
    assert user.campaign == before
    short = strip.x_of(user.panel.volley.bands[1].limit)
    user.click("One arrow more")
    assert strip.x_of(user.panel.volley.bands[1].limit) < short - 10


def test_each_arrow_gets_its_target_and_its_place(user):
    card = user.find("Arrow 3 at Orc")
    user.click_at(card, card.words[0].box.center().toPoint())
    user.menu("Loose it earlier")
    user.find("Arrow 1 at Goblin").setFocus()
    user.press("Return")
    user.menu("At Orc")
    assert [card.accessibleName()[-3:] for card in user.panel.cards.shown] == ["Orc", "Orc", "lin"]


def test_ten_cards_do_not_overlap_or_leave_the_panel(player):
    player.enter("Number of arrows", 10)
    boxes = [card.geometry() for card in player.panel.cards.shown]
    assert len(boxes) == 10
    assert not any(first.intersects(second) for place, first in enumerate(boxes) for second in boxes[:place])
    assert all(box.width() > 150 and box.right() < player.panel.width() for box in boxes)


def test_courage_is_spent_on_one_arrow_once(user):
    user.go("The North Downs")
    user.click("Spend Courage on arrow 3")
    assert chances(user)[2] == "97%"
    user.press("L", "L")
    assert user.character.courage_left == 3


def test_overruling_a_volley_spends_no_more_arrows(user):
    user.roll(99, 99, 99)
    user.click("Overrule…")
    user.type("1 at Goblin: wounds", 5)
    user.type("Reason", "It was asleep")
    user.click("Overrule")
    assert "Reason: It was asleep" in user.last_entry
    assert (user.arrows(), user.campaign.targets[0].body.damage) == (17, 5)
    assert user.last_entry.startswith("GM override")


def test_a_volley_can_be_overruled_after_one_of_its_targets_is_removed(user):
    user.roll(99, 99, 99)
    user.click("Remove Orc")
    user.press("O")
    assert not user.find("3 at a target since removed: wounds").isEnabled()
    user.type("1 at Goblin: wounds", 2)
    user.click("Overrule")
    assert user.campaign.targets[0].body.damage == 2


def test_blows_are_ranked_once_a_target_is_within_reach(user):
    def ranked_blows():
        user.wait_for_advice()
        return [place for place, each in enumerate(user.panel.advice.ranking) if "Blows" in each.title]

    assert not ranked_blows()
    user.enter("Distance to Goblin in yards", 2)
    user.enter(user.character.items[0].name + ": ammunition", 0)
    take_shot(user, ranked_blows()[0])
    assert user.panel.scene.attack.arm.melee


def test_one_click_takes_the_best_shot_and_no_old_ranking_is_shown(user):
    user.wait_for_advice()
    assert user.panel.advice.ranking[0].title == "Spread ×2"
    take_shot(user, 0)
    assert chances(user) == ["72%", "52%"]
    user.type("Distance to Goblin in yards", 30)
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Return)  # and no events after it
    assert user.panel.advice.ranking == []
    user.wait_for_advice()
    assert user.panel.advice.ranking[0].title != "Spread ×2"


def test_the_charts_show_range_and_outcomes(user):
    user.click("By range")
    user.wait_for_advice()
    chart = user.panel.advice.range_chart
    assert ("Spread of 2", "4.01") in chart.readout
    chart.setFocus()
    user.press(*["Right"] * 5)
    assert ("Spread of 2", "4.01") not in chart.readout
    user.click("Outcomes")
    goblin = user.panel.advice.outcome_chart.outcomes[0]
    assert (sum(goblin.losses), goblin.risks.endswith("death 10%")) == (pytest.approx(1), True)


def test_the_sheet_says_what_a_purchase_would_add(user):
    user.click("Advancement")
    user.wait_for_advice()
    assert "+0.6 wounds a round" in user.page.subject.gains.values()
    user.go("The North Downs")
    user.click("Advancement")
    user.wait_for_advice()
    quick_draw = next(each for each in user.find("What picks can buy").options if each.name == "Quick-draw")
    assert "+7.3 wounds an action" in quick_draw.detail


def test_undo_and_one_key_commands_work_from_the_dice_box_and_number_fields(user):
    start = user.campaign
    user.roll("99 99 99")
    user.press("Ctrl+Z")
    assert user.campaign is start
    user.enter("Distance to Goblin in yards", 5)
    user.press("L")
    assert (user.arrows(), user.campaign.targets[0].distance) == (17, 5)
    user.type("Name", "Someone")
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.campaign is start


def test_loose_takes_the_dice_in_the_box_and_rolls_the_rest(user):
    user.roll(99)
    user.enter("Fate points", 1)
    user.type("Your own dice", 98)
    user.press("F5")
    assert (log.latest(user.campaign.log).dice[:2], user.arrows(), user.panel.dice_box.text()) == (
        (99, 98),
        17,
        "",
    )


def add_gear(user, name):
    change(user, with_items(user.character, user.window.session.game.catalogue.new_items(slug(name))))
    user.choose("Weapon", name)


def test_another_weapon_gets_a_mode_that_it_allows_with_all_its_shots(user):
    add_gear(user, "Repeating crossbow")
    assert (user.panel.scene.mode.id, len(user.panel.cards.shown), user.panel.volley.objections) == (
        "single",
        2,
        [],
    )
    user.click("One arrow fewer")
    assert len(user.panel.cards.shown) == 1


def test_a_burst_says_what_it_did_to_the_shooter_and_a_bomb_is_gone_for_good(user):
    add_gear(user, "Pistol")
    user.roll(99, 3, 3)
    assert "The burst, Ilse Brandt: 3 wounds" in user.text
    add_gear(user, "Bomb")
    user.roll(99)
    assert [(item.quantity, item.shot) for item in user.character.items if item.ref == "bomb"] == [(0, 0)]


def test_a_shot_past_the_rounds_actions_says_so_on_the_button(user):
    user.go("The North Downs")
    enter(user)
    until(user, "Hareth")
    assert "rushed" not in user.panel.loose_button.text()
    user.seed(1)
    user.press("L")
    answer(user)
    assert ", rushed: " in user.panel.loose_button.text()


def test_after_a_long_move_the_panel_offers_the_next_turn_or_an_attack_anyway(user):
    name = user.character.name
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "orc", yards=100)
    user.seed(1)
    until(user, name)
    user.press("U")
    answer(user)
    button, before = user.panel.loose_button, user.campaign
    assert (button.text(), button.key) == ("Next turn", "N")
    user.press("L")
    assert user.campaign is before
    assert user.text.count(user.panel.objection) == 1
    user.click("Allow anyway")
    assert (button.text()[:5], button.key) == ("Loose", "L")
