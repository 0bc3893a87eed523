"""Putting a condition on someone by hand, and taking it off."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play.entries import recorded
from archersheet.core.base.records import put, without
from archersheet.core.base.wording import listed
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import Condition, joined


def afflict(campaign: Campaign, ids: Sequence[str], condition: Condition, encounter_id: str = "") -> Campaign:
    bodies, by_summary = [], dict[str, list[str]]()
    for body in (someone(campaign, each, encounter_id) for each in ids):
        conditions, now = joined(body.conditions, condition)
        bodies.append(replace(body, conditions=conditions))
        again = "" if now is condition else ", which was there already; the longer holds"
        by_summary.setdefault(now.summary + again, []).append(body.title)
    title = ". ".join(f"{listed(names)}: {summary}" for summary, names in by_summary.items())
    return recorded(campaign, bodies, "harm", title, (), (), encounter_id, secret=condition.secret)


def relieve(campaign: Campaign, body: Character, condition: Condition, encounter_id: str = "") -> Campaign:
    relieved = replace(body, conditions=without(body.conditions, condition.id))
    title = f"{body.title} is rid of the condition {condition.name}"
    return recorded(campaign, [relieved], "healing", title, (), (), encounter_id, secret=condition.secret)


def set_secret(
    campaign: Campaign, body: Character, condition: Condition, encounter_id: str = "", *, secret: bool
) -> Campaign:
    changed = replace(body, conditions=put(body.conditions, replace(condition, secret=secret)))
    title = f"{body.title}: {condition.name} {'is made secret' if secret else 'comes to light'}"
    return recorded(campaign, [changed], "harm", title, (), (), encounter_id, secret=secret)
