"""Ranks the ways to attack, exactly."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.advice.worth import Goal, expectations
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import listed
from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Mode
from archersheet.core.combat.volley import Volley
from archersheet.core.combat.volley_setup import chosen_mode, prepare, settle
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, Setup

MOST_RANKED_TARGETS = 4
SHOWN = 5
_NO_AIM = Aim(0, "", 0)


class Advice(NamedTuple):
    """One way to attack. Wounds and kills are for each unit of the game's time."""

    setup: Setup
    title: str
    sharing: str
    wounds: float
    kills: float
    time: float
    text: str  # how and at whom, in a player's words

    def worth(self, goal: Goal) -> float:
        return self.wounds if goal == "wounds" else self.kills


def ranked_targets(attack: Attack[Character]) -> list[int]:
    """Up to four of the living whose numbers are known: those shot at, then the nearest."""
    indices = [index for index, target in enumerate(attack.targets) if target.known and not target.body.dead]
    indices.sort(key=lambda index: (index not in attack.arrows, attack.targets[index].distance))
    return sorted(indices[:MOST_RANKED_TARGETS])


def _once_drawn(advice: Advice) -> Advice:
    """For a weapon that takes one more unit of time to draw."""
    time = advice.time + 1
    share = advice.time / time
    text = f"{advice.text}, once drawn"
    return advice._replace(wounds=advice.wounds * share, kills=advice.kills * share, time=time, text=text)


class Advisor:
    """Searches every weapon, mode and aim that an attacker has, for the best against these targets."""

    def __init__(
        self,
        game: Game[Character],
        attack: Attack[Character],
        goal: Goal = "wounds",
        *,
        with_blows: bool = False,
        barred: Collection[tuple[str, bool]] = (),
    ) -> None:
        """`barred` has the targets that the referee objects to, each with whether that is for a blow."""
        self.game, self.attack, self.goal = game, attack, goal
        ranked = {each: attack.targets[each] for each in ranked_targets(attack)}
        self.targets = [each for each, target in ranked.items() if (target.id, False) not in barred]
        reach = game.rules["melee_reach"]
        self._in_reach = [
            each
            for each, target in ranked.items()
            if with_blows and target.distance <= reach and (target.id, True) not in barred
        ]
        # Aim that took earlier turns is already paid for, and holds only for its target.
        in_fight = attack.readiness is not None
        self._held = [
            aim._replace(time=0)
            for aim in game.planner.aims()
            if aim.value == attack.setup.aim and ((in_fight and aim.takes_turns) or aim.time is None)
        ]

    def rank(self) -> Work[list[Advice]]:
        """The best of each weapon and mode, and of each weapon's aimed single shots."""
        found: list[Advice] = []
        attack, footing = self.attack, self.attack.readiness
        arms = [
            arm
            for arm in self.game.planner.arms(attack.attacker)
            if (self._in_reach if arm.melee else self.targets)
        ]
        without_twins = {(arm.melee, repr(replace(arm.item, id=""))): arm for arm in arms}
        for arm in without_twins.values():
            ways = yield from self._ways(attack, arm)
            if not ways and footing and footing.must_draw(arm):
                drawn = attack._replace(readiness=footing._replace(held=arm.item.id))
                ways = list(map(_once_drawn, (yield from self._ways(drawn, arm))))
            found += ways
        found.sort(
            key=lambda advice: (-round(advice.worth(self.goal), 12), len(advice.setup.arrows), -advice.wounds)
        )
        return found

    def _ways(self, attack: Attack[Character], arm: Arm) -> Work[list[Advice]]:
        from archersheet.core.advice.blows import BlowSearch  # late, since the first frame needs no ranking
        from archersheet.core.advice.shots import ShotSearch

        found = []
        shots = ShotSearch(self.game, attack, self.goal, self.targets, aim_is_held=bool(self._held))
        blows = BlowSearch(self.game, attack, self.goal, self._in_reach, aim_is_held=bool(self._held))
        for mode in self.game.planner.modes(attack.attacker, arm, attack.readiness):
            if mode.objection:
                continue
            if arm.melee:
                search = blows.best_blows if mode.most > 1 else blows.best_blow
            else:
                search = shots.best_spread if mode.least > 1 else shots.best_shots
            aims = self._aims(mode)
            for group in (aims[:1], aims[1:]) if mode.id == "single" else (aims,):
                if group and (best := (yield from search(arm, mode, group))):
                    found.append(self._advice(mode, best.attack, best.aim, best.volley))
        # A stun or a grab does no damage, and so has no place in a ranking by it.
        return found[:1] + [each for each in found[1:] if each.wounds]

    def as_set(self) -> Advice | None:
        """Nothing, if the rules object to it or its worth is not known."""
        attack, planner = self.attack, self.game.planner
        volley = prepare(planner, attack)
        if volley.objections or any(volley.wounds[arrow.target] is None for arrow in volley.arrows):
            return None
        mode = chosen_mode(planner.modes(attack.attacker, attack.arm, attack.readiness), attack.setup)
        aim = next((aim for aim in self._aims(mode) if aim.value == attack.setup.aim), _NO_AIM)
        return self._advice(mode, attack, aim, volley)

    def _aims(self, mode: Mode) -> list[Aim]:
        aims = self._held or [aim for aim in self.game.planner.aims() if aim.time is not None]
        return aims if aims and mode.aims else [_NO_AIM]

    def _advice(self, mode: Mode, base: Attack[Character], aim: Aim, volley: Volley) -> Advice:
        setup = base.setup
        wounds, kills = expectations(volley)
        time = volley.time + (aim.time or 0)
        names = [base.targets[arrow.target].body.title for arrow in volley.arrows]
        count, aimed = len(names), f", {aim.name.lower()}" if setup.aim else ""
        title = mode.name + (f" ×{count}" if count > 1 else "") + aimed
        how = f"{mode.name} of {count}" if mode.least > 1 else mode.name
        text = f"{how} at {listed(dict.fromkeys(names))}{aimed}"
        if self._in_reach or sum(not arm.melee for arm in self.game.planner.arms(base.attacker)) > 1:
            title = f"{base.arm.item.name}: {title}"
        sharing = ", ".join(names) if len(set(setup.arrows)) > 1 else names[0]
        setup = replace(setup, fewer=count < mode.most)
        return Advice(setup, title, sharing, wounds / time, kills / time, time, text)


def best_wounds(game: Game[Character], attack: Attack[Character], attacker: Character) -> Work[float]:
    """The worth of this attacker's best shot at the attack's first target, outside any fight."""
    targets = [attack.targets[index] for index in attack.arrows[:1]]
    ranking = yield from Advisor(
        game, settle(game.planner, attacker, replace(attack.setup, aim=0), targets, None)
    ).rank()
    return ranking[0].wounds if ranking else 0.0
