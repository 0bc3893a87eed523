"""What players may be told of an attack: hits and falls, and nothing that gives a foe's numbers away."""

from archersheet.campaign.document import PARTY, Campaign, PastAttack
from archersheet.campaign.fight.narration import outcomes
from archersheet.campaign.fight.table import Table


def of_attack(campaign: Campaign, attack: PastAttack) -> str:
    if not attack.encounter:
        return ""
    table = Table(campaign, attack.encounter)
    seen, names = table.sight().fighters, table.public_names()
    heroes = {key for key, each in table.combatants.items() if each.side == PARTY}
    told = outcomes(
        [(each.target, each.result) for each in attack.landings if each.target in seen], names, heroes
    )
    return f"{names[attack.attacker]} {told}" if told and attack.attacker in seen else ""
