"""Learning and casting spells. In a running fight, a cast is the caster's action."""

from collections.abc import Collection

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, logged, someone, with_body
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.conditions import afflict
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.leisure import busy, fighting
from archersheet.campaign.players.sight import are_heroes
from archersheet.core.base.records import Refusal, find, new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import referee
from archersheet.core.combat.actions import Cast
from archersheet.core.game.checks import unable
from archersheet.core.model.character import Character, with_entry
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import Harm, Heal, Inflict, Reminder
from archersheet.core.model.magic import SPELL, Spell


def study_objection(campaign: Campaign, body: Character, spell: Spell) -> str:
    price, objection = game_of(campaign).magic.study(body, spell)
    objection = busy(campaign, body) or objection
    return objection or (f"That costs {price} XP, and {body.title} has {body.xp}." if price > body.xp else "")


def learn(
    campaign: Campaign, body_id: str, spell: Spell, encounter_id: str = "", *, paying: bool
) -> Campaign:
    before = someone(campaign, body_id, encounter_id)
    if spell.id in before.affairs.spells:
        raise Refusal(f"{before.title} already knows {spell.name}.")
    body = replace(before, affairs=replace(before.affairs, spells=(*before.affairs.spells, spell.id)))
    title = f"{body.title} learns {spell.name}"
    price, objection = game_of(campaign).magic.study(body, spell)
    if paying and price:
        body = with_entry(body, f"Spell: {spell.name}", xp=-price, kind=SPELL, subject=spell.id)
        title, objection = f"{title} for {price} XP", study_objection(campaign, before, spell)
    return recorded(campaign, [body], "advance", title, allowed_anyway(objection), (), encounter_id)


def running_fight(campaign: Campaign, body_id: str, encounter_id: str) -> Table | None:
    """The encounter, if it has started and the caster is in it."""
    encounter = find(campaign.encounters, encounter_id)
    is_running = encounter and encounter.round and find(encounter.combatants, body_id)
    return Table(campaign, encounter_id) if is_running else None


def _action(stage: Stage, spell: Spell, target: str) -> Cast[Character]:
    return Cast(spell, (stage[target],) if target else ())


def casting_objections(
    campaign: Campaign, body_id: str, spell: Spell, encounter_id: str = "", target: str = ""
) -> list[str]:
    body = someone(campaign, body_id, encounter_id)
    if running_fight(campaign, body_id, encounter_id):
        stage = Stage.of_encounter(campaign, encounter_id)
        found = referee.objections(stage.fight, stage[body_id], _action(stage, spell, target))
    else:
        found = [unable(body, resisting=False), fighting(campaign, body)]
    found.append(game_of(campaign).magic.prospect(body, spell).objection)
    return list(dict.fromkeys(filter(None, found)))


def is_applied(spell: Spell) -> bool:
    """Whether the app works out what it does to a target."""
    return any(isinstance(each, Harm | Heal | Inflict) for each in spell.effects)


def is_noted(spell: Spell) -> bool:
    """Whether it lasts and is the GM's to apply, so that it is put on its target as a condition."""
    return not is_applied(spell) and spell.duration != "instant"


def likely_target(campaign: Campaign, body_id: str, spell: Spell, encounter_id: str) -> str:
    """In a running fight: the caster, the worst hurt friend, or the target of the caster's attack.

    A spell that is only noted may be meant for friend or foe, so none is guessed.
    """
    table = running_fight(campaign, body_id, encounter_id)
    if table is None:
        return ""
    if spell.reach == "self":
        return body_id
    if any(isinstance(each, Heal) for each in spell.effects):
        side = table[body_id].side
        friends = (
            each.id for each in table.combatants.values() if each.side == side and table.is_standing(each)
        )
        return max(friends, key=lambda each: (table.body(each).damage, each == body_id), default="")
    if is_noted(spell) or not (is_applied(spell) or spell.yards):
        return ""
    return next(iter(FightScene(campaign, encounter_id, body_id).attack.setup.arrows), "")


def cast(
    campaign: Campaign,
    body_id: str,
    spell: Spell,
    dice: Dice,
    encounter_id: str = "",
    target: str = "",
    rounds: int = 0,
    claimed: Collection[str] = (),
) -> Campaign:
    """Objections are logged as allowed. A spell that is noted lasts `rounds`, or until it is removed."""
    objections = casting_objections(campaign, body_id, spell, encounter_id, target)
    campaign, seen_as = _in_the_open(campaign, body_id, encounter_id)
    body = someone(campaign, body_id, encounter_id)
    caster, worked, story = game_of(campaign).magic.cast(body, spell, dice, claimed)
    others = [target] if target not in ("", body_id) else []
    on = "".join(f" on {someone(campaign, each, encounter_id).title}" for each in others)
    is_a_heros = are_heroes(campaign, [body_id], encounter_id)
    heard = spell.name if is_a_heros else "a spell"
    seen_as = body.title if is_a_heros else seen_as
    campaign = logged(
        with_body(campaign, caster, encounter_id),
        f"{body.title} casts {spell.name}{on}. {story}",
        [*(_what_it_does(spell, target) if worked else ()), *allowed_anyway(*objections)],
        dice.used,
        encounter_id,
        seen_as and f"{seen_as} {'casts' if worked else 'fails to cast'} {heard}",
        kind="magic",
        about=(body_id, *others),
    )
    stage = Stage.around(campaign, [body_id, *others], encounter_id, dice)
    referee.perform(
        stage.fight, stage[body_id], _action(stage, spell, target if worked and is_applied(spell) else "")
    )
    campaign = stage.close()
    if worked and target and is_noted(spell):
        noted = Condition(new_id(), spell.name, rounds or None, note=spell.gist, secret=not is_a_heros)
        return afflict(campaign, [target], noted, encounter_id)
    return campaign


def _in_the_open(campaign: Campaign, body_id: str, encounter_id: str) -> tuple[Campaign, str]:
    """A hidden caster is seen first, which may renumber it. Also gives what the players call it."""
    table = running_fight(campaign, body_id, encounter_id)
    if table is None:
        return campaign, ""
    table.change(body_id, hidden=False)
    campaign = table.done()
    return campaign, table.public_names()[body_id] if body_id in table.sight().fighters else ""


def _what_it_does(spell: Spell, target: str) -> list[str]:
    lines = [spell.gist, *(each.text for each in spell.effects if isinstance(each, Reminder))]
    if target and is_applied(spell):
        return list(filter(None, lines))
    lines += [f"Damage: {each.dice}." for each in spell.effects if isinstance(each, Harm)]
    return [" ".join([*lines, "The GM applies it."]).strip()]


def exercise(
    campaign: Campaign, body_id: str, exercise_id: str, dice: Dice, encounter_id: str = ""
) -> Campaign:
    magic, before = game_of(campaign).magic, someone(campaign, body_id, encounter_id)
    body, story = magic.exercise(before, exercise_id, dice)
    own = (each.objection for each in magic.exercises(before) if each.id == exercise_id)
    lines = allowed_anyway(busy(campaign, before), *own)
    return recorded(campaign, [body], "magic", f"{body.title} {story}", lines, dice.used, encounter_id)
