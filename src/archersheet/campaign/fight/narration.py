"""Puts a fight's events into the log: in full for the GM, and as much as the players may be told."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from archersheet.campaign.document import KEPT_ATTACKS, Campaign, Landing, PastAttack, logged
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import log
from archersheet.core.base.records import new_id
from archersheet.core.base.wording import counted, in_yards, listed
from archersheet.core.chance.lines import recite
from archersheet.core.combat.attack_terms import LYING_FLAT
from archersheet.core.combat.events import (
    Allowed,
    Arrived,
    Attacked,
    Bespelled,
    Did,
    Ended,
    Event,
    Fell,
    Gained,
    Harmed,
    Healed,
    Landed,
    Left,
    Moved,
    RoundBegan,
    Settled,
    Tested,
    Working,
    in_wounds,
)
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Out
from archersheet.core.combat.volley import Result
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effect_words import left_to_the_gm

_LEAVING: dict[Out, str] = {
    "fled": "flees the fight",
    "surrendered": "surrenders",
    "spared": "spends a Fate point, and lives",
}


class _Entry(Struct):
    title: str
    public: str = ""
    kind: log.Kind | None = None
    about: list[str] = []
    lines: list[str] = []
    fell: list[str] = []
    hit: bool | None = None
    dice_to: int = 0
    yards: float = 0
    gainer: str = ""  # whose new conditions it ends with, so that another can join the list
    goes_on: bool = False  # it takes the place of the log's last entry


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _outcome(results: Sequence[Result], name: str, *, with_numbers: bool) -> str:
    hits = [each for each in results if each.hit]
    if any(each.kills for each in hits):
        return f"kills {name}"
    if not hits:
        is_dodged = any(each.defence == "dodge" for each in results)
        return f"is dodged by {name}" if is_dodged else f"misses {name}{_times(len(results))}"
    damage = sum(each.damage for each in hits)
    harm = f" for {counted(damage, 'wound')}" if damage else " but does no harm"
    return f"hits {name}{_times(len(hits))}{harm if with_numbers else ''}"


def outcomes(landed: Iterable[tuple[str, Result]], names: Mapping[str, str], heroes: Container[str]) -> str:
    """An attack as the players see it, with each target told of once. Only heroes' wounds are counted."""
    by_target: dict[str, list[Result]] = {}
    for target, result in landed:
        if result.mishap != "lost":
            by_target.setdefault(target, []).append(result)
    return ", ".join(
        _outcome(each, names[key], with_numbers=key in heroes) for key, each in by_target.items()
    )


class _Narrator:
    def __init__(self, campaign: Campaign, fight: Fight[Character], before: Table | None) -> None:
        self.fight, self.table = fight, before and Table(campaign, before.encounter.id)
        if before and self.table:
            self._public_names = self.table.public_names()
        else:  # away from an encounter, only the heroes are told of
            self._public_names = {each.id: each.title for each in campaign.characters}
        self.unseen = fight.by_id.keys() - self._public_names.keys()
        self._so_far = self.table and Table(campaign, self.table.encounter.id)  # with everyone as they were
        if before and self._so_far:
            self._so_far.combatants = dict(before.combatants)
            self._so_far.set(round=before.encounter.round, seen=before.encounter.seen)
            self._look_again()
        self._log = campaign.log
        self.entries: list[_Entry] = []
        self.attacks: list[PastAttack] = []
        self._waiting: list[str] = []  # lines for whatever comes next
        self._allowed: list[str] = []
        self._attack: Attacked | None = None
        self._is_settling = False  # what happens now comes of the last attack
        self._results: list[tuple[str, Result]] = []
        self._round = before.encounter.round if before else 0

    def name(self, who: str) -> str:
        return self.table.body(who).title if self.table else self.fight.by_id[who].name

    def _notice(self, who: str) -> None:
        """From here on the players are told of it, if it ends up in their sight."""
        if who in self.unseen and self.table and self._so_far and self.table.is_present(self.table[who]):
            self._so_far.change(who, hidden=self.table[who].hidden, arrives=0)
            self._look_again()

    def _look_again(self) -> None:
        if self._so_far:
            self.unseen = self.fight.by_id.keys() - self._so_far.sight().fighters

    def _follow_the_way(self, event: Moved) -> str | None:
        """What the players hear of a way that they do not see all of. Its length would give a room away."""
        table, who = self._so_far, event.who
        if not (table and table.encounter.pieces and event.route):
            return None
        was_seen = who not in self.unseen
        table.change(who, place=(event.route[-1].real, event.route[-1].imag))
        sight = table.sight()
        if self._is_hero(who):
            self._look_again()
            return None
        if not sight.sees_fighter(table[who]):
            self.unseen.add(who)
            return f"{self._public_names[who]} goes out of sight" if was_seen else ""
        self.unseen.discard(who)
        is_plain = was_seen and all(map(sight.sees, event.route))
        return None if is_plain else f"{self._public_names[who]} comes into sight"

    def _is_hero(self, who: str) -> bool:
        return self.fight.by_id[who].is_hero

    def _for_players(self, sentence: Callable[[Callable[[str], str]], str], *ids: str) -> str:
        if self.unseen.intersection(ids):
            return ""
        text = sentence(self._public_names.__getitem__)
        return text[:1].upper() + text[1:]

    def _begin(self, title: str, public: str, kind: log.Kind | None, *about: str) -> None:
        self.entries.append(
            _Entry(title, public, kind, list(about), log.allowed_anyway(*self._allowed) + self._waiting)
        )
        self._waiting, self._allowed, self._attack = [], [], None

    def _say(
        self, who: str, words: str, public: str | None, kind: log.Kind | None = None, other: str = ""
    ) -> None:
        """An entry of its own. `public` is what the players hear in place of the words; None for the same."""
        heard = words if public is None else public

        def sentence(name: Callable[[str], str], words: str = heard) -> str:
            return f"{name(who)} {words}" + (f" {name(other)}" if other else "")

        self._begin(
            sentence(self.name, words),
            heard and self._for_players(sentence, who, other),
            kind,
            *filter(None, (who, other)),
        )

    def _follow(self, who: str, words: str, public: str) -> None:
        """What comes of the last entry joins it."""
        if not self.entries or who not in self.entries[-1].about:
            self._say(who, words, public, "harm")
            return
        last = self.entries[-1]
        last.title, last.yards, last.gainer = f"{last.title}. {self.name(who)} {words}", 0, ""
        last.lines, self._waiting = last.lines + self._waiting, []
        if heard := public and self._for_players(lambda name: f"{name(who)} {public}", who):
            last.public = f"{last.public}. {heard}" if last.public else heard

    def hear(self, event: Event) -> None:
        match event:
            case Working(text):
                self._waiting.append(text)
            case Allowed(objection):
                self._allowed.append(objection)
            case RoundBegan(number):
                self._round, title = number, self.table.encounter.title if self.table else ""
                self._begin(
                    f"{title}, round {number}", f"Round {number}", "fight" if number == 1 else "round"
                )
            case Attacked():
                self._attacked(event)
            case Landed():
                self._landed(event)
            case Settled():
                self._is_settling = False
            case Bespelled():
                self._bespelled(event)
            case Harmed(who, cause, blow, _):
                told = f"loses {counted(blow.damage, 'wound')}" if self._is_hero(who) else "is hurt"
                now = f"; {event.left} left" if not blow.kills else ""
                self._say(who, "", told if blow.damage else "", "harm")
                self.entries[-1].title = f"{cause}, {self.name(who)}: {in_wounds(blow)}{now}"
            case Healed(who, cause, points):
                self._say(who, f"regains {counted(points, 'wound')} ({cause})", "", "healing")
            case Moved():
                self._moved(event)
            case Tested(who, test, cause, margin, routine):
                verdict = f"{'passes' if margin >= 0 else 'fails'} a test of {test}"
                self._say(
                    who,
                    f"{verdict} by {abs(margin)}" + ("" if routine else f" ({cause})"),
                    verdict if self._is_hero(who) else "",
                    "move" if routine and margin >= 0 else "test",
                )
            case Gained(who, condition, is_renewed=True):
                self._follow(who, f"now has the condition {condition.summary}", "")
            case Gained(who, condition):
                self._gained(who, condition)
            case Ended(who, condition):
                words = f"is rid of the condition {condition.name}"
                self._follow(who, words, "" if condition.secret else words)
            case Arrived(who, seen_by, place):
                if seen_by and self._so_far:
                    self._so_far.change(who, place=(place.real, place.imag))
                self._notice(who)
                self._say(who, "comes into the sight of" if seen_by else "arrives", None, None, seen_by)
            case Did(who, deed, other, secret, routine):
                if self._is_settling and self._attack and who in (self._attack.who, *self._attack.targets):
                    self._follow(who, deed, "" if secret else deed)
                else:
                    self._say(who, deed, "" if secret else None, "move" if routine else None, other)
            case Fell(who):
                if not (self._attack and any(key == who and result.kills for key, result in self._results)):
                    self._follow(who, "dies", "dies")
                self.entries[-1].fell.append(who)
            case Left(who, how):
                self._say(who, _LEAVING[how], None, "fate" if how == "spared" else "left")
            case _:
                assert_never(event)

    def _moved(self, event: Moved) -> None:
        """A way that is gone step by step, as with the arrow keys, is one entry."""
        is_plain = not (self.entries or self._allowed or self._waiting or event.toward)
        last = log.latest(self._log) if is_plain else log.LogEntry()
        heard = self._follow_the_way(event)
        is_as_open = bool(last.for_players) == (event.who not in self.unseen) and not heard
        goes_on = last.yards > 0 and last.about == (event.who,) and is_as_open
        distance = round(event.yards + last.yards * goes_on, 1)
        way = in_yards(distance)
        words = f"steps {way}" if event.pace == "a step" else f"moves {way} at {event.pace}"
        self._say(event.who, words + (" towards" if event.toward else ""), None, "move", event.toward)
        entry = self.entries[-1]
        entry.yards, entry.goes_on = 0 if entry.lines or heard else distance, goes_on
        if heard:
            entry.public = heard[:1].upper() + heard[1:]

    def _gained(self, who: str, condition: Condition) -> None:
        is_heard = not (condition.secret or who in self.unseen)
        if is_heard and self.entries and (last := self.entries[-1]).gainer == who:
            last.title += f", and {condition.summary}"
            last.public += f", and {condition.name}"
        else:
            heard = f"gains the condition {condition.name}" if is_heard else ""
            self._follow(who, f"gains the condition {condition.summary}", heard)
            self.entries[-1].gainer = who if is_heard else ""
        self._caused(who, condition.id)

    def _bespelled(self, event: Bespelled) -> None:
        """The players are not told which spell a foe casts."""
        who, spell = event.who, event.spell
        self._notice(who)
        others = [each for each in event.targets if each != who]
        what = spell.name if self._is_hero(who) else "a spell"
        heard = f"casts {what}" if event.worked else f"fails to cast {what}"
        on = f" on {listed(map(self.name, others))}" if others else ""
        if spell.strikes and others[1:]:  # the dice have yet to say how many
            on = f" at {self.name(others[0])} and those near"
        self._say(who, f"casts {spell.name}{on}. {event.story}", heard, "magic")
        entry = self.entries[-1]
        entry.about += others
        if event.worked:
            entry.lines += left_to_the_gm(spell, is_applied=bool(event.targets))

    def _attacked(self, event: Attacked) -> None:
        self._notice(event.who)
        struck = list(dict.fromkeys(event.targets))
        title = f"{self.name(event.who)} {event.how} {listed(map(self.name, struck))}"
        self._begin(title, "", "attack", event.who, *struck)
        self.entries[-1].lines.append(f"{event.weapon}, {event.mode.lower()}")
        self._attack, self._results, self._is_settling = event, [], True
        self.attacks.append(
            PastAttack(
                new_id(), title, event.who, (), self.table.encounter.id if self.table else "", self._round
            )
        )

    def _landed(self, event: Landed) -> None:
        attack, entry, past = self._attack, self.entries[-1], self.attacks[-1]
        assert attack, "an arrow lands only after its attack is declared"
        place, result = len(self._results), event.result(tuple(self._waiting))
        arrow, self._waiting = attack.arrows[place], []
        self._results.append((event.target, result))
        entry.hit = entry.hit or result.hit
        entry.about += [event.target] if event.target not in entry.about else []
        to_hit = recite(line for line in arrow.lines if line.to in ("chance", "roll"))
        tn = recite(line for line in arrow.lines if line.to == "tn")
        where = "" if arrow.band == "melee" else f", {in_yards(attack.distances[place])}"
        left = f"; {event.wounds[1]} left" if event.wounds and result.damage and not result.kills else ""
        which = f"{attack.noun.title()} {arrow.number + 1}"
        entry.lines += [
            f"{which} at {self.name(event.target)}{where}. {result.headline}{left}",
            "    " + ". ".join([to_hit + (f"; target number: {tn}" if tn else ""), *result.story]),
        ]
        landing = Landing(
            event.target,
            replace(result, story=()),
            event.wounds,
            (LYING_FLAT,) if event.blow and event.blow.floors else (),
            critical=bool(event.blow and event.blow.critical),
        )
        self.attacks[-1] = replace(past, landings=(*past.landings, landing))
        entry.title = f"{past.title}. " + "; ".join(each.headline for _, each in self._results)
        seen = [(key, each) for key, each in self._results if key not in self.unseen]
        heroes = {key for key, _ in seen if self._is_hero(key)}
        if self.table and (heard := outcomes(seen, self._public_names, heroes)):
            told = self._for_players(lambda name: f"{name(attack.who)} {heard}", attack.who)
            entry.public = told or f"Someone unseen {heard}"

    def _caused(self, who: str, condition_id: str) -> None:
        """So that overruling the hit takes the condition back too."""
        if not self.attacks:
            return
        past = self.attacks[-1]
        hits = [n for n, each in enumerate(past.landings) if each.target == who and each.result.hit]
        if hits and self._is_settling:
            place = max(hits, key=lambda n: (past.landings[n].critical, n))
            landing = replace(
                past.landings[place], conditions=(*past.landings[place].conditions, condition_id)
            )
            self.attacks[-1] = replace(
                past, landings=(*past.landings[:place], landing, *past.landings[place + 1 :])
            )


def told(campaign: Campaign, fight: Fight[Character], before: Table | None) -> Campaign:
    if not fight.events:
        return campaign
    encounter_id = before.encounter.id if before else ""
    narrator = _Narrator(campaign, fight, before)
    for event, dice_used in zip(fight.events, fight.dice_used, strict=True):
        narrator.hear(event)
        if narrator.entries and not isinstance(event, Working):
            narrator.entries[-1].dice_to = dice_used
    dice, start = fight.dice.used, fight.first_die
    for each in narrator.entries:
        end = max(start, len(dice) if each is narrator.entries[-1] else each.dice_to)
        marks = log.Marks(about=each.about, fell=each.fell, yards=each.yards)
        if each.goes_on:
            campaign = replace(campaign, log=log.without_latest(campaign.log))
        if each.kind:
            marks["kind"] = each.kind
        if each.hit is not None:
            marks["hit"] = each.hit
        campaign = logged(
            campaign, each.title, each.lines, dice[start:end], encounter_id, each.public, **marks
        )
        start = end
    return (
        replace(campaign, attacks=(*campaign.attacks, *narrator.attacks)[-KEPT_ATTACKS:])
        if narrator.attacks
        else campaign
    )
