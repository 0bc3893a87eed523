"""An encounter's forecast: where it starts from, and what it leaves out."""

from archersheet.campaign.document import PARTY, Campaign
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.turns import reopened
from archersheet.core.base.wording import listed
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import BYSTANDERS, Fighter
from archersheet.core.combat.forecast import Forecast, Totals
from archersheet.core.combat.steering import soonest_reached
from archersheet.core.combat.weapon_choice import can_wound, might
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Reminder, Source
from archersheet.core.model.magic import Spell


def forecast_of(campaign: Campaign, encounter_id: str, *, as_set: bool = False) -> Forecast[Character]:
    return Forecast(Stage.of_encounter(reopened(campaign, encounter_id), encounter_id).fight, as_set=as_set)


def _can_get_at(fight: Fight[Character], who: Fighter[Character], enemy: Fighter[Character]) -> bool:
    shots = (
        fight.sees(who, enemy) and might(fight.combat, who.stats, enemy.stats, fight.gap(who, enemy)).shots
    )
    return bool(shots or soonest_reached(fight, who, [enemy]))


def why_not(fight: Fight[Character], tally: Totals) -> str:
    """Why the party, or else the first side, never won, or why most fights were undecided."""
    side = PARTY if PARTY in fight.sides else fight.sides[0]
    is_stuck = tally.undecided * 2 > tally.fights
    if tally.wins.get(side) and not is_stuck:
        return ""
    ours = [each for each in fight.fighters if each.side == side and not (each.dead or each.out)]
    enemies, name = fight.enemies[side], "the party" if side == PARTY else side
    if proof := [enemy for enemy in enemies if not any(can_wound(fight, each, enemy) for each in ours)]:
        if all("hit-only-by-magic" in each.stats.knacks for each in proof):
            return f"Only magic harms {_named(proof)}."
        return f"No weapon of {name} can harm {_named(proof)}."
    if far := [enemy for enemy in enemies if not any(_can_get_at(fight, each, enemy) for each in ours)]:
        return f"No one of {name} can reach or shoot {_named(far)}."
    if is_stuck and (hidden := [each for each in fight.fighters if each.hidden and each.standing]):
        return f"No one goes for the hidden: {_named(hidden)}."
    if is_stuck:
        return "Few fights are decided: the sides hold their ground, or can hardly harm each other."
    deals = sum(max(might(fight.combat, each.stats, enemy.stats)) for each in ours for enemy in enemies)
    deals, wounds = deals / max(1, len(enemies)), sum(each.wounds for each in enemies)
    return f"Outmatched: it deals {deals:.1f} wounds a round, and must deal {wounds}."


def _named(fighters: list[Fighter[Character]]) -> str:
    return listed(
        [*(each.name for each in fighters[:3]), *[f"{len(fighters) - 3} more"] * (len(fighters) > 3)]
    )


def left_out(fight: Fight[Character]) -> str:
    """What those still in the fight have that no tactic uses."""
    able = [each for each in fight.fighters if not (each.dead or each.out or each.side == BYSTANDERS)]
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
    return "It leaves out " + "; ".join([*parts, "first aid, held shots, taking prisoners and clever plans."])


def _quoted(names: set[str]) -> str:
    return listed(f"“{each}”" for each in sorted(names))
