"""Learning and casting spells, away from a fight's turns."""

from msgspec.structs import replace

from archersheet.campaign import harm
from archersheet.campaign.document import Campaign, game_of
from archersheet.campaign.log import allowed_anyway
from archersheet.campaign.play.conditions import afflict
from archersheet.campaign.play.entries import recorded, someone
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import unable
from archersheet.core.model.character import Character, with_entry
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import Harm, Heal, Inflict, Reminder
from archersheet.core.model.magic import SPELL, Spell


def study_objection(campaign: Campaign, body: Character, spell: Spell) -> str:
    price, objection = game_of(campaign).play.magic.study(body, spell)
    return objection or (f"That costs {price} XP, and {body.title} has {body.xp}." if price > body.xp else "")


def learn(
    campaign: Campaign, body_id: str, spell: Spell, encounter_id: str = "", *, paying: bool
) -> Campaign:
    before = someone(campaign, body_id, encounter_id)
    if spell.id in before.affairs.spells:
        raise Refusal(f"{before.title} already knows {spell.name}.")
    body = replace(before, affairs=replace(before.affairs, spells=(*before.affairs.spells, spell.id)))
    title, lines = f"{body.title} learns {spell.name}", []
    if paying and (price := game_of(campaign).play.magic.study(body, spell)[0]):
        body = with_entry(body, f"Spell: {spell.name}", xp=-price, kind=SPELL, subject=spell.id)
        title, lines = f"{title} for {price} XP", allowed_anyway(study_objection(campaign, before, spell))
    return recorded(campaign, [body], "advance", title, lines, (), encounter_id)


def casting_objection(campaign: Campaign, body: Character, spell: Spell) -> str:
    return unable(body, resisting=False) or game_of(campaign).play.magic.prospect(body, spell).objection


def is_applied(spell: Spell) -> bool:
    """Whether the app works out what it does to a target."""
    return any(isinstance(each, Harm | Heal | Inflict) for each in spell.effects)


def cast(
    campaign: Campaign,
    body_id: str,
    spell: Spell,
    dice: Dice,
    encounter_id: str = "",
    target: str = "",
    rounds: int = 0,
) -> Campaign:
    """A spell that the GM applies is noted on its target as a condition, for `rounds` or until removed."""
    body = someone(campaign, body_id, encounter_id)
    caster, worked, story = game_of(campaign).play.magic.cast(body, spell, dice)
    lines = []
    if worked:
        lines = [spell.gist, *(each.text for each in spell.effects if isinstance(each, Reminder))]
        if not (target and is_applied(spell)):
            lines += [f"Damage: {each.dice}." for each in spell.effects if isinstance(each, Harm)]
            lines = [" ".join([*lines, "The GM applies it."]).strip()]
    lines = [*filter(None, lines), *allowed_anyway(casting_objection(campaign, body, spell))]
    title = f"{body.title} casts {spell.name}. {story}"
    campaign = recorded(campaign, [caster], "magic", title, lines, dice.used, encounter_id)
    if not (worked and target):
        return campaign
    if is_applied(spell):
        return harm.bespell(campaign, [target], spell, dice, encounter_id)
    noted = Condition(new_id(), spell.name, rounds or None, note=spell.gist)
    return afflict(campaign, [target], noted, encounter_id)


def exercise(
    campaign: Campaign, body_id: str, exercise_id: str, dice: Dice, encounter_id: str = ""
) -> Campaign:
    magic, before = game_of(campaign).play.magic, someone(campaign, body_id, encounter_id)
    body, story = magic.exercise(before, exercise_id, dice)
    lines = allowed_anyway(*(each.objection for each in magic.exercises(before) if each.id == exercise_id))
    return recorded(campaign, [body], "magic", f"{body.title} {story}", lines, dice.used, encounter_id)
