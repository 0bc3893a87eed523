"""I am hit: harm that a player reports, suffered through the fight's own rules."""

from collections.abc import Sequence

from archersheet.campaign.document import Campaign, game_of
from archersheet.campaign.fight.stage import Stage
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import ChoiceWanted, Dice, DieWanted
from archersheet.core.combat import harm
from archersheet.core.combat.events import Did, Harmed, Working
from archersheet.core.game.hazards import Hit


def _play(stage: Stage, ids: Sequence[str], hit: Hit) -> None:
    hazards, fight = game_of(stage.campaign).hazards, stage.fight
    hazard = hazards.kind(hit.hazard)
    amount = hazard.usual if hit.amount is None else hit.amount
    if amount is None:
        raise Refusal(f"Type the {hazard.asks.lower()}.")
    for who in map(stage.__getitem__, ids):
        outcome = hazards.outcome(who.body, hazard, amount, hit.location, fight.dice)
        if paid := outcome.paid:
            who.points, who.luck = fight.combat.points(paid), paid.affairs.luck
        if outcome.hurt:
            for line in outcome.working:
                fight.show(line)
            harm.hurt(fight, who, outcome.hurt)
        else:
            deed = f"meets {hazard.name.lower()}. {'. '.join(each.rstrip('.') for each in outcome.working)}"
            fight.emit(Did(who.id, deed, secret=not who.is_hero))
        for kind, rounds in outcome.conditions:
            harm.inflict(fight, who, kind, rounds)
        fight.settle()


def take_hit(
    campaign: Campaign, ids: Sequence[str], hit: Hit, dice: Dice, encounter_id: str = ""
) -> Campaign:
    stage = Stage.around(campaign, ids, encounter_id, dice)
    _play(stage, ids, hit)
    return stage.close()


def working(
    campaign: Campaign, ids: Sequence[str], hit: Hit, dice: Dice, encounter_id: str = ""
) -> list[str]:
    """What the hit comes to, as far as these dice go. It is the hit itself, played and dropped."""
    stage, end = Stage.around(campaign, ids, encounter_id, dice), []
    try:
        _play(stage, ids, hit)
    except DieWanted as wanted:
        end = [f"Next, a d{wanted.sides} {wanted.purpose}."]
    except ChoiceWanted:
        pass
    lines = []
    for event in stage.fight.events:
        if isinstance(event, Working):
            lines.append(event.text)
        elif isinstance(event, Harmed):
            left = "is killed" if event.blow.kills else f"has {event.left} left"
            lines.append(f"{stage[event.who].name} takes {counted(event.blow.damage, 'wound')}, and {left}.")
    return lines + end
