"""Rolling any dice, for the log."""

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play.entries import recorded
from archersheet.core.base.wording import number
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import DiceSum


def roll(
    campaign: Campaign, asked: DiceSum, dice: Dice, body_id: str = "", encounter_id: str = ""
) -> Campaign:
    total, working = asked.roll(dice)
    bodies = [someone(campaign, body_id, encounter_id)] if body_id else []
    who = f"{bodies[0].title} rolls" if bodies else "Rolled"
    purpose = f" for {asked.purpose}" if asked.purpose else ""
    lines = [working] if len(dice.used) > 1 or total != dice.used[0] else []
    title = f"{who} {asked}{purpose}: {number(total)}"
    return recorded(campaign, bodies, "test", title, lines, dice.used, encounter_id)
