"""Picking up arrows after a fight."""

from collections.abc import Mapping

from archersheet.campaign.document import Campaign, game_of
from archersheet.campaign.play.entries import recorded, someone
from archersheet.core.base.wording import counted
from archersheet.core.model.character import Character, recovered


def likely_found(campaign: Campaign, body: Character) -> dict[str, int]:
    """By item. Thrown weapons are all picked up; of arrows, the rules' share."""
    game = game_of(campaign)
    weapons = {arm.item.id for arm in game.planner.arms(body)}
    share = game.rules["recovered_percent"]
    return {
        item.id: item.shot if item.id in weapons else item.shot * share // 100
        for item in body.items
        if item.shot
    }


def after_the_fight(
    campaign: Campaign,
    found: Mapping[str, dict[str, int]],
    healing: int,
    courage: int,
    encounter_id: str = "",
) -> Campaign:
    health, bodies, lines = game_of(campaign).health, [], []
    for body_id, missiles in found.items():
        body = recovered(someone(campaign, body_id, encounter_id), missiles)
        bodies.append(body if body.dead else health.rested(health.healed(body, healing), courage))
        count = counted(sum(missiles.values()), "missile")
        lines.append(f"{body.title}: {count} recovered; now {health.text(bodies[-1])}")
    return recorded(campaign, bodies, "healing", "After the fight", lines, (), encounter_id)
