"""How dangerous a fight is, and the reward that we suggest for it."""

from archersheet.campaign.document import PARTY, Campaign, encounter_of, game_of, with_body
from archersheet.campaign.fight import encounters, grounds
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.core.base.records import new_id
from archersheet.core.base.slices import Work
from archersheet.core.combat.forecast import Totals

_FIGHTS = 200


def party_wins(tally: Totals) -> float:
    return tally.share(tally.wins.get(PARTY, 0))


def reward(for_an_even_fight: int, chance: float) -> int:
    """A fifth of it for a sure thing. In fives, since it is only a suggestion."""
    return 5 * round(for_an_even_fight * (0.2 + 1.6 * (1 - chance)) / 5)


def chance_of(campaign: Campaign, encounter_id: str) -> Work[float]:
    """The party's: as it was rolled, or else in the same fight with everyone fresh."""
    if (chance := encounter_of(campaign, encounter_id).chance) is not None:
        return chance
    again, tally = new_id(), Totals()
    for body in campaign.people:
        campaign = with_body(campaign, game_of(campaign).health.at_full_strength(body))
    campaign = grounds.at_their_starts(encounters.duplicate_encounter(campaign, encounter_id, again), again)
    yield from forecast_of(campaign, again).batch("danger", 0, _FIGHTS, tally)
    return party_wins(tally)
