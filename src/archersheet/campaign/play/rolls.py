"""Rolling any dice, for the log."""

from archersheet.campaign.document import Campaign, logged, someone
from archersheet.core.base.wording import number
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import DiceSum


def roll(
    campaign: Campaign, asked: DiceSum, dice: Dice, hero_id: str = "", encounter_id: str = "", *, secret: bool
) -> Campaign:
    """With no hero, it is the GM's."""
    total, working = asked.roll(dice)
    who = someone(campaign, hero_id).title if hero_id else "The GM"
    purpose = f" for {asked.purpose}" if asked.purpose else ""
    lines = [working] if len(dice.used) > 1 or total != dice.used[0] else []
    title, about = f"{who} rolls {asked}{purpose}: {number(total)}", [hero_id] if hero_id else []
    return logged(
        campaign, title, lines, dice.used, encounter_id, title, kind="test", about=about, secret=secret
    )
