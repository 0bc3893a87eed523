"""An encounter's forecast: where it starts from, and what it leaves out."""

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.turns import reopened
from archersheet.core.base.wording import listed
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.forecast import Forecast
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Reminder, Source
from archersheet.core.model.magic import Spell


def forecast_of(campaign: Campaign, encounter_id: str, *, as_set: bool = False) -> Forecast[Character]:
    return Forecast(Stage.of_encounter(reopened(campaign, encounter_id), encounter_id).fight, as_set=as_set)


def left_out(fight: Fight[Character]) -> str:
    """What those still in the fight have that no tactic uses."""
    able = [each for each in fight.fighters if not (each.dead or each.out)]
    spells = [spell for each in able for spell in fight.combat.magic.known(each.body)]
    unused = {each.name for each in spells if not each.is_playable}
    written = [each.name for each in able if each.body.spells.strip()]
    features: list[Spell | Source] = [
        *(each for each in spells if each.is_playable),
        *(source for each in able for source in each.stats.sources if source.id in each.body.creature_traits),
    ]
    partly = {each.name for each in features if any(isinstance(effect, Reminder) for effect in each.effects)}
    parts = [f"the spell{'s' * (len(unused) > 1)} {_quoted(unused)}"] if unused else []
    parts += [f"the spells in the notes of {listed(written)}"] if written else []
    parts += [f"the GM's part of {_quoted(partly)}"] if partly else []
    return "It leaves out " + "; ".join([*parts, "aiming, first aid, seeking cover and clever plans."])


def _quoted(names: set[str]) -> str:
    return listed(f"“{each}”" for each in sorted(names))
