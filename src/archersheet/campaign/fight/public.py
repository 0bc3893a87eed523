"""What players may be told of an attack: hits and falls, and nothing that gives a foe's numbers away."""

from archersheet.campaign.document import PARTY, Campaign, PastAttack
from archersheet.campaign.fight.narration import outcome
from archersheet.campaign.fight.table import Table


def of_attack(campaign: Campaign, attack: PastAttack) -> str:
    if not attack.encounter:
        return ""
    table = Table(campaign, attack.encounter)
    seen = {key for key, each in table.combatants.items() if table.is_seen(each)}
    parts = [
        outcome(each.result, table.public_name(each.target), with_numbers=table[each.target].side == PARTY)
        for each in attack.landings
        if each.target in seen and each.result.mishap != "lost"
    ]
    return (
        f"{table.public_name(attack.attacker)} {', '.join(parts)}"
        if parts and attack.attacker in seen
        else ""
    )
