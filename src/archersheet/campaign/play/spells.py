"""Learning and casting spells. In a running fight, a cast is the caster's action."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.document import Campaign, game_of, someone
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.leisure import busy, fighting
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import counted, listed, percent
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import casting, referee
from archersheet.core.combat.actions import Cast
from archersheet.core.combat.events import Allowed
from archersheet.core.combat.fighter import Fighter
from archersheet.core.game.checks import unable
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, with_entry
from archersheet.core.model.content import CHECKED
from archersheet.core.model.effects import Bonus, Harm
from archersheet.core.model.magic import SPELL, Gap, Spell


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


class Intention(NamedTuple):
    """A cast, in terms that outlast the fight as it was opened."""

    caster: str
    spell: Spell
    encounter_id: str = ""
    target: str = ""
    missiles: int = 1
    claimed: tuple[str, ...] = ()

    def staged(self, campaign: Campaign, dice: Dice) -> tuple[Stage, Fighter[Character], Cast[Character]]:
        ids = list(dict.fromkeys(filter(None, (self.caster, self.target))))
        stage = Stage.around(campaign, ids, self.encounter_id, dice)
        who = stage[self.caster]
        who.is_hero = who.is_hero if stage.table else campaign.is_hero(who.id)  # or the spell is a secret
        caught = casting.caught(stage.fight, who, self.spell, stage[self.target]) if self.target else ()
        return stage, who, Cast(self.spell, caught, self.missiles, self.claimed)


def casting_objections(campaign: Campaign, wish: Intention) -> list[str]:
    stage, who, action = wish.staged(campaign, Dice())
    if stage.fight.round:
        return referee.objections(stage.fight, who, action)
    found = [unable(who.body, resisting=False), fighting(campaign, who.body)]
    return list(filter(None, found + casting.objections(stage.fight, who, action)))


def outlook(campaign: Campaign, wish: Intention) -> tuple[float, str]:
    """The chance that it takes hold of the first whom it catches, with the working."""
    stage, who, action = wish.staged(campaign, Dice())
    fight, spell = stage.fight, wish.spell
    _, chance, working, _ = casting.prospect(fight, who, action)
    said = [working]
    if fight.round:
        said.append(f"It takes {counted(spell.actions, 'action') if spell.actions else 'the round'}.")
        said += ["Any blow at the caster then hits."] * fight.combat.magic.needs_calm
    for target in action.targets[:1]:
        touches, yields = casting.chances(fight, who, spell, target)
        said += [f"The touch lands {percent(touches)} of the time."] * (touches < 1)
        said += [f"{target.name} resists {percent(1 - yields)} of the time."] * (yields < 1)
        chance *= touches * yields
    if spell.targets != "one" and fight.round:
        names = [each.name + " (a friend)" * (each.side == who.side) for each in action.targets]
        said.append(f"It {'may strike' if spell.strikes else 'catches'} {listed(names) or 'no one'}.")
    if not (spell.is_applied and wish.target):
        said.append("The GM applies what it does.")
    return chance, " ".join(said)


def likely_target(campaign: Campaign, body_id: str, spell: Spell, encounter_id: str) -> str:
    """The caster or, in a running fight, the worst hurt friend or the target of the caster's attack.

    A spell that is only noted may be meant for friend or foe, so none is guessed.
    """
    if spell.is_on_self:
        return body_id
    table = running_fight(campaign, body_id, encounter_id)
    if table is None or (spell.lingers and not spell.is_applied) or not (spell.is_applied or spell.yards):
        return ""
    if spell.is_kindly:
        side = table[body_id].side
        friends = (
            each.id for each in table.combatants.values() if each.side == side and table.is_standing(each)
        )
        return max(friends, key=lambda each: (table.body(each).damage, each == body_id), default="")
    return next(iter(FightScene(campaign, encounter_id, body_id).attack.setup.arrows), "")


def cast(campaign: Campaign, wish: Intention, dice: Dice) -> Campaign:
    """Objections are logged as allowed."""
    stage, who, action = wish.staged(campaign, dice)
    for objection in casting_objections(campaign, wish):
        stage.fight.emit(Allowed(objection))
    with stage.asking():
        referee.perform(stage.fight, who, action)
    return stage.close()


def gap_label(game: Game[Character], spell: Spell, gap: Gap) -> str:
    if gap.place is None:
        return {"yards": "Range in yards", "radius": "Radius in yards"}.get(gap.field, game.magic.cost_name)
    effect = spell.effects[gap.place]
    if isinstance(effect, Bonus):
        return f"{game.name_of(effect.to)}: bonus or penalty"
    if isinstance(effect, Harm):
        return "Insanity points" if effect.insanity else "Damage"
    return "Wounds healed"


def with_numbers(campaign: Campaign, spell: Spell, typed: Mapping[Gap, str]) -> Campaign:
    """From the table's own book. They are kept as its correction of the spell."""
    data = to_builtins(spell)
    for gap, text in typed.items():
        part = data if gap.place is None else data["effects"][gap.place]
        part[gap.field] = "".join(text.split()).lower().replace("−", "-").removeprefix("+")
        with suppress(ValidationError):  # the gap then stays
            spell = convert(data, Spell, strict=False)
        if gap in spell.gaps:
            example = "dice, such as 2d6+3" if gap.field == "dice" else "a whole number other than 0"
            raise Refusal(f"{gap_label(game_of(campaign), spell, gap)}: type {example}.")
    if isinstance(spell.basis, dict):
        basis = {part: CHECKED if each == "missing" else each for part, each in spell.basis.items()}
        spell = replace(spell, basis=basis)
    return own_content.with_record(campaign, "spells", spell)


def exercise(
    campaign: Campaign, body_id: str, exercise_id: str, dice: Dice, encounter_id: str = ""
) -> Campaign:
    magic, before = game_of(campaign).magic, someone(campaign, body_id, encounter_id)
    body, story = magic.exercise(before, exercise_id, dice)
    own = (each.objection for each in magic.exercises(before) if each.id == exercise_id)
    lines = allowed_anyway(busy(campaign, before), *own)
    return recorded(campaign, [body], "magic", f"{body.title} {story}", lines, dice.used, encounter_id)
