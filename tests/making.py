"""Shots, characters and fights for tests that need no window."""

from random import Random

import msgspec
from msgspec.structs import replace

from archersheet.campaign.document import Combatant, game_of, new_campaign
from archersheet.campaign.fight import encounters, harm, turns, volleys
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.table import Table
from archersheet.cli import shoot
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.actions import Hurt
from archersheet.core.model.character import with_items
from archersheet.games.wfrp.character.model import with_skill
from archersheet.storage import shots


def answer(shot, goal=None):
    return shoot.answer(shots.read(msgspec.json.encode(shot)).shots[0], goal)


def wfrp(weapon="normal-bow", skills=(), bs=50, target=None, **keys):
    targets = [{"distance": 10, "wounds_left": 7, "t": 3, **(target or {})}]
    return {
        "game": "wfrp",
        "weapon": weapon,
        "shooter": {"bs": bs, "skills": list(skills)},
        "targets": targets,
        **keys,
    }


def lotr(edges=("spread-shot",), target=None, **keys):
    targets = [{"distance": 10, "wounds_left": 12, "defence": 14, **(target or {})}]
    return {
        "game": "lotr",
        "weapon": "longbow",
        "shooter": {"nimbleness": 8, "ranks": 4, "edges": list(edges)},
        "targets": targets,
        **keys,
    }


def seeded(seed=1):
    return Dice(rng=Random(seed))


def hero(game, gear=(), skills=(), **profile):
    character = with_items(
        game.creation.blank("Hero"), [item for ref in gear for item in game.catalogue.new_items(ref)]
    )
    for skill in skills:
        character = with_skill(game.book, character, skill, "test")
    return replace(character, overrides=profile)


def fight_of(game_id, make_hero, foe, count=1, distance=10, rules=None, **like):
    """A started fight called "fight", and its hero's id."""
    campaign = replace(new_campaign(game_id, "Test"), house_rules=rules or {})
    game = game_of(campaign)
    character = make_hero(game)
    campaign = encounters.add_encounter(replace(campaign, characters=(character,)), "fight")
    campaign = encounters.add_characters(campaign, "fight", [character.id], seeded())
    foes = [game.catalogue.foe(game.catalogue.records("foes")[foe]) for _ in range(count)]
    campaign = encounters.add_foes(campaign, "fight", foes, Combatant("", **like), distance, seeded())
    return turns.next_turn(campaign, "fight", seeded()), character.id


def until_turn_of(campaign, combatant_id):
    for _ in range(100):
        campaign = turns.next_turn(campaign, "fight", seeded())
        if Table(campaign, "fight").encounter.now.combatant == combatant_id:
            return campaign
    raise AssertionError("the turn never came")


def scene(campaign, who):
    return FightScene(campaign, "fight", who)


def loose(campaign, who, *faces):
    return volleys.loose(scene(campaign, who), Dice(faces))


def in_mode(campaign, who, mode):
    now = scene(campaign, who)
    return now.with_mode(next(each for each in now.modes if each.id == mode))


def foes(campaign):
    return [each.id for each in campaign.encounters[0].combatants if each.body]


def act(campaign, who, intent, *faces, anyway=False):
    return turns.act(campaign, "fight", [who], intent, Dice(faces), anyway=anyway)


def hurt(campaign, who, points, location="", dice=None):
    through = Hurt(points, "Damage", location, ignores_armour=True, ignores_toughness=True)
    return harm.hurt(campaign, [who], through, dice or seeded(), "fight")
