"""An encounter's latest log entries, as a feed tells them: the foes' misses and moves are summed up."""

from collections.abc import Collection, Sequence
from itertools import groupby, islice

from archersheet.campaign.document import PARTY, Campaign, encounter_of
from archersheet.campaign.journal import log
from archersheet.campaign.players.shown import Happening
from archersheet.core.base.wording import counted, sentence_case

_SEARCHED = 200
_FEWEST_FOLDED = 3


def _is_uneventful(entry: log.LogEntry) -> bool:
    return not entry.fell and (entry.kind == "move" or entry.hit is False)


def _told(entry: log.LogEntry, heroes: Collection[str], *, for_players: bool) -> Happening:
    harmed = entry.about[1:] if entry.hit else entry.about if entry.kind in ("harm", "fate") else ()
    is_grave = any(each in heroes for each in (*harmed, *entry.fell))
    told = Happening("", tone="muted" if entry.kind in ("round", "fight") else "bad" if is_grave else "ink")
    if for_players:
        return told._replace(text=entry.for_players)
    dice = ", ".join(map(str, entry.dice[:4])) + ("…" if entry.dice[4:] else "")
    return told._replace(text=entry.title[:400], dice=dice, working=entry.text[:2000])


def _summary(entries: Sequence[log.LogEntry], *, for_players: bool) -> Happening:
    misses = sum(each.kind == "attack" for each in entries)
    movers = len({each.about[0] for each in entries if each.kind == "move"})
    parts = [
        f"{counted(movers, 'foe')} {'moves or makes' if movers == 1 else 'move or make'} ready"
        if movers
        else "",
        f"the foes miss with {counted(misses, 'attack')}" if misses else "",
    ]
    working = "" if for_players else "\n".join(each.title for each in entries[::-1][:40])
    return Happening(sentence_case("; ".join(filter(None, parts))), working=working)


def happenings(campaign: Campaign, encounter_id: str, *, for_players: bool) -> list[Happening]:
    """Newest first."""
    heroes = {each.id for each in encounter_of(campaign, encounter_id).combatants if each.side == PARTY}
    found = []
    entries = (
        entry
        for entry in islice(log.newest_first(campaign.log), _SEARCHED)
        if entry.encounter == encounter_id and (entry.for_players if for_players else entry.title)
    )
    for is_a_foes, run in groupby(entries, lambda each: bool(each.about) and each.about[0] not in heroes):
        together = list(run)
        quiet = [each for each in together if is_a_foes and _is_uneventful(each)]
        is_folded = len(quiet) >= _FEWEST_FOLDED
        found += [
            _told(each, heroes, for_players=for_players)
            for each in together
            if not (is_folded and _is_uneventful(each))
        ]
        if is_folded:
            found.append(_summary(quiet, for_players=for_players))
    return found
