"""Every kind of text that is the GM's, for `test_no_secret_reaches_the_players`.

A feature with a text of the GM's adds a function here, which puts `at.word` into it.
"""

from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign import characters, own_content, party
from archersheet.campaign.document import (
    PARTY,
    Combatant,
    encounter_of,
    game_of,
    someone,
    with_body,
    with_encounter,
)
from archersheet.campaign.fight import encounters, harm, spoils
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.play import conditions, money, prompts, rolls, spells
from archersheet.core.base.records import new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import read_sum
from archersheet.core.combat.actions import Hurt
from archersheet.core.game.checks import Attempt
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.character import Item
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import Harm, Inflict
from archersheet.core.model.magic import Spell
from archersheet.core.pasting.random_tables import read_tables

SECRETS = []
UNTIL_SEEN = []  # the word is in a foe's name, which is out once the foe is seen under it


class At(NamedTuple):
    word: str
    fight: str
    hero: str
    foe: str
    number: int  # for any other choice
    dice: Dice


def secret(plant):
    SECRETS.append(plant)
    return plant


def until_seen(plant):
    UNTIL_SEEN.append(plant)
    return secret(plant)


def _joins(campaign, at, like, name):
    catalogue = game_of(campaign).catalogue
    foes = list(catalogue.records("foes").values())
    bodies = [
        replace(catalogue.foe(foes[at.number % len(foes)]), name=name) for _ in range(1 + at.number % 2)
    ]
    return encounters.add_foes(campaign, at.fight, bodies, like, 2 + at.number % 20, at.dice)


@until_seen
def a_hidden_foe(campaign, at):
    """With doings of its own, from its sheet."""
    campaign = _joins(campaign, at, Combatant("", hidden=True), at.word)
    foe = encounter_of(campaign, at.fight).combatants[-1].id
    return money.receive(characters.award(campaign, [foe], 300, "", at.fight), foe, 5, "", at.fight)


@until_seen
def a_reinforcement(campaign, at):
    return _joins(campaign, at, Combatant("", arrives=encounter_of(campaign, at.fight).round + 3), at.word)


@until_seen
def a_disguised_foe(campaign, at):
    return _joins(campaign, at, Combatant("", alias="a hooded figure"), at.word)


def _an_npc(campaign, at):
    """With a private life, away from any encounter."""
    npc = replace(someone(campaign, at.foe, at.fight), id=new_id(), name=at.word, dead=False)
    campaign = characters.add_character(campaign, npc, "is made", as_npc=True)
    campaign = money.receive(characters.award(campaign, [npc.id], 300, ""), npc.id, 5)
    campaign = conditions.afflict(campaign, [npc.id], Condition(new_id(), "Lame"))
    campaign = harm.hurt(campaign, [npc.id], Hurt(1, "A fall"), at.dice)
    checks = game_of(campaign).checks
    rolled = party.roll_one(npc, checks.check(npc, Attempt(checks.topics(npc)[0].id)), "", at.dice.rng)
    return party.record(campaign, "A test", [rolled], "", secret=False), npc.id


@secret
def an_npc_not_yet_met(campaign, at):
    return _an_npc(campaign, at)[0]


@until_seen
def an_npc_in_hiding(campaign, at, like=None):
    campaign, npc = _an_npc(campaign, at)
    like = like or Combatant("", hidden=True)
    return encounters.add_characters(campaign, at.fight, [npc], at.dice, like, 2 + at.number % 20)


@until_seen
def a_disguised_npc_among_the_party(campaign, at):
    return an_npc_in_hiding(campaign, at, Combatant("", side=PARTY, alias="a guide"))


@until_seen
def a_disguised_foe_who_is_kept(campaign, at):
    campaign = a_disguised_foe(campaign, at)
    return spoils.keep(campaign, at.fight, [encounter_of(campaign, at.fight).combatants[-1].id])


@secret
def a_kept_foes_notes(campaign, at):
    campaign = _joins(campaign, at, Combatant(""), "Reeve")
    reeve = encounter_of(campaign, at.fight).combatants[-1].id
    return a_foes_notes(spoils.keep(campaign, at.fight, [reeve]), at._replace(foe=reeve))


@until_seen
def a_foe_in_a_shut_room(campaign, at):
    """Far from the rest. The room's table has the word for its id."""
    campaign = _joins(campaign, at, Combatant(""), at.word)
    fight = encounter_of(campaign, at.fight)
    x, y = 500.0 + 20 * len(fight.pieces), 500.0
    walls = Piece(new_id(), "wall", ((x - 5, y - 5), (x + 5, y - 5), (x, y + 5), (x - 5, y - 5)))
    inside = [
        replace(each, place=(x, y)) if each.body and each.body.name.startswith(at.word) else each
        for each in fight.combatants
    ]
    pieces = (*fight.pieces, walls, Piece(at.word, "table", ((x + 1, y - 3),), 0.5))
    return with_encounter(campaign, replace(fight, combatants=tuple(inside), pieces=pieces))


@secret
def a_sides_name(campaign, at):
    return _joins(campaign, at, Combatant("", side=at.word), "Stranger")


@secret
def an_encounters_texts(campaign, at):
    texts = dict.fromkeys(("name", "notes", "read_aloud"), at.word)
    loot = (Item(new_id(), at.word),)
    return with_encounter(campaign, replace(encounter_of(campaign, at.fight), loot=loot, **texts))


@secret
def a_foes_notes(campaign, at):
    return with_body(campaign, replace(someone(campaign, at.foe, at.fight), notes=at.word), at.fight)


@secret
def the_names_of_the_ground(campaign, at):
    fight = encounter_of(campaign, at.fight)
    door = Piece(new_id(), "door", ((40, 0), (40, 2)), state="secret", name=at.word)
    patches = [Piece(new_id(), kind, ((9, 9),), 2, name=at.word) for kind in ("note", "unseen", "brush")]
    return with_encounter(campaign, replace(fight, pieces=(*fight.pieces, door, *patches)))


@secret
def a_roll(campaign, at):
    return rolls.roll(campaign, read_sum(f"d100 for {at.word}"), at.dice, "", at.fight, secret=True)


@secret
def a_question(campaign, at):
    return prompts.record(campaign, prompts.question(f"is {at.word} here", "Likely", at.dice), secret=True)


@secret
def a_random_table(campaign, at):
    (table,) = read_tables(f"1 {at.word}\n2 2d4 of {at.word}", at.word)
    campaign = own_content.with_record(campaign, "random_tables", table)
    return prompts.record(campaign, prompts.on_table(campaign, table, at.dice), secret=True)


@secret
def a_test(campaign, at):
    hero, checks = someone(campaign, at.hero), game_of(campaign).checks
    check = checks.check(hero, Attempt(checks.topics(hero)[0].id))
    return party.record(
        campaign, at.word, [party.roll_one(hero, check, "", at.dice.rng)], at.fight, secret=True
    )


@secret
def conditions_that_run_out_bleed_or_wait_for_treatment(campaign, at):
    for fields in ({"rounds": 1}, {"rounds": 3, "bleed": "1d2"}, {"until_treated": True}, {"passing": True}):
        condition = Condition(new_id(), at.word, note=at.word, secret=True, **fields)
        for each in (at.hero, at.foe):
            campaign = conditions.afflict(campaign, [each], condition, at.fight)
    return campaign


@secret
def a_foes_lasting_spell(campaign, at, **fields):
    lasting = Spell(id="own", name=at.word, duration="an hour", rounds="2", **fields)
    foe = someone(campaign, at.foe, at.fight)
    campaign = with_body(campaign, replace(foe, affairs=replace(foe.affairs, power=30)), at.fight)
    return spells.cast(campaign, spells.Intention(at.foe, lasting, at.fight, at.hero), at.dice)


@secret
def a_foes_harmful_spell(campaign, at):
    return a_foes_lasting_spell(campaign, at, effects=(Harm("1d2"), Inflict("stunned", "1d2")))


@secret
def a_note(campaign, at):
    return evenings.add_note(campaign, f"{at.word}\n{at.word}")


@secret
def a_note_taken_back(campaign, at):
    campaign = evenings.add_note(campaign, at.word, is_public=True)
    return evenings.set_secret(campaign, log.length(campaign.log) - 1, secret=True)


@secret
def an_evenings_notes(campaign, at):
    return evenings.with_evening(campaign, replace(evenings.spans(campaign)[-1].evening, notes=at.word))
