"""Where to stand: the places within reach that deal the most and take the least."""

from cmath import rect, tau
from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.advice.ranking import MOST_RANKED_TARGETS
from archersheet.core.advice.worth import expectations
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import counted, in_yards, listed
from archersheet.core.combat import moving, referee, steering, tactics
from archersheet.core.combat.actions import Move
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import SLACK, Fighter
from archersheet.core.combat.footwork import MOST_ATTACKERS
from archersheet.core.combat.plan_cache import Way, mark_of, target_of
from archersheet.core.combat.volley_setup import planned
from archersheet.core.combat.weapon_choice import melee_way, shooting_way
from archersheet.core.ground.walking import on_the_map
from archersheet.core.model.character import Character

SHOWN = 3
_MOST_ENEMIES = 12
_MOST_REFUGES = 24
_MOST_WALKED_TO = 16  # of the places that are within reach; finding ways is what takes the time
_APART = 2.5  # yards between the places that are offered
_WITHOUT_THE_SHOT = 2 / 3  # a place is held for about three rounds, and getting there may cost one


class Stand(NamedTuple):
    """Wounds are for a whole round there, if every enemy that can attack it does."""

    place: complex
    title: str
    reason: str
    deals: float
    takes: float
    move: Move[Character] | None = None  # None where it stands now
    costs_shot: bool = False

    @property
    def worth(self) -> float:
        yards = self.move.yards if self.move else 0
        return self.deals * (_WITHOUT_THE_SHOT if self.costs_shot else 1) - self.takes - yards / 1000


class _Outlook(NamedTuple):
    """What the shots from a place and at it come to, which takes no search."""

    there: Fighter[Character]  # as it would be
    seen: list[Fighter[Character]]
    deals: float
    shots: dict[Fighter[Character], float]


class _Survey:
    def __init__(
        self, fight: Fight[Character], who: Fighter[Character], enemies: Sequence[Fighter[Character]]
    ) -> None:
        self.fight, self.who, self.enemies = fight, who, enemies
        self.threats = {
            each: tactics.style_of(fight, each) for each in enemies if "attack" not in each.stats.barred
        }
        self._worths: dict[object, float] = {}

    def _wounds(self, by: Fighter[Character], way: Way[Character] | None, at: Fighter[Character]) -> float:
        """In a round, with the time for loading."""
        if way is None:
            return 0
        combat, mark = self.fight.combat, mark_of(self.fight, by, at, way)
        if (way, mark) not in self._worths:
            target = replace(target_of(combat, mark), body=at.body, defences=combat.defences(at))
            volley = planned(combat.planner, way.attack._replace(targets=[target], arrows=(0,) * way.count))
            wounds = 0 if volley.objections else expectations(volley)[0]
            self._worths[way, mark] = wounds / volley.time * combat.round_time(by.stats)
        return self._worths[way, mark]

    def outlook(self, place: complex) -> _Outlook:
        fight, there = self.fight, copy(self.who)
        there.place = place
        if place != self.who.place:
            there.distances = {}
        seen = [each for each in self.enemies if fight.sees(there, each)]
        there.near = [each for each in seen if fight.gap(there, each) <= fight.reach]
        way = melee_way(fight, there) if there.is_engaged else tactics.way_as_set(fight, there)
        targets = there.near if way and way.melee else seen[:MOST_RANKED_TARGETS]
        shots = {
            each: self._wounds(each, shooting_way(fight, each, there), there)
            for each in seen
            if self.threats.get(each, "charge") != "charge" and each not in there.near and self._is_free(each)
        }
        return _Outlook(
            there, seen, max([self._wounds(there, way, each) for each in targets], default=0), shots
        )

    def _is_free(self, enemy: Fighter[Character]) -> bool:
        return not any(each is not self.who and each.stats.can_act for each in enemy.near)

    def _could_strike(self, enemy: Fighter[Character], there: Fighter[Character]) -> bool:
        fight, most = self.fight, enemy.stats.charge_yards[1] + self.fight.reach
        if enemy in there.near:
            return True
        if (
            self.threats[enemy] in ("hold", "keep-away")
            or fight.gap(there, enemy) > most
            or not self._is_free(enemy)
        ):
            return False
        route = steering.way_to(fight, enemy, there.place, most)
        return route is not None and route.cost <= most and not route.climbs

    def stand(self, outlook: _Outlook, move: Move[Character] | None) -> Stand:
        fight, who, (there, seen, deals, shots) = self.fight, self.who, outlook
        blows = {
            each: self._wounds(each, melee_way(fight, each), there)
            for each in self.threats
            if self._could_strike(each, there)
        }
        blows = dict(sorted(blows.items(), key=lambda each: -each[1])[:MOST_ATTACKERS])
        takes = sum(max(shots.get(each, 0), blows.get(each, 0)) for each in self.threats)
        reasons = [in_yards(round(move.yards, 1))] if move else []
        if move and (left := moving.breaks_off(fight, who, move)):
            reasons.append(f"a free blow for {_named(left)}")
        if seen and (blind := [each for each in self.enemies if each not in seen]):
            reasons.append(f"unseen by {_named(blind)}")
        if charging := [each for each in blows if each not in there.near]:
            reasons.append(f"{_named(charging)} can charge")
        elif not there.near:
            reasons.append(f"sees {_named(seen)}" if seen else "sees no one")
        costs_shot = (
            move is not None
            and fight.combat.has_time(who)
            and not moving.leaves_time(fight, who, move, in_contact=bool(there.near))
        )
        return Stand(there.place, self._title(outlook), "; ".join(reasons), deals, takes, move, costs_shot)

    def _title(self, outlook: _Outlook) -> str:
        ground, (there, seen, _, shots) = self.fight.ground, outlook
        if there.near:
            return f"Next to {_named(there.near)}"
        if not seen:
            return "Out of sight"
        if shelter := ground.shelter(there.place, max(seen, key=lambda each: shots.get(each, 0)).place):
            return (
                f"{'In' if shelter == ground.shelter(there.place) else 'Behind'} the {shelter.name.lower()}"
            )
        if there.place == self.who.place:
            return "In the open"
        gain = self.fight.gap(self.who, seen[0]) - self.fight.gap(there, seen[0])
        is_sideways = abs(gain) < abs(there.place - self.who.place) / 2
        return "To one side" if is_sideways else "Closer in" if gain > 0 else "Further back"

    def places(self, reach: float) -> Iterator[complex]:
        """Shelter, contact with the nearest enemies, and rings all round."""
        fight, who = self.fight, self.who
        yield from fight.ground.refuges(who.place, reach, self.enemies[0].place)[:_MOST_REFUGES]
        for each in self.enemies[:MOST_RANKED_TARGETS]:
            if each not in who.near and fight.gap(who, each) <= reach + fight.reach:
                yield steering.approach(fight, who, each, reach).to
        away = moving.heading(self.enemies[0].place, who.place)
        for yards in {min(reach, who.stats.paces[0].yards - who.moved), reach * 0.6, reach}:
            yield from (who.place + away * rect(yards, tau * step / 8) for step in range(8) if yards > 0)


def _named(fighters: Sequence[Fighter[Character]]) -> str:
    return listed([each.name for each in fighters]) if len(fighters) < 3 else counted(len(fighters), "foe")


def where_to_stand(
    fight: Fight[Character], who: Fighter[Character], known: Sequence[Fighter[Character]] | None = None
) -> Work[list[Stand]]:
    """The best few that are better in some way, and last where it stands. Nothing, with no map or enemy.

    It reckons with the `known` enemies, or else with all that are not hidden. No one is advised to run.
    """
    enemies = [each for each in (fight.enemies[who.side] if known is None else known) if not each.hidden]
    if not (enemies and fight.uses_map and who.standing):
        return []
    survey = _Survey(fight, who, sorted(enemies, key=lambda each: fight.gap(who, each))[:_MOST_ENEMIES])
    here = survey.stand(survey.outlook(who.place), None)
    walk = max(pace.yards for pace in who.stats.paces if not pace.is_running) - who.moved
    reach, outlooks, found = min(moving.reach_left(fight, who), walk), [], []
    others = [
        each.place for each in fight.fighters if each.standing and (each.side == who.side or each in enemies)
    ]
    for place in dict.fromkeys(map(fight.walking(who).stop_at, map(on_the_map, survey.places(reach)))):
        if place is not None and all(abs(place - each) > 1 for each in others):
            outlooks.append(survey.outlook(place))
            yield
    outlooks.sort(key=lambda each: (sum(each.shots.values()) - each.deals, abs(each.there.place - who.place)))
    steps = [
        each for each in outlooks if not who.pace_for(who.moved + abs(each.there.place - who.place)).cost
    ]
    for outlook in [*steps, *(each for each in outlooks if each not in steps)]:
        move = steering.move_to(fight, who, outlook.there.place, reach + SLACK)
        if move.yards <= reach + SLACK and not referee.objections(fight, who, move):
            found.append(survey.stand(outlook, move))
            if len(found) >= len(steps) + _MOST_WALKED_TO:
                break
        yield
    return [*_best_few(found, here), here]


def _best_few(found: list[Stand], here: Stand) -> list[Stand]:
    """One that is in no way better than another, or is right beside it, adds nothing."""
    best: list[Stand] = []
    for stand in sorted(found, key=lambda each: -each.worth):
        is_new = all(
            stand.deals > each.deals + 0.005
            or stand.takes < each.takes - 0.005
            or stand.costs_shot < each.costs_shot
            for each in (*best, here)
        )
        if is_new and all(abs(stand.place - each.place) >= _APART for each in best):
            best.append(stand)
    return best[:SHOWN]
