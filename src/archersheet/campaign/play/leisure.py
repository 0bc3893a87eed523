"""Whether someone is free for what takes more than a round: resting, shopping, studying, another fight."""

from collections.abc import Iterable

from archersheet.campaign.document import Campaign, Encounter
from archersheet.core.base.records import find
from archersheet.core.model.character import Character


def fight_of(campaign: Campaign, body: Character) -> Encounter[Character] | None:
    """The running fight that they stand in."""
    for encounter in campaign.encounters:
        combatant = encounter.round and find(encounter.combatants, body.id)
        if combatant and not (combatant.out or body.dead or combatant.arrives > encounter.round):
            return encounter
    return None


def fighting(campaign: Campaign, body: Character) -> str:
    """An objection, if they stand in a running fight."""
    fight = fight_of(campaign, body)
    return f"{body.title} is still fighting, in round {fight.round} of “{fight.title}”." if fight else ""


def first_fighting(campaign: Campaign, bodies: Iterable[Character]) -> str:
    """Of a group, one is enough to say that a fight is on."""
    return next(filter(None, (fighting(campaign, body) for body in bodies)), "")


def busy(campaign: Campaign, body: Character) -> str:
    """An objection, if they are dead or fighting."""
    return f"{body.title} is dead." if body.dead else fighting(campaign, body)
