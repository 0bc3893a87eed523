"""The small headings of a paper sheet, and the test that may add to them."""

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, someone
from archersheet.campaign.log import allowed_anyway
from archersheet.campaign.play.entries import recorded
from archersheet.core.base.records import Refusal, put, without
from archersheet.core.chance.dice import Dice
from archersheet.core.model.affairs import Particular
from archersheet.core.model.character import C


def with_particular(character: C, line: Particular) -> C:
    return replace(
        character, affairs=replace(character.affairs, particulars=put(character.affairs.particulars, line))
    )


def without_particular(character: C, line_id: str) -> C:
    lines = without(character.affairs.particulars, line_id)
    return replace(character, affairs=replace(character.affairs, particulars=lines))


def take_strain(campaign: Campaign, body_id: str, dice: Dice, encounter_id: str = "") -> Campaign:
    particulars, before = game_of(campaign).play.particulars, someone(campaign, body_id, encounter_id)
    strain = particulars.strain(before)
    if strain is None:
        raise Refusal("This game has no such test.")
    rolled_before = len(dice.used)
    body, story = particulars.test_strain(before, dice)
    title = f"{body.title} takes an {strain.name}. {story}"
    return recorded(
        campaign,
        [body],
        "test",
        title,
        allowed_anyway(strain.objection),
        dice.used[rolled_before:],
        encounter_id,
    )
