"""Putting a condition on someone by hand, and taking it off."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play.entries import recorded
from archersheet.core.base.records import put, without
from archersheet.core.base.wording import listed
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import Condition


def afflict(campaign: Campaign, ids: Sequence[str], condition: Condition, encounter_id: str = "") -> Campaign:
    """A named condition does not stack: it takes the place of the one that is there."""
    bodies = []
    for body in (someone(campaign, each, encounter_id) for each in ids):
        others = tuple(each for each in body.conditions if not condition.kind or each.kind != condition.kind)
        bodies.append(replace(body, conditions=put(others, condition)))
    title = f"{listed(body.title for body in bodies)}: {condition.summary}"
    return recorded(campaign, bodies, "harm", title, (), (), encounter_id, secret=condition.secret)


def relieve(campaign: Campaign, body: Character, condition: Condition, encounter_id: str = "") -> Campaign:
    relieved = replace(body, conditions=without(body.conditions, condition.id))
    title = f"{body.title}: {condition.name} is removed"
    return recorded(campaign, [relieved], "healing", title, (), (), encounter_id, secret=condition.secret)


def set_secret(
    campaign: Campaign, body: Character, condition: Condition, encounter_id: str = "", *, secret: bool
) -> Campaign:
    changed = replace(body, conditions=put(body.conditions, replace(condition, secret=secret)))
    title = f"{body.title}: {condition.name} {'is made secret' if secret else 'comes to light'}"
    return recorded(campaign, [changed], "harm", title, (), (), encounter_id, secret=secret)
