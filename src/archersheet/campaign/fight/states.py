"""A fighter's state and plans, in a few words."""

from typing import assert_never

from archersheet.campaign.fight.stage import Stage
from archersheet.core.base.wording import counted, listed, percent
from archersheet.core.chance.dice import DieWanted
from archersheet.core.combat import moving, steering, tactics
from archersheet.core.combat.actions import Cast, Flee, MakeAttack, Manoeuvre, Move, TakeAim
from archersheet.core.combat.attack_terms import CASTING_NOW, LYING_FLAT, count_for
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character

_GRAVEST = ("helpless", "must-flee")
_LIMIT_WORDS = {
    "helpless": "helpless",
    "must-flee": "fleeing",
    "parry-only": "parrying",
    "one-armed": "maimed",
}
_STATE_WORDS = {"saved by Fate": "spared", "lying flat": "prone", "holding a shot": "watching"}


def plain_states(who: Fighter[Character], *, secrets: bool = False, cover: bool = True) -> list[str]:
    """What anyone can see, and with `secrets` what the GM knows. A narrow row shows only the first."""
    if who.dead or who.out:
        return ["dead" if who.dead else "saved by Fate" if who.out == "spared" else who.out]
    conditions = sorted(who.conditions, key=lambda each: each.limit not in _GRAVEST)
    flags = {
        **{each.name.lower(): True for each in conditions if not each.delay and (secrets or not each.secret)},
        **dict.fromkeys(who.stats.plights, secrets or who.is_hero),
        "surprised": who.surprised,
        "lying flat": LYING_FLAT in who.switches,
        "casting": CASTING_NOW in who.switches,
        "charging": who.contact == "charged",
        who.momentum: who.momentum,
        "delaying": who.paused == "delaying",
        "holding a shot": who.holds_shot,
        "aiming": who.aim,
        "in cover": cover and who.cover,
    }
    return [text for text, is_so in flags.items() if is_so]


def token_word(who: Fighter[Character], *, secrets: bool) -> str:
    """The first of its states that can be said in one word. The turn order has the rest."""
    limits = {each.name.lower(): _LIMIT_WORDS.get(each.limit, "") for each in who.conditions}
    words = (
        _STATE_WORDS.get(each) or limits.get(each) if " " in each else each
        for each in plain_states(who, secrets=secrets, cover=False)
    )
    return next(filter(None, words), "")


def states(who: Fighter[Character], round_number: int) -> list[str]:
    if who.dead or who.out:
        return plain_states(who)
    is_empty = count_for(who.loading, who.chosen_arm.id) and who.in_hand is who.chosen_arm
    flags = {
        f"arrives in round {who.arrives}": who.arrives > max(1, round_number),
        "hidden": who.hidden,
        **dict.fromkeys(plain_states(who, secrets=True), True),
        "must load": is_empty and not who.is_engaged,  # the engaged are offered a blow
        "running": who.movement == "running",
        f"dodging at {who.dodge_result}": who.dodge_result,
        f"parrying at {who.parry_result}": who.parry_result,
    }
    return [text for text, is_so in flags.items() if is_so]


def round_so_far(fight: Fight[Character], who: Fighter[Character]) -> list[str]:
    if not (fight.round and who.standing):
        return []
    foes = [each.name for each in who.near if not each.hidden]
    parts = [
        fight.combat.spent_text(who),
        f"moved {counted(who.moved, 'yard')}" if who.moved else "",
        f"fighting {listed(foes) if len(foes) < 3 else counted(len(foes), 'foe')}" if foes else "",
    ]
    return [each for each in parts if each]


def closing_words(fight: Fight[Character], who: Fighter[Character], target: Fighter[Character]) -> str:
    """What moving up would come to, to be said before the round is spent on it."""
    move = steering.approach(fight, who, target, moving.reach_left(fight, who))
    gap = fight.gap(who, target) - move.yards if target.id in who.distances else abs(move.to - target.place)
    is_short = gap > fight.reach or (move.route and not fight.touches(move.route, target))
    if is_short or move.objection or not moving.leaves_time(fight, who, move, in_contact=True):
        return "Move, no blow"
    is_charge = moving.contact_after(who, who.moved + move.yards) == "charged"
    return "Charge" if is_charge and (who.contact or not who.is_engaged) else "Move up"


def proposal(stage: Stage, who: Fighter[Character]) -> str:
    """The first thing that its tactic would do. The stage is spent by asking."""
    try:
        action = tactics.own(stage.fight, who)
    except DieWanted:
        return "test its side's morale"
    match action:
        case MakeAttack(plan, targets):
            arrow = plan.volley.arrows[who.loosed]
            verb = "strike" if plan.way.melee else "shoot at"
            return f"{verb} {targets[-1].name}, {percent(arrow.chance or 0)}"
        case Move(_, distance, toward):
            return f"move {counted(round(distance) or 1, 'yard')} " + (
                f"towards {toward.name}" if toward else "back"
            )
        case Flee():
            return "flee"
        case None:
            return "wait, and ready its weapon"
        case TakeAim(target):
            return f"aim at {target.name}"
        case Cast(spell, targets):
            return f"cast {spell.name}" + "".join(
                f" on {each.name}" for each in targets[:1] if each is not who
            )
        case Manoeuvre():
            return stage.fight.combat.manoeuvres.get(action.id, action.id).lower()
        case _:
            assert_never(action)
