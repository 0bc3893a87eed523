"""Changing some characters and logging it, as every edit of this package does."""

from collections.abc import Sequence

from archersheet.campaign.document import Campaign, logged, with_body
from archersheet.campaign.journal.log import Kind
from archersheet.campaign.players.sight import are_heroes
from archersheet.core.model.character import Character


def at_the_table(campaign: Campaign) -> list[Character]:
    return [each for each in campaign.characters if not each.dead and each.attendance == "present"]


def recorded(
    campaign: Campaign,
    bodies: Sequence[Character],
    kind: Kind,
    title: str,
    lines: Sequence[str] = (),
    dice: Sequence[int] = (),
    encounter_id: str = "",
    *,
    secret: bool = False,
) -> Campaign:
    """Players are told what the party does, but nothing of foes."""
    for body in bodies:
        campaign = with_body(campaign, body, encounter_id)
    ids = [body.id for body in bodies]
    public = title if are_heroes(campaign, ids, encounter_id) else ""
    return logged(campaign, title, lines, dice, encounter_id, public, kind=kind, about=ids, secret=secret)
