"""Builds the two sample campaigns with the app's own edits."""

from random import Random

from msgspec.structs import replace

from archersheet.campaign import encounters
from archersheet.campaign.document import CampaignOf, Combatant, Encounter, game_of, logged, new_campaign
from archersheet.core.base.records import new_id
from archersheet.core.base.resources import RESOURCES
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Target
from archersheet.core.model.character import Item, Setup, with_entry, with_items
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import with_skill
from archersheet.games.wfrp.content.tables import CHARACTERISTICS
from archersheet.storage import campaign_format, files


def equipped(game, character, refs, trappings=()):
    items = [item for ref in refs for item in game.catalogue.new_items(ref)] + [
        Item(new_id(), name) for name in trappings
    ]
    return with_items(character, items)


def rolled(game, seed, name, race, career):
    return replace(game.creation.roll_character(Random(seed), race, career), name=name)


def staged(campaign: CampaignOf, archer, friends, targets, title, foes):
    """The archer set for a spread at two targets, and an encounter ready to start."""
    game, dice = game_of(campaign), Dice(rng=Random(1))

    def foe(key):
        return game.catalogue.foe(game.catalogue.records("foes")[key])

    near, far = (Target(foe(key), distance) for key, distance in targets)
    archer = replace(archer, setup=Setup(mode="spread", arrows=(near.id, near.id, far.id)))
    encounter = Encounter(new_id(), title)
    campaign = replace(campaign, characters=(archer, *friends), targets=(near, far), encounters=(encounter,))
    campaign = encounters.add_characters(
        campaign, encounter.id, [each.id for each in campaign.characters], dice
    )
    for key, count, distance, hidden in foes:
        bodies = [foe(key) for _ in range(count)]
        campaign = encounters.add_foes(
            campaign, encounter.id, bodies, Combatant("", hidden=hidden), distance, dice
        )
    return logged(campaign, "Note: this is a sample. Change anything; every step can be undone.")


def wfrp():
    campaign = new_campaign("wfrp", "Reikland Road")
    game = game_of(campaign)
    book = game.book
    ilse = replace(
        game.creation.blank("Ilse Brandt"),
        starter=dict(zip(CHARACTERISTICS, (4, 31, 32, 3, 3, 7, 31, 1, 34, 29, 30, 33, 27, 31), strict=True)),
        advances={"ws": 10, "bs": 30, "w": 2, "i": 10},
        careers=tuple(Post(book.careers[key]).step for key in ("archer", "targeteer")),
        fate=2,
        money=14 * 240 + 72,
        details={"Age": "26", "Looks": "Tall, with a scarred thumb"},
        notes="Won her bow at a shooting match, and owes the loser a favour.",
    )
    skills = {
        "accurate-fire": "Archer",
        "fletching": "Archer, 50%",
        "marksmanship": "Archer, 50%",
        "secret-language:battle-tongue": "Archer",
        "rapid-fire:bow": "Targeteer",
        "read-write": "initial",
        "spread-shot": "house rule",
    }
    for skill, source in skills.items():
        ilse = with_skill(book, ilse, skill, source)
    ilse = equipped(
        game,
        ilse,
        ("normal-bow", "sword", "mail-shirt", "leather-coif"),
        ("Cloak", "Tinderbox", "Spare string"),
    )
    ilse = with_entry(ilse, "The road to the ferry", xp=140)
    friends = [
        rolled(game, 3, "Odo Tanner", "halfling", "herdsman"),
        rolled(game, 8, "Brunna Kessel", "dwarf", "soldier"),
        rolled(game, 5, "Maelis", "elf", "hunter"),
    ]
    foes = [("goblin", 12, 22, False), ("orc", 1, 36, True)]
    return staged(campaign, ilse, friends, (("goblin", 8.0), ("orc", 14.0)), "Ambush at the ford", foes)


def lotr():
    campaign = new_campaign("lotr", "The North Downs")
    game = game_of(campaign)
    archer = replace(
        game.creation.blank("Hareth"),
        race="dunadan",
        attributes={"bearing": 7, "nimbleness": 10, "perception": 9, "strength": 8, "vitality": 9, "wits": 6},
        favoured=("nimbleness", "perception", "swiftness"),
        advancements=3,
        money=1250,
        details={"Age": "41", "Background": "A watcher of the old road"},
    )
    ranks = {
        "ranged-combat:bows": 8,
        "armed-combat": 4,
        "observe": 5,
        "stealth": 4,
        "survival": 3,
        "track": 4,
        "healing": 2,
        "language:westron": 6,
        "language:sindarin": 4,
        "lore:realms": 4,
    }
    for skill, count in ranks.items():
        archer = granted(game.book, archer, "rank", skill, count)
    for kind, subject in (
        ("order", "warrior"),
        ("ability", "Evasion"),
        *(("edge", each) for each in ("bold", "spread-shot", "keen-eyed", "warwise", "duty")),
    ):
        archer = granted(game.book, archer, kind, subject)
    archer = equipped(game, archer, ("longbow", "longsword", "leather"), ("Grey cloak", "Waybread"))
    archer = with_entry(archer, "The watch on the downs", xp=1200)
    friends = [
        rolled(game, 4, "Nali", "dwarf", "warrior"),
        rolled(game, 6, "Posy Burrows", "harfoot", "rogue"),
    ]
    foes = [("orc-archer", 4, 26, False), ("orc", 2, 16, False), ("warg", 1, 38, True)]
    return staged(campaign, archer, friends, (("goblin", 10.0), ("orc", 18.0)), "Orcs on the downs", foes)


if __name__ == "__main__":
    for sample in (wfrp(), lotr()):
        files.write(RESOURCES / "samples" / f"{sample.game}.json", campaign_format.encode(sample))
