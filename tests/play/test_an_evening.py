"""A whole evening in each game, with every action counted: a click, a key, or a field typed in."""

from contextlib import contextmanager

from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.campaign.fight import encounters
from archersheet.games.lotr.character.model import RankedSkill
from archersheet.games.wfrp.character.model import KnownSkill

SCRIPTS = {
    "wfrp": {"sneak": "sneak", "good": "01", "blow": "8 rolled 34", "aid": "01 2", "spell": "4 4"},
    "lotr": {"sneak": "stealth", "good": "6 6 5", "blow": "15", "aid": "6 5", "spell": "6 5"},
}


class Evening:
    def __init__(self, user):
        self.user, self.counts = user, {}

    def enter(self, field, text):
        self.type(field, text)
        self.user.press("Return")

    def type(self, field, text):
        """Reaching a field that does not have the keys is an action too."""
        self.user.actions += 1 + (not self.user.find(field).hasFocus())
        self.user.type(field, text)

    def find(self, text):
        self.user.press("Ctrl+K")
        self.enter("Search", text)

    @contextmanager
    def scene(self, name):
        before = self.user.actions
        yield self.user.character
        assert self.user.top is self.user.window, f"{name} left a dialog open"
        self.counts[name] = self.user.actions - before


def prepare(user, game_id):
    """A healer among the friends, a spell to cast, and a party that does not see it coming."""
    hero, healer = user.campaign.characters[:2]
    skill = (
        KnownSkill("heal-wounds", "Heal Wounds")
        if game_id == "wfrp"
        else RankedSkill("healing", "Healing", 12)
    )
    healer = replace(healer, skills=(*(each for each in healer.skills if each.id != skill.id), skill))
    hero = replace(hero, affairs=replace(hero.affairs, power=8))
    ambush, party = user.campaign.encounters[0].id, [each.id for each in user.campaign.characters]
    user.window.session.edit(
        "Prepare",
        lambda c: encounters.set_surprised(
            with_body(with_body(c, hero), healer), ambush, party, surprised=True
        ),
    )
    user.command("learn_spell")
    user.enter("Search", "Candlewick")
    user.enter("Name", "Candlewick")
    user.click("Allow anyway")  # for one who is no wizard
    user.seed(1)


def test_an_evening_with_no_book_open(player, game_id):
    prepare(player, game_id)
    script, evening, game = SCRIPTS[game_id], Evening(player), player.window.session.game

    with evening.scene("haggle and buy") as before:
        evening.find("buy lantern")
        player.click("Bargain")
        evening.enter("Your own dice", script["good"])
        player.press("Return", "Return")
    assert before.money - player.character.money == game.catalogue.goods["lantern"].price * 9 // 10
    assert player.character.items[-1].ref == "lantern"

    with evening.scene("sneak"):
        evening.find(script["sneak"])
        evening.enter("Your own dice", script["good"])
        player.press("Return")
    assert f"tests {script['sneak'].title()}" in player.last_entry

    with evening.scene("be ambushed") as before:
        player.go(player.campaign.encounters[0].title)
        player.press("N")
        assert player.campaign.encounters[0].round >= 1
        player.press("Shift+N", "Escape")
        player.go(before.title)

    with evening.scene("be hurt") as before:
        player.press("H")
        evening.enter("Damage", script["blow"])
    assert player.character.damage - before.damage == {"wfrp": 5, "lotr": 13}[game_id]

    with evening.scene("be healed") as before:
        player.press("Shift+H")
        evening.enter("Your own dice", script["aid"])
    assert 0 < player.character.damage < before.damage

    with evening.scene("cast"):
        evening.find("candlewick")
        evening.enter("Your own dice", script["spell"])
    assert "casts Candlewick. It works" in player.last_entry

    with evening.scene("rest") as before:
        player.press("R")
        evening.enter("How long", "2 days")
    assert player.character.damage < before.damage
    assert not player.character.affairs.power_spent

    with evening.scene("advance") as before:
        player.click("Advancement")
        player.click({"wfrp": "Buy Ballistic Skill", "lotr": "Take an advancement"}[game_id])
    assert player.character.xp < before.xp

    assert evening.counts == {
        "haggle and buy": 8,
        "sneak": 6,
        "be ambushed": 5,
        "be hurt": 3,
        "be healed": 3,
        "cast": 5,
        "rest": 3,
        "advance": 2,
    }
    played = player.character
    player.restart()
    assert player.character == played
