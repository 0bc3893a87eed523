"""An evening in a few sentences, made from its log entries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.table import Table, as_last_seen, kind_and_number
from archersheet.campaign.journal import log
from archersheet.campaign.journal.evenings import Span, glances
from archersheet.core.base.records import find
from archersheet.core.base.wording import counted, listed

_FIGHTING = ("fight", "round", "attack", "left")
_HIGHLIGHTS = ("party", "meeting", "fate", "spoils", "xp", "advance", "time", "goods", "story", "note")
_MOST_OF_A_KIND = 3
_MOST_WHEN_ALONE = 30  # with no one else to remember it, the recap is the story
_MOST_NAMES = 8
_LONGEST = 240


@dataclass
class _Fight:
    place: int
    rounds: int
    is_seen: bool = False
    gone: list[str] = field(default_factory=list)  # who fell, fled or surrendered
    fell: set[str] = field(default_factory=set)


def grouped(names: Iterable[str], most: int = _MOST_NAMES) -> str:
    """ "Goblin ×3 and Orc", for Goblin 1, Goblin 2, Goblin 5 and Orc."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(kind_and_number(name)[0], []).append(name)
    groups = [f"{kind} ×{len(all_)}" if len(all_) > 1 else all_[0] for kind, all_ in kinds.items()]
    return listed([*groups[:most], *([counted(len(groups) - most, "other")] if groups[most:] else [])])


def _told(campaign: Campaign, encounter_id: str, fight: _Fight, *, public: bool) -> str:
    """An encounter's name is the GM's own, and may give the plot away."""
    length = f" of {counted(fight.rounds, 'round')}" if fight.rounds else ""
    if not find(campaign.encounters, encounter_id):
        return f"A fight{length}."
    table = Table(as_last_seen(campaign, encounter_id) if public else campaign, encounter_id)
    names = table.public_names() if public else {key: table.body(key).title for key in table.combatants}
    fates: dict[str, list[str]] = {"fell": [], "surrendered": [], "captured": [], "fled": []}
    for key in (key for key in dict.fromkeys(fight.gone) if key in table.combatants):
        # As things stand, since a Fate point or the GM may have undone it.
        # A hero or an NPC may have died since, elsewhere.
        is_dead = table.body(key).dead and (table[key].body or key in fight.fell)
        fate = "fell" if is_dead else table[key].out
        if fate in fates and not (public and table[key].hidden):
            fates[fate].append(names[key])
    verbs = {"captured": "were captured" if fates["captured"][1:] else "was captured"}
    outcome = "; ".join(f"{grouped(those)} {verbs.get(fate, fate)}" for fate, those in fates.items() if those)
    what = "A fight" if public else f"{table.encounter.title}: a fight"
    return f"{what}{length}, in which {outcome}." if outcome else f"{what}{length}."


def _sentence(text: str) -> str:
    line = text.strip().partition("\n")[0].removeprefix(log.NOTE)
    line = line if len(line) < _LONGEST else line[:_LONGEST].rsplit(" ", 1)[0] + "…"
    line = line[:1].upper() + line[1:]
    return line if line.endswith((".", "!", "?", "…")) else line + "."


def recap(campaign: Campaign, span: Span, *, public: bool = False) -> list[str]:
    """Each fight, and the last few of each kind of news, in the order that they happened."""
    fights: dict[str, _Fight] = {}
    by_kind: dict[str, list[int]] = {}
    for place, each in glances(campaign, span.places):
        if public and each.secret:
            continue
        by_kind.setdefault(each.kind, []).append(place)
        # Entries from before there were kinds are known as a fight's by their public text.
        if each.encounter and (each.kind in _FIGHTING or each.fell or (each.public and not each.kind)):
            fight = fights.get(each.encounter) or _Fight(place, int(each.kind == "fight"))
            fight.rounds += each.kind == "round"
            fight.is_seen |= bool(each.public)
            if each.public or not public:
                fight.gone += log.at(campaign.log, place).about if each.kind == "left" else each.fell
                fight.fell.update(each.fell)
            fights[each.encounter] = fight

    def said(place: int) -> str:
        entry = log.at(campaign.log, place)
        return entry.for_players if public else entry.title

    news = [
        (fight.place, _told(campaign, key, fight, public=public))
        for key, fight in fights.items()
        if fight.is_seen or not public
    ]
    most = _MOST_WHEN_ALONE if campaign.alone else _MOST_OF_A_KIND
    for kind in (*_HIGHLIGHTS, *["healing"] * campaign.alone):
        latest = ((place, text) for place in reversed(by_kind.get(kind, ())) if (text := said(place)))
        news += [(place, _sentence(text)) for place, text in islice(latest, most)]
    # The players get no totals, which would count what they did not see.
    rolled = [
        counted(len(by_kind[kind]), kind) for kind in ("attack", "test") if kind in by_kind and not public
    ]
    told, day = [], 0 if campaign.day > 1 else 1
    for place, text in sorted(news):
        before, day = day, log.at(campaign.log, place).day
        told.append(f"Day {day}. {text}" if day and day != before else text)
    return told + ([f"In all, {listed(rolled)}."] if rolled else [])
