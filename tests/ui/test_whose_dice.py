"""Players who roll their own dice, in the real window."""

from functools import partial
from random import Random

from msgspec.structs import replace

from archersheet.campaign.fight import encounters
from archersheet.campaign.journal import log
from archersheet.core.chance.table_dice import TableDice
from archersheet.core.combat.fighter import Tactic
from archersheet.core.model.character import Setup
from tests.ui.fighting import acting, brawl, enter, key_in, token, until_asked, who_rolls


def call_out(user, rng):
    """All the dice of the one roll that is asked for. Asked about a blow, the player defends."""
    box = user.panel.dice_box
    if user.campaign.game == "wfrp":
        return [rng.randint(1, box.wanted.sides if box.wanted else 100)]
    is_nimble = box.choice and box.owner.name == "Hareth"  # who dodges with the best two of three
    count = 3 if is_nimble else 1 if "rolls on" in box.prompt else 2
    return [rng.randint(1, 6) for _ in range(count)]


def play_a_round(user, rng):
    """Gives the entries made, the dice in them, and the other actions."""
    panel, box, heroes = user.panel, user.panel.dice_box, {each.name for each in user.campaign.characters}
    entries, typed, before = 0, [], user.actions
    start = user.page.table.encounter.round
    while panel.question.is_open or user.page.table.encounter.round == start:
        if box.choice and not any(each.rolls for each in box.choice.alternatives):
            user.press("Return")
        elif panel.question.is_open or (acting(user) in heroes and not (panel.report or panel.objection)):
            user.qtbot.waitUntil(lambda: bool(box.wanted or box.choice))
            assert box.owner.name in heroes
            faces = call_out(user, rng)
            key_in(user, " ".join(map(str, faces)))
            entries, typed = entries + 1, typed + faces
        else:
            user.press("K")
    return entries, typed, user.actions - before


def test_a_round_of_four_against_ten_takes_one_entry_a_roll(player, monkeypatch):
    brawl(player)
    notices, rolled_for, roll = [], set(), TableDice.roll
    player.window.session.notice.connect(notices.append)

    def watched(dice, owner, *die):
        face = roll(dice, owner, *die)
        rolled_for.update(() if dice.answered[-1].is_typed else [owner.name])
        return face

    monkeypatch.setattr(TableDice, "roll", watched)
    logged = log.length(player.campaign.log)
    entries, typed, others = play_a_round(player, Random(2))
    print(f"\n{player.campaign.game}: {entries} entries of {len(typed)} dice, {others} other actions")
    new = list(log.newest_first(player.campaign.log))[: log.length(player.campaign.log) - logged]
    in_the_log = iter(face for entry in reversed(new) for face in entry.dice)
    assert all(face in in_the_log for face in typed)  # each was used, and in order
    assert (entries >= 6, others <= 8, notices) == (True, True, [])
    assert {name.partition(" ")[0] for name in rolled_for} == {"Orc"}


def test_a_foes_parry_never_takes_a_heros_damage_die(user):
    brawl(user, "The app rolls")
    key, foe = user.page.encounter_id, user.panel.scene.attack.setup.arrows[0]
    sword = next(each for each in user.page.stage[foe].stats.arms if each.melee)
    parries = partial(replace, tactic=Tactic(defence="always"), setup=Setup(weapon=sword.id))
    user.window.session.edit("Parry", lambda c: encounters.change_all(c, key, [foe], parries))
    user.click_at(user.page.field, token(user, user.page.table.body(foe).name))
    key_in(user, "11 2")
    assert ("Parry with" in user.last_entry, "Damage 2 " in user.last_entry) == (True, True)


def test_enter_in_the_empty_box_rolls_just_that_die(user):
    who_rolls(user, "Players roll their own")
    user.press("L")
    assert "Ilse Brandt's d100 to hit with arrow 1" in user.text
    user.press("L", "Return")
    assert (len(user.panel.dice_box.dice.faces), user.panel.question.is_open) == (1, True)


def test_each_hero_is_asked_for_their_own_initiative(user):
    user.go("The North Downs")
    enter(user)
    who_rolls(user, "Players roll their own")
    user.press("N")
    key_in(user, "6 5 4")
    assert ("Nali's d6 for initiative" in user.text, "rest of your dice: 4" in user.text) == (True, True)
    key_in(user, "1 2")
    user.press("Return")
    assert log.latest(user.campaign.log).dice[:4] == (6, 5, 1, 2)


def test_the_choice_of_who_rolls_is_saved(user):
    who_rolls(user, "I roll everything")
    user.restart()
    assert user.controls("Who rolls: I roll everything")


def test_a_dialog_asks_for_a_heros_die_by_name(user):
    who_rolls(user, "Players roll their own")
    user.press("H")
    user.enter("Damage", "30 body")
    assert "Ilse Brandt's d100 for the critical" in user.top.dice_box.placeholderText()
    assert user.top.focusWidget() is user.top.dice_box


def test_the_players_see_a_heros_question_and_nothing_of_the_foe(player):
    brawl(player)
    player.command("players_window")
    player.window.activateWindow()
    choice = until_asked(player)
    shown = player.page.players.window.view.question
    assert shown.text().startswith(f"{choice.owner.name}: defend, or")
    player.press("D" if choice.alternatives[0].key == "D" else "P")
    assert shown.text().startswith(f"{choice.owner.name}: roll a d")
    player.press("Escape")
    assert shown.text() == ""
