"""What players may be told of a fight: hits and falls, and nothing that gives a foe's numbers away."""

from typing import Any

from archersheet.campaign.document import PARTY, Campaign, Report
from archersheet.campaign.fight import Fight


def of_volley(campaign: Campaign, report: Report[Any]) -> str:
    if not report.encounter:
        return ""
    fight, parts = Fight(campaign, report.encounter), []
    for arrow, result in zip(report.arrows, report.results, strict=True):
        target = fight[report.before[arrow.target].id]
        if fight.is_seen(target) and result.mishap != "lost":
            verb = "kills" if result.kills else "hits" if result.hit else "misses"
            wounds = f" for {result.damage}" if verb == "hits" and target.side == PARTY else ""
            parts.append(f"{verb} {fight.body(target.id).title}{wounds}")
    is_seen = parts and fight.is_seen(fight[report.attacker])
    return f"{fight.body(report.attacker).title} {', '.join(parts)}" if is_seen else ""


def of_deaths(fight: Fight, ids: list[str]) -> str:
    return "\n".join(f"{fight.body(each).title} dies" for each in ids if fight.is_seen(fight[each]))
