"""What players may be told of a fight: hits and falls, and nothing that gives a foe's numbers away."""

from archersheet.campaign.document import PARTY, Campaign, PastAttack
from archersheet.campaign.table import Table


def of_attack(campaign: Campaign, attack: PastAttack) -> str:
    if not attack.encounter:
        return ""
    fight, parts = Table(campaign, attack.encounter), []
    for landing in attack.landings:
        target, result = fight[landing.target], landing.result
        if fight.is_seen(target) and result.mishap != "lost":
            verb = "kills" if result.kills else "hits" if result.hit else "misses"
            wounds = f" for {result.damage}" if verb == "hits" and target.side == PARTY else ""
            parts.append(f"{verb} {fight.body(target.id).title}{wounds}")
    is_seen = parts and attack.attacker in fight.combatants and fight.is_seen(fight[attack.attacker])
    return f"{fight.body(attack.attacker).title} {', '.join(parts)}" if is_seen else ""


def of_deaths(fight: Table, ids: list[str]) -> str:
    return "\n".join(f"{fight.body(each).title} dies" for each in ids if fight.is_seen(fight[each]))
