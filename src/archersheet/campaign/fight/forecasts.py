"""An encounter's forecast: where it starts from, and what it leaves out."""

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.turns import reopened
from archersheet.core.base.wording import listed
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.forecast import Forecast
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Reminder


def forecast_of(campaign: Campaign, encounter_id: str, *, as_set: bool = False) -> Forecast[Character]:
    return Forecast(Stage.of_encounter(reopened(campaign, encounter_id), encounter_id).fight, as_set=as_set)


def left_out(fight: Fight[Character]) -> str:
    """What those still in the fight have that no tactic uses."""
    able = [each for each in fight.fighters if not (each.dead or each.out)]
    casters = [each.name for each in able if each.body.affairs.spells or each.body.spells.strip()]
    traits = {
        source.name
        for each in able
        for source in each.stats.sources
        if source.id in each.body.creature_traits
        and any(isinstance(effect, Reminder) for effect in source.effects)
    }
    parts = [f"the spells of {listed(casters)}"] if casters else []
    parts += [f"the GM's part of {listed(f'“{each}”' for each in sorted(traits))}"] if traits else []
    return "It leaves out " + "; ".join([*parts, "aiming, healing, seeking cover and clever plans."])
