"""Harm, conditions and passing rounds, in a fight or out of one. The engine does the work in both."""

from collections.abc import Sequence

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.stage import Stage
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import harm
from archersheet.core.combat.actions import Hurt


def hurt(campaign: Campaign, ids: Sequence[str], how: Hurt, dice: Dice, encounter_id: str = "") -> Campaign:
    stage = Stage.around(campaign, ids, encounter_id, dice)
    for each in ids:
        harm.hurt(stage.fight, stage[each], how)
        stage.fight.settle()
    return stage.close()


def inflict(
    campaign: Campaign, ids: Sequence[str], kind: str, rounds: int | None, dice: Dice, encounter_id: str = ""
) -> Campaign:
    stage = Stage.around(campaign, ids, encounter_id, dice)
    for each in ids:
        harm.inflict(stage.fight, stage[each], kind, rounds)
    return stage.close()


def pass_rounds(
    campaign: Campaign, ids: Sequence[str], rounds: int, dice: Dice, encounter_id: str = ""
) -> Campaign:
    """It stops once nothing is left to run down, so any number of rounds is quick."""
    stage = Stage.around(campaign, ids, encounter_id, dice)
    for who in map(stage.__getitem__, ids):
        for _ in range(rounds):
            if who.dead or not any(
                each.bleed or each.delay or each.rounds is not None for each in who.conditions
            ):
                break
            before = who.wounds, who.conditions, who.insanity, dice.count
            harm.pass_round(stage.fight, who)
            if before == (who.wounds, who.conditions, who.insanity, dice.count):
                break
    return stage.close()


def cheat_death(campaign: Campaign, body_id: str, encounter_id: str = "") -> Campaign:
    stage = Stage.around(campaign, [body_id], encounter_id, Dice())
    who = stage[body_id]
    if not stage.fight.combat.can_cheat_death(who.body):
        raise Refusal(f"{who.name} has no Fate point to spend, or no need of one.")
    stage.fight.combat.cheat_death(stage.fight, who)
    return stage.close()
