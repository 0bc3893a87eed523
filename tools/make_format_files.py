"""Builds the kept files of the present format, with every kind of record that the format has.

Run it only when the format changes, and never over the files of a format that is released.
"""

from random import Random

from msgspec.structs import replace

from archersheet.campaign import characters, own_content
from archersheet.campaign.document import (
    Combatant,
    Landing,
    LastSeen,
    encounter_of,
    game_of,
    logged,
    with_body,
    with_encounter,
)
from archersheet.campaign.fight import encounters, overruling, turns, volleys
from archersheet.campaign.fight.attack_setup import FightScene, OpenScene
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.journal.evening import Evening
from archersheet.campaign.play import money, passing, spells
from archersheet.core.base.records import new_id
from archersheet.core.base.resources import RESOURCES
from archersheet.core.chance.dice import GM, Dice
from archersheet.core.combat.attack_terms import Readiness, Target
from archersheet.core.combat.fighter import Tactic
from archersheet.core.combat.volley import Result
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.affairs import Care
from archersheet.core.model.character import Item, Setup, with_items
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import Bonus, Forbid, Grant, Harm, Heal, Inflict, Reminder, Trigger, When
from archersheet.core.model.magic import Spell
from archersheet.core.model.random_tables import RandomTable
from archersheet.core.model.random_tables import Result as Row
from archersheet.core.model.spans import read_span
from archersheet.games.lotr.character import advancement as lotr
from archersheet.games.wfrp.character import advancement as wfrp
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import with_skill
from archersheet.games.wfrp.content.tables import ExitCondition
from archersheet.storage import campaign_format, envelope, exchange, files, library

FOLDER = RESOURCES.parent / "tests" / "formats" / str(envelope.FORMAT)
PICTURE = "0123456789abcdef" * 2 + ".png"
HOUSE_RULES = {
    "wfrp": {"aiming": "sustained", "point_blank": 0.3, "soft_cover": -15, "resting": False},
    "lotr": {"spread_shot": "standard", "spread_orders": "Archer, Ranger", "aim": 4, "strength_adds": True},
}
FOES = {
    "wfrp": {"careers": ("wizard-1",), "fate": 1, "magic_points": 9, "spells": ("sleep",)},
    "lotr": {"skills": {"observe": 3}, "spells": ("lightning",), "stamina": 1, "willpower": 2, "wisdom": -1},
}
TABLES = {"wfrp": {"who_rolls": "players"}, "lotr": {"alone": True}}
HEIRLOOM = Item(
    "heirloom",
    "Łuk dziadka",
    "own-missile_weapons",
    2,
    True,
    "stored",
    7.5,
    "poor",
    5,
    "poor",
    6,
    "string",
    3,
    {"short": 20},
    "2d6+1",
    "Never lent",
    4,
)
CURSE = Condition(
    *("curse", "Проклятие", 9, 1, True, "one-armed", -1, {"ws": -10}, 1, ("m",), "1d4", True, True, "A note"),
    kind="own-conditions",
    effects=(Forbid("parry"),),
    location="head",
    cause="gone",
    passing=True,
    shaken_off_by="observe",
    secret=True,
    drops="Łuk dziadka",
)


WHEN = When("melee", ("spear",), ("orc",), ("goblin",), "darkness", "With the wind behind")
EFFECTS = (
    Bonus("tests", 2, once=True, when=WHEN),
    Bonus("dodge", rule="melee_reach", cancels=True),
    Grant("immune-to-poison"),
    Forbid("flee"),
    Reminder("It glows.", "turn"),
    Trigger(
        "wounds",
        (
            Inflict("stunned", "1d3", 5, times=2),
            Harm("1d4", True, True, True, "1d2", "observe", "12", "1d8", ("goblin",)),
            Heal("2"),
        ),
        test="observe",
        difficulty="10",
        modifier=-5,
        chance=50,
        threat="poison",
        each_round=True,
        every=2,
        when=WHEN,
    ),
)
SPELL = Spell(
    id="own-ember",
    name="Żar",
    gist="Burns, and dazes.",
    effects=(Harm("1d4"), Inflict("stunned", "2")),
    school="battle",
    level=1,
    cost=2,
    yards=99,
    reach="sight",
    duration="a moment",
    ingredient="a coal",
    resisted_by="observe",
)
STORM = replace(
    SPELL,
    id="own-storm",
    name="Burza",
    picks=2,
    casting_time="1 action",
    actions=1,
    requisite=SPELL.id,
    targets="area",
    radius=6,
    strikes="1d3",
    missiles=True,
    needs_sight=False,
    only=("orc",),
    never=("elf",),
    least_wounds=2,
    rounds="1d6",
    ends=("stunned",),
    difficulty="12",
    threat="fear",
)
WEATHER = RandomTable(
    id="own-weather", name="Pogoda", dice="2d6", rows=(Row(2, 7, "Rain"), Row(8, 12, "Sun"))
)
PIECES = (
    Piece("wall", "wall", ((-20, 30), (0, 30), (0, 40))),
    Piece("door", "door", ((0, 40), (0, 42)), state="secret", name="Behind the ivy"),
    Piece("pond", "deep-water", ((20, 40),), 3),
    Piece("cave", "unseen", ((-20, 31), (-1, 31), (-1, 45))),
)


def with_own_content(campaign):
    """The fullest shipped record of each kind, as the table's own."""
    game = game_of(campaign)
    for kind in campaign.content.kinds():
        fullest = max(
            game.catalogue.records(kind).values(), key=lambda record: len(repr(record)), default=WEATHER
        )
        own = replace(fullest, id=f"own-{kind}", name=f"Own {kind}", basis="own", retired=kind == "armour")
        if kind == "careers":
            own = replace(own, exit_conditions=(ExitCondition("thief", ("elf",), ("law",), ("clipper",)),))
        if kind == "creature_traits":
            own = replace(own, effects=EFFECTS)
        if kind == "tests":
            own = replace(own, caption="In brief")
        if kind == "foes":
            own = replace(own, **FOES[campaign.game])
        if kind == "skills" and campaign.game == "wfrp":
            own = replace(own, inborn=True)
        campaign = own_content.with_record(campaign, kind, own)
    for kind, record in (("spells", SPELL), ("spells", STORM), ("random_tables", WEATHER)):
        campaign = own_content.with_record(campaign, kind, record)
    rules = HOUSE_RULES[campaign.game]
    return replace(campaign, house_rules=rules, checked_rules=tuple(rules)[:1])


def with_a_life(campaign, dice):
    game, hero = game_of(campaign), campaign.characters[1]
    if campaign.game == "wfrp":
        hero = with_skill(game.book, replace(hero, insanity=2), "strongman", "typed in", 3)
        hero = replace(
            hero, skills=(*hero.skills[:-1], replace(hero.skills[-1], tested_on="s", test_bonus=10))
        )
        thief = game.book.careers["thief"]
        offer = wfrp.career(game.book, hero, Post(thief, thief.specialities[1]))
    else:
        for kind, subject in (
            ("specialty", "armed-combat/Spear"),
            ("raised", "health"),
            ("edge", "stern"),
            ("edge", "stern"),
        ):
            hero = lotr.granted(game.book, hero, kind, subject)
        hero = replace(hero, courage_spent=1, renown=2, corruption=1, weariness=2)
        offer = lotr.advancement(game.book, hero)
    campaign = characters.purchase(campaign, offer, dice, anyway=True)
    campaign = characters.award(campaign, [hero.id], 50, "A mistake")
    hero = campaign.characters[1]
    campaign = characters.refund(campaign, hero, hero.ledger[-1])
    setup = Setup("heirloom", "none", "single", ("gone",), True, 1, -1, ("darkness",), (0,), 1, True)
    hero = with_items(campaign.characters[1], [HEIRLOOM])
    return with_body(
        campaign,
        replace(
            hero,
            damage=1,
            portrait=PICTURE,
            spells="Glow",
            overrides={"t": 5},
            setup=setup,
            affairs=replace(hero.affairs, care=Care(1, ("first-aid",), True, 2, 90)),
        ),
    )


def with_an_evening(campaign, dice):
    """Money, magic, a journey, an NPC, someone who is away, and a journal of three evenings."""
    game, (archer, *_, caster) = game_of(campaign), campaign.characters
    campaign = money.pay(campaign, archer.id, 42, "for the room")
    campaign = money.hand_money(campaign, archer.id, caster.id, 7, "for a wager")
    campaign = spells.learn(campaign, caster.id, SPELL, paying=True)
    campaign = passing.travel(campaign, read_span("2 days", 10), "the ford", dice)
    campaign = replace(campaign, npcs=(game.creation.blank("Przewoźnik"),))
    away = replace(game.creation.blank("Away"), attendance="absent")
    campaign = replace(campaign, characters=(*campaign.characters, away))
    for text, is_public, joined in (("The ferryman lied", False, True), ("We cross at dawn", True, False)):
        evening = Evening(new_id(), log.length(campaign.log), text, "The next day", "Rain", is_public, joined)
        campaign = evenings.with_evening(evenings.add_note(campaign, text, is_public=is_public), evening)
    return logged(campaign, "A secret test", dice=[dice.roll(GM, 6, "")], kind="test", secret=True)


def with_a_fight(campaign, dice):
    game, archer, key = game_of(campaign), campaign.characters[0], campaign.encounters[0].id
    unknown = Target(game.creation.blank("Something"), 12.5, False, "running", ("prone",), -1)
    unknown = replace(unknown, circumstances=("darkness",), causes={"darkness": "The cave"})
    campaign = OpenScene(campaign, archer.id).with_new_target(unknown)
    campaign = encounters.duplicate_encounter(campaign, key, "over")
    campaign = turns.end_fight(turns.next_turn(campaign, "over", dice), "over")
    over = replace(encounter_of(campaign, "over"), uses_map=False, background=PICTURE, background_yards=80)
    over = replace(
        over, light="darkness", morale={"Foes": (2, 3)}, fog=False, chance=0.75, lifted=("Stunned",)
    )
    prisoner = replace(over.combatants[-1], out="captured", tactic=Tactic("guard"))
    over = replace(
        over,
        combatants=(
            *over.combatants[:-1],
            prisoner,
            Combatant(campaign.npcs[0].id, last_seen=LastSeen("A shape", True, 2)),
        ),
    )
    campaign = with_encounter(campaign, replace(over, shared=True, left=(HEIRLOOM,), money_left=7))
    first = encounter_of(campaign, key)
    campaign = with_encounter(campaign, replace(first, pieces=(*first.pieces, *PIECES)))
    state = Readiness(
        loading={"bow": 1},
        fired={"bow": 2},
        acted=True,
        actions=1,
        blows_lost=1,
        dodges=1,
        dodge_result=12,
        parry_result=13,
        surprised=1,
        held="bow",
        slung="shield",
        moved=2.5,
        stumbled=True,
        contact="charged",
        dealt=3,
        momentum="winning",
        drew_free=True,
        sights=("x",),
        paused="interrupted",
        holds_shot=True,
    )
    late = Combatant(
        "",
        side="Wolves",
        hidden=True,
        arrives=3,
        switches=("prone",),
        modifier=1,
        readiness=state,
        initiative_set=7,
        alias="A shape",
        out="fled",
        tactic=Tactic("flee-when-hurt", "always", False, True),
    )
    campaign = encounters.add_foes(
        campaign,
        key,
        [replace(game.catalogue.foe(game.catalogue.records("foes")["own-foes"]), dead=True)],
        late,
        50,
        dice,
    )
    campaign = turns.set_initiative(campaign, key, archer.id, 1, dice)  # last, so that the round is under way
    campaign = turns.next_turn(campaign, key, dice)
    campaign = turns.act(
        campaign, key, [encounter_of(campaign, key).now.combatant], turns.doing("delay"), dice
    )
    while (fight := encounter_of(campaign, key)).now.combatant != archer.id:
        campaign = turns.next_turn(campaign, key, dice)
    caster, foe = campaign.characters[3], next(each for each in fight.combatants if each.body)
    campaign = spells.cast(campaign, spells.Intention(caster.id, SPELL, key, foe.id), dice)
    campaign = turns.act(campaign, key, [archer.id], turns.going_to((1, -3)), dice, anyway=True)
    scene = FightScene(campaign, key, archer.id)
    scene = FightScene(scene.with_target(replace(scene.targets[0], distance=4.0)), key, archer.id)
    mode = next(each for each in scene.modes if each.id in ("rapid", "spread"))
    scene = FightScene(scene.with_mode(mode), key, archer.id)
    scene = FightScene(
        scene.keep(scene.campaign, replace(scene.attack.setup, allow_anyway=True)), key, archer.id
    )
    campaign = volleys.loose(scene, dice)
    attack = campaign.attacks[-1]
    campaign = overruling.overrule(
        campaign, attack.id, [overruling.Ruling(True, 2, False)] * len(attack.landings)
    )
    hero = campaign.characters[1]
    campaign = with_body(campaign, replace(hero, conditions=(CURSE,), affairs=replace(hero.affairs, luck=2)))
    cursed = Landing(campaign.characters[1].id, Result(True, "Hit"), conditions=(CURSE.id,), critical=True)
    return replace(campaign, attacks=(replace(attack, id="earlier", landings=(cursed,)), *campaign.attacks))


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for game_id in HOUSE_RULES:
        dice = Dice(rng=Random(1))
        campaign = with_own_content(library.sample(game_id))
        for more in (with_a_life, with_an_evening, with_a_fight):
            campaign = more(campaign, dice)
        campaign = replace(campaign, **TABLES[game_id])
        files.write(FOLDER / f"{game_id}-campaign.json", campaign_format.encode(campaign))
        files.write(
            FOLDER / f"{game_id}-character.json",
            exchange.character_file(campaign, FOLDER, campaign.characters[1]),
        )
        files.write(
            FOLDER / f"{game_id}-pack.json",
            exchange.pack_file(exchange.Pack(game_id, campaign.content, campaign.house_rules)),
        )


if __name__ == "__main__":
    main()
