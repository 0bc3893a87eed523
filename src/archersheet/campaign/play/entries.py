"""Changing some characters and logging it, as every edit of this package does."""

from collections.abc import Sequence

from archersheet.campaign.document import Campaign, logged, someone, with_body
from archersheet.campaign.journal.log import Kind
from archersheet.campaign.players.sight import are_heroes
from archersheet.core.model.character import Character


def at_the_table(campaign: Campaign) -> list[Character]:
    return [each for each in campaign.characters if not each.dead and each.attendance == "present"]


def subject(party: Sequence[Character], verb: str) -> str:
    """ "Ulla travels", or "The party travels"."""
    return f"{party[0].title if len(party) == 1 else 'The party'} {verb}s"


def endings(before: Character, after: Character) -> list[str]:
    """The log's word on conditions that ended outside the engine, which tells of its own."""
    kept = {each.id for each in after.conditions}
    ended = [each for each in before.conditions if each.id not in kept]
    return [f"{after.title} is rid of the condition {each.name}" for each in ended]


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
        ended = endings(someone(campaign, body.id, encounter_id), body)
        lines = [*lines, *(each for each in ended if each != title)]
        campaign = with_body(campaign, body, encounter_id)
    ids = [body.id for body in bodies]
    public = title if are_heroes(campaign, ids, encounter_id) else ""
    return logged(campaign, title, lines, dice, encounter_id, public, kind=kind, about=ids, secret=secret)
