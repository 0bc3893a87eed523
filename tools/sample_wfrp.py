"""Reikland Road: an archer, a healer, a soldier and a wizard, and two fights on the way to a ferry."""

from msgspec.structs import replace

from archersheet.campaign.document import Encounter, game_of, new_campaign
from archersheet.campaign.fight.grounds import ready_grounds
from archersheet.core.base.records import new_id
from archersheet.core.model.character import with_entry
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import with_skill
from archersheet.games.wfrp.content.tables import CHARACTERISTICS
from tools import sample_grounds
from tools.sample_parts import (
    Band,
    equipped,
    knowing,
    paid,
    things,
    with_fight,
    with_lines,
    with_opening,
    with_party,
)

SHILLING, CROWN = 12, 240


def hero(game, name, race, starter, careers, advances, skills, **fields):
    """`skills` are by where they came from."""
    made = replace(
        game.creation.blank(name, race),
        starter=dict(zip(CHARACTERISTICS, starter, strict=True)),
        advances=advances,
        careers=tuple(Post(game.book.careers[key]).step for key in careers),
        **fields,
    )
    for source, ids in skills.items():
        for skill in ids.split():
            made = with_skill(game.book, made, skill, source)
    made = paid(made, made.money - 2 * CROWN, 2 * CROWN, "Half the fee, from the ferryman's widow")
    return with_entry(made, "The road to the ferry", xp=140)


def ilse(game):
    made = hero(
        game,
        "Ilse Brandt",
        "human",
        (4, 31, 32, 3, 3, 7, 31, 1, 34, 29, 30, 33, 27, 31),
        ("archer", "targeteer"),
        {"ws": 10, "bs": 30, "w": 2, "i": 10},
        {
            "initial": "read-write",
            "Archer": "accurate-fire secret-language:battle-tongue",
            "Archer, 50%": "fletching marksmanship",
            "Targeteer": "rapid-fire:bow",
            "house rule": "spread-shot",
        },
        fate=2,
        money=14 * CROWN + 6 * SHILLING,
        details={"Age": "26", "Alignment": "Neutral", "Looks": "Tall, with a scarred thumb"},
        notes="Won her bow at a shooting match, and owes the loser a favour.",
    )
    made = with_lines(made, psychology=("Cannot refuse a wager", "Least of all on her own aim"))
    return equipped(
        game, made, "normal-bow", "sword", "mail-shirt", "leather-coif", "Cloak", "Tinderbox", "Spare string"
    )


def odo(game):
    made = hero(
        game,
        "Odo Tanner",
        "halfling",
        (3, 28, 40, 3, 2, 5, 53, 1, 43, 22, 46, 25, 37, 42),
        ("herbalist",),
        {"w": 1, "dex": 10, "int": 10},
        {
            "initial": "cook silent-move-rural",
            "Herbalist": "arcane-language:druidic cure-disease heal-wounds herb-lore identify-plant "
            "read-write secret-language:classical secret-language:guilder",
        },
        fate=3,
        money=6 * CROWN + 11 * SHILLING + 4,
        details={"Age": "39", "Alignment": "Good", "Looks": "Round, with green-stained fingers"},
        notes="The party's healer: Shift+H treats someone with his Heal Wounds.\n"
        "Came along for the river herbs, and was not told about the goblins.",
    )
    made = with_lines(made, companion=("Turnip", "A pack pony, who stays well out of fights"))
    return equipped(game, made, "short-bow", "dagger", "leather-jerkin", "bag", "Dried herbs", "Bandages")


def brunna(game):
    made = hero(
        game,
        "Brunna Kessel",
        "dwarf",
        (4, 48, 18, 4, 3, 6, 23, 1, 18, 56, 35, 58, 51, 20),
        ("soldier",),
        {"ws": 10, "w": 2, "i": 10, "a": 1},
        {
            "initial": "mining metallurgy",
            "Soldier": "disarm dodge-blow secret-language:battle-tongue street-fighting strike-mighty-blow",
        },
        fate=2,
        money=9 * CROWN,
        details={"Age": "63", "Alignment": "Neutral", "Looks": "Grey braids, and a dented helmet"},
        notes="Carries no bow: in a fight, U takes her to her target.\n"
        "Twenty years a gate guard, and still counts everyone who goes by.",
    )
    made = with_lines(made, psychology=("Distrusts boats", "She would rather wade"))
    return equipped(game, made, "hand-axe", "mail-shirt", "pot-helmet", "shield", "blanket", "tankard")


def maelis(game):
    made = hero(
        game,
        "Maelis",
        "elf",
        (5, 45, 40, 3, 2, 5, 62, 1, 39, 44, 48, 57, 47, 40),
        ("wizards-apprentice", "wizard-1"),
        {"w": 2, "int": 10, "wp": 10},
        {
            "initial": "excellent-vision sing",
            "Wizard's Apprentice": "arcane-language:magick cast-spells:petty read-write "
            "secret-language:classical",
            "Wizard (Level 1)": "cast-spells:battle-1 magical-sense rune-lore scroll-lore",
        },
        fate=1,
        money=11 * CROWN + 3 * SHILLING,
        details={"Age": "84", "Alignment": "Good", "Looks": "Thin, with singed cuffs"},
        notes="Click a spell to cast it. Armour would make each one cost more.\n"
        "Left a teacher's tower with one book too many.",
    )
    spells = ("fire-ball", "cure-light-injury", "steal-mind", "sleep")
    made = knowing(made, *spells, power=15, power_from=("wizards-apprentice", "wizard-1"))
    return equipped(game, made, "normal-bow", "sword", "cloak", "Borrowed spell book", "Pouch of ingredients")


def ford(campaign):
    encounter = Encounter(
        new_id(),
        "Ambush at the ford",
        read_aloud="The road dips to a brown, knee-deep river. A cart lies on its side at the water's edge, "
        "one wheel still turning. Then the reeds on the far bank begin to giggle, and to growl.",
        notes="The goblins shoot twice and then wade across. Their wolves come straight from the willows.\n"
        "Whoever passes Observe at the cart finds the ferry's toll box, and huge wet footprints leading "
        "downstream. A captured goblin says that they rob to feed something at the ferry house.",
        pieces=ready_grounds()["ford"].pieces,
        loot=tuple(things(game_of(campaign), "storm-lantern", "The ferry's toll box")),
        money=3 * CROWN + 8 * SHILLING,
        xp=60,
    )
    return with_fight(
        campaign,
        encounter,
        [(14, 16), (14.5, 11.5), (19.5, 17), (12, 20)],
        Band("goblin", [(30.5, 11), (31, 22), (33.5, 23.5)], "shoot-then-close"),
        Band("great-wolf", [(41, 8), (44, 11), (43, 24)], "charge"),
    )


def ferry(campaign):
    encounter = Encounter(
        new_id(),
        "The troll at the ferry",
        read_aloud="The ferry house has lost its door, and most of the wall around it. Something grey is "
        "sitting in the shallows, picking its teeth with an oar, while goblins bring it fish.",
        notes="A harder fight: let the party rest first. The troll is stupid, causes fear "
        "and heals as it fights, so Maelis's spells matter here.\n"
        "It can be bought off with a whole pony. The widow pays the rest of the fee either way.",
        pieces=sample_grounds.ferry(),
        loot=tuple(things(game_of(campaign), "good-wine", "The ferryman's ring")),
        money=8 * CROWN,
        xp=150,
    )
    return with_fight(
        campaign,
        encounter,
        [(-6, 3), (-7, 7), (0, 0), (-7, -3)],
        Band("troll", [(21, 2)]),
        Band("goblin", [(10, -9), (17, -3), (16, 5), (12, -1)]),
    )


def campaign():
    made = new_campaign("wfrp", "Reikland Road")
    heroes = [each(game_of(made)) for each in (ilse, odo, brunna, maelis)]
    return with_opening(
        ferry(ford(with_party(made, heroes, {"goblin": 8.0, "orc": 14.0}))),
        "The road to the ferry",
        "Early autumn",
        "No one has crossed at the ferry for nine days. The ferryman's widow has paid four travellers to "
        "find out why: half now, and half when the rope is up again. The village has a shop and an inn.",
    )
