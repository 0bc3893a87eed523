"""The test that a mind takes as horrors mount, in a game that has one."""

from collections.abc import Iterable

from archersheet.campaign.document import Campaign, game_of, someone
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import recorded
from archersheet.core.base.records import Refusal, find
from archersheet.core.chance.dice import Dice


def take_strain(campaign: Campaign, body_id: str, dice: Dice, encounter_id: str = "") -> Campaign:
    particulars, before = game_of(campaign).particulars, someone(campaign, body_id, encounter_id)
    strain = particulars.strain(before)
    if strain is None:
        raise Refusal("This game has no such test.")
    rolled_before = dice.count
    body, story = particulars.test_strain(before, dice)
    title = f"{body.title} takes an {strain.name}. {story}"
    lines = allowed_anyway(strain.objection)
    return recorded(campaign, [body], "test", title, lines, dice.used[rolled_before:], encounter_id)


def after_gaining(campaign: Campaign, ids: Iterable[str], dice: Dice, encounter_id: str = "") -> Campaign:
    """Of those who have just gained a point, each player's character takes the test if it is due."""
    for each in ids:
        body = find(campaign.characters, each)
        strain = game_of(campaign).particulars.strain(body) if body else None
        if strain and not strain.objection:
            campaign = take_strain(campaign, each, dice, encounter_id)
    return campaign
