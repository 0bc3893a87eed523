"""The North Downs: an archer, a warrior, a healer and a magician, and two fights on an old road."""

from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.document import Encounter, game_of, new_campaign
from archersheet.core.base.records import new_id
from archersheet.core.model.character import with_entry
from archersheet.core.model.effects import Harm, Heal, Inflict
from archersheet.core.model.magic import Spell
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.character.birthright import missing_abilities
from archersheet.games.lotr.content.tables import ATTRIBUTES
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

SILVER = 100
DEFENCE = "hurt"  # with no standing answer, a fight asks "dodge or parry?" some sixty times
# The game's own spells are not shipped. These are the campaign's own content, as a table's would be.
SPELLS = (
    Spell(
        id="flung-ember",
        name="Flung Ember",
        gist="A coal leaps from the hand. Made up for this sample.",
        cost=8,
        yards=30,
        effects=(Harm("2d6", ignores_armour=True),),
    ),
    Spell(
        id="sudden-dawn",
        name="Sudden Dawn",
        gist="A flash leaves one foe reeling. Made up for this sample.",
        cost=10,
        yards=20,
        effects=(Inflict("stunned", "2"),),
    ),
    Spell(
        id="song-of-mending",
        name="Song of Mending",
        gist="A slow song closes a wound. Made up for this sample.",
        cost=10,
        reach="touch",
        effects=(Heal("2d6"),),
    ),
)


def hero(game, name, race, order, attributes, ranks, edges, abilities, **fields):
    """`abilities` has the order's, and those of the race that need a choice."""
    book = game.book
    made = replace(
        game.creation.blank(name, race), attributes=dict(zip(ATTRIBUTES, attributes, strict=True)), **fields
    )
    for skill, count in ranks.items():
        made = granted(book, made, "rank", skill, count)
    for kind, subjects in (("order", [order]), ("edge", edges.split()), ("ability", abilities)):
        for subject in subjects:
            made = granted(book, made, kind, subject)
    for ability in missing_abilities(book, made):
        made = granted(book, made, "ability", ability.name)
    made = paid(made, made.money - 3 * SILVER, 3 * SILVER, "From the shepherds, for the road")
    return with_entry(made, "The watch on the downs", xp=1200 if made.advancements == 3 else 600)


def hareth(game):
    made = hero(
        game,
        "Hareth",
        "dunadan",
        "warrior",
        (7, 10, 9, 8, 9, 6),
        {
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
        },
        "bold spread-shot keen-eyed warwise duty",
        ("Evasion", "Adaptable (Willpower)", "Skilled (Track)", "Skilled (Survival)"),
        favoured=("nimbleness", "perception", "swiftness"),
        advancements=3,
        money=1250,
        details={
            "Age": "41",
            "Looks": "Weathered, and grey at the temples",
            "Background": "A watcher of the old road",
        },
        notes="Has walked the downs for twenty years, and knows which stones were once walls.",
    )
    made = with_lines(
        made, psychology=("Sworn to keep the road", "No traveller is to be left on it by night")
    )
    return equipped(game, made, "longbow", "longsword", "leather", "Grey cloak", "Waybread")


def nali(game):
    made = hero(
        game,
        "Nali",
        "dwarf",
        "warrior",
        (7, 8, 6, 12, 11, 6),
        {
            "armed-combat": 7,
            "intimidate": 4,
            "observe": 3,
            "run": 2,
            "smithcraft": 4,
            "stonecraft": 4,
            "appraise": 2,
            "language:khuzdul": 6,
            "language:westron": 4,
            "lore:dwarves": 4,
        },
        "warwise warriors-heart stiff-necked",
        ("Battle-hardened",),
        favoured=("strength", "vitality", "stamina"),
        advancements=1,
        money=2100,
        details={"Age": "112", "Looks": "A forked red beard", "Background": "Dwarf of the Blue Mountains"},
        notes="Carries no bow: in a fight, U takes him to his target.\n"
        "Came east to look at the old stonework, and thinks little of it.",
    )
    made = with_lines(made, psychology=("Owes Hareth his life", "And finds the debt irksome"))
    return equipped(game, made, "battle-axe", "leather", "small-shield", "whetstone", "pipe")


def posy(game):
    made = hero(
        game,
        "Posy Burrows",
        "harfoot",
        "rogue",
        (7, 11, 10, 5, 8, 9),
        {
            "healing": 6,
            "ranged-combat:bows": 4,
            "armed-combat": 2,
            "stealth": 5,
            "observe": 4,
            "search": 3,
            "persuade": 3,
            "debate": 3,
            "language:westron": 6,
            "lore:herbs": 5,
        },
        "healing-hands curious",
        ("Fleet-footed",),
        favoured=("nimbleness", "wits", "swiftness"),
        advancements=1,
        money=860,
        details={"Age": "36", "Looks": "Freckled, with many pockets", "Background": "A midwife's daughter"},
        notes="The party's healer: Shift+H treats someone with her Healing.\n"
        "Set out to fetch back a cousin's sheep, some weeks ago.",
    )
    made = with_lines(made, companion=("Dumpling", "A pony, who stays well out of fights"))
    return equipped(game, made, "shortbow", "dagger", "leather", "healers-kit", "cooking-gear")


def tinnel(game):
    made = hero(
        game,
        "Tinnel",
        "sinda",
        "magician",
        (10, 10, 11, 6, 10, 9),
        {
            "ranged-combat:bows": 3,
            "armed-combat": 2,
            "observe": 4,
            "insight": 4,
            "perform": 4,
            "weather-sense": 3,
            "language:sindarin": 6,
            "language:westron": 5,
            "lore:history": 6,
        },
        "wise",
        ("Spellcasting",),
        favoured=("bearing", "wits", "stamina"),
        raised={"stamina": 1},
        advancements=1,
        money=540,
        details={
            "Age": "900, or so",
            "Looks": "Dark-haired, and very still",
            "Background": "A wanderer from the Havens",
        },
        notes="Her three spells were made up for this sample, and are not the game's. Write the ones that "
        "your table uses in the same way, as the campaign's own content.\n"
        "Remembers the watchtower with its roof on.",
    )
    made = knowing(made, *(spell.id for spell in SPELLS))
    return equipped(game, made, "shortbow", "staff", "hooded-cloak", "Small harp")


def downs(campaign):
    encounter = Encounter(
        new_id(),
        "Orcs on the downs",
        read_aloud="The sun has just gone behind the hill when you find the missing sheep, or what is left "
        "of them. Beyond a broken wall, stooped shapes get up from their supper and reach for their blades.",
        notes="The orcs rush the wall while their scouts shoot from the gorse.\n"
        "A Track test afterwards shows that most of the flock was driven on, towards the old watchtower. "
        "A captured orc calls it rent, and will not say to whom.",
        pieces=sample_grounds.downs(),
        loot=tuple(things(game_of(campaign), "rope", "lantern", "A shepherd's silver whistle")),
        money=6 * SILVER,
        xp=300,
    )
    return with_fight(
        campaign,
        encounter,
        [(1, -4), (4, 0.5), (-8, -2), (-4, 4)],
        Band(
            "moria-orc-scout",
            [(12, -6), (13, -3), (12, 0), (13, 3), (12, 6), (14, -8), (14, 8), (19, -7)],
            "charge",
            name="Hill orc",
        ),
        Band("moria-orc-scout", [(18, 6), (20, 9), (21, 6)], "shoot-then-close", name="Orc scout"),
        defence=DEFENCE,
    )


def tower(campaign):
    encounter = Encounter(
        new_id(),
        "The troll's tower",
        read_aloud="Sheep are bleating somewhere inside the ruined tower. One of the boulders by its gate "
        "yawns, stands up, and picks an axe out of the nettles. Its keeper whistles for the wargs.",
        notes="A harder fight: let the party rest first, and see the forecast. Tinnel's spells "
        "matter here.\n"
        "Dawn would turn the troll to stone. It is vain, and likes to be asked riddles.",
        pieces=sample_grounds.tower(),
        loot=tuple(things(game_of(campaign), "chainmail", "An old captain's brooch", "Thirty sheep")),
        money=24 * SILVER,
        xp=600,
    )
    return with_fight(
        campaign,
        encounter,
        [(-3, 5), (1, 0), (-10, 2), (-6, -4)],
        Band("stone-troll", [(14, 1)]),
        Band("orc", [(20, -2)], "charge", name="Orc keeper"),
        Band("moria-orc-scout", [(23, -3), (22, 0.5), (13, -7), (25, 3)], "charge", name="Hill orc"),
        Band("warg", [(18, 7), (21, 8)], "charge"),
        defence=DEFENCE,
    )


def campaign():
    made = new_campaign("lotr", "The North Downs")
    for spell in SPELLS:
        made = own_content.with_record(made, "spells", spell)
    heroes = [each(game_of(made)) for each in (hareth, nali, posy, tinnel)]
    return with_opening(
        tower(downs(with_party(made, heroes, {"goblin": 10.0, "orc": 18.0}))),
        "The watch on the downs",
        "Late October",
        "Three flocks have gone from the downs since harvest, and now a shepherd too. His neighbours have "
        "made up a purse. A pedlar at the last farm will sell what the company lacks.",
    )
