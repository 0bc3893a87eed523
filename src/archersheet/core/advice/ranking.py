"""Ranks the ways to attack, exactly."""

from collections.abc import Sequence
from itertools import accumulate, combinations_with_replacement
from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.core.advice.sharing import best_partition, subset_worths
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import listed
from archersheet.core.chance.odds import Strike, Weights
from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, supplies
from archersheet.core.combat.planning import chosen_mode, prepare, settle
from archersheet.core.combat.volley import Volley, reach_chances
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, Setup

Goal = Literal["wounds", "kills"]

MOST_RANKED_TARGETS = 4
SHOWN = 5
_TIE = 1e-12
_NO_AIM = Aim(0, "", 0)


class Advice(NamedTuple):
    """One way to attack. Wounds and kills are for each unit of the game's time."""

    setup: Setup
    title: str
    sharing: str
    wounds: float
    kills: float
    time: float
    text: str  # the title and sharing in a player's words

    def worth(self, goal: Goal) -> float:
        return self.wounds if goal == "wounds" else self.kills


def ranked_targets(attack: Attack[Character]) -> list[int]:
    """Up to four of the living whose numbers are known: those shot at, then the nearest."""
    indices = [index for index, target in enumerate(attack.targets) if target.known and not target.body.dead]
    indices.sort(key=lambda index: (index not in attack.arrows, attack.targets[index].distance))
    return sorted(indices[:MOST_RANKED_TARGETS])


def expectations(volley: Volley) -> tuple[float, float]:
    """Wounds and kills over all targets."""
    odds = [each for target in {arrow.target for arrow in volley.arrows} if (each := volley.odds(target))]
    return sum(each.expected_wounds for each in odds), sum(each.kill_chance for each in odds)


class Advisor:
    def __init__(
        self,
        game: Game[Character],
        attack: Attack[Character],
        goal: Goal = "wounds",
        *,
        with_blows: bool = False,
    ) -> None:
        self.game, self.attack, self.goal = game, attack, goal
        self.targets = ranked_targets(attack)
        reach = game.rules["melee_reach"]
        self._in_reach = [
            each for each in self.targets if with_blows and attack.targets[each].distance <= reach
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
        arms = [
            arm
            for arm in self.game.planner.arms(self.attack.attacker)
            if (self._in_reach if arm.melee else self.targets)
        ]
        without_twins = {(arm.melee, repr(replace(arm.item, id=""))): arm for arm in arms}
        for arm in without_twins.values():
            for mode in self.game.planner.modes(self.attack.attacker, arm, self.attack.readiness):
                if mode.objection:
                    continue
                if arm.melee:
                    for aim in self._aims(mode):
                        found += yield from self._best_blows(arm, mode, aim)
                else:
                    aims = self._aims(mode)
                    for group in (aims[:1], aims[1:]) if mode.id == "single" else (aims,):
                        found += yield from self._best(arm, mode, group)
        found.sort(
            key=lambda advice: (-round(advice.worth(self.goal), 12), len(advice.setup.arrows), -advice.wounds)
        )
        return found

    def as_set(self) -> Advice | None:
        attack, planner = self.attack, self.game.planner
        volley = prepare(planner, attack)
        if any(volley.wounds[arrow.target] is None for arrow in volley.arrows):
            return None
        mode = chosen_mode(planner.modes(attack.attacker, attack.arm, attack.readiness), attack.setup)
        aim = next((aim for aim in self._aims(mode) if aim.value == attack.setup.aim), _NO_AIM)
        return self._advice(attack, mode, aim, attack.setup, volley)

    def _aims(self, mode: Mode) -> list[Aim]:
        aims = self._held or [aim for aim in self.game.planner.aims() if aim.time is not None]
        return aims if aims and mode.aims else [_NO_AIM]

    def _settled(self, arm: Arm, mode: Mode, aim: Aim) -> Attack[Character]:
        attack = self.attack
        setup = replace(
            attack.setup, weapon=arm.id, mode=mode.id, aim=aim.value, courage=(), allow_anyway=False
        )
        return settle(self.game.planner, attack.attacker, setup, attack.targets, attack.readiness)

    def _plan(self, base: Attack[Character], arrows: Sequence[int]) -> tuple[Setup, Volley]:
        keeps_aim = not self._held or arrows[0] == self.attack.arrows[0]
        ids = tuple(base.targets[index].id for index in arrows)
        setup = replace(base.setup, arrows=ids, aim=base.setup.aim if keeps_aim else 0)
        return setup, prepare(self.game.planner, base._replace(setup=setup, arrows=tuple(arrows)))

    def _best(self, arm: Arm, mode: Mode, aims: Sequence[Aim]) -> Work[list[Advice]]:
        best: list[Advice] = []
        for aim in aims:
            base = self._settled(arm, mode, aim)
            for count in range(mode.least, mode.most + 1):
                for batch in self._batches(base, count):
                    bar = best[0].worth(self.goal) if best else -1.0
                    for advice in (yield from self._candidates(batch, mode, aim, count, bar)):
                        if not best or advice.worth(self.goal) > best[0].worth(self.goal) + _TIE:
                            best = [advice]
        return best

    def _best_blows(self, arm: Arm, mode: Mode, aim: Aim) -> Work[list[Advice]]:
        """Every sharing is tried, since a dodge or parry ties one blow's worth to the others'.

        Only the first blow can differ from the rest, and one more never does harm.
        """
        base, found = self._settled(arm, mode, aim), []
        for first in self._in_reach:
            for rest in combinations_with_replacement(self._in_reach, mode.most - 1):
                setup, volley = self._plan(base, (first, *rest))
                if not volley.objections:
                    found.append(self._advice(base, mode, aim, setup, volley))
                yield
        return [max(found, key=lambda advice: round(advice.worth(self.goal), 12))] if found else []

    def _batches(self, base: Attack[Character], count: int) -> list[Attack[Character]]:
        """The batch that is chosen, or if it is too small, the soundest one that will do."""
        enough = [
            item for item in supplies(base.attacker, base.arm) if item.uncounted or item.quantity >= count
        ]
        if base.supply in enough or not base.arm.ammunition:
            return [base]
        enough.sort(key=lambda item: item.break_chance)
        return [
            base._replace(supply=item, setup=replace(base.setup, ammunition=item.id)) for item in enough[:1]
        ]

    def _candidates(
        self, base: Attack[Character], mode: Mode, aim: Aim, count: int, bar: float
    ) -> Work[list[Advice]]:
        alone = {target: self._plan(base, [target] * count) for target in self.targets}
        alone = {target: plan for target, plan in alone.items() if not plan[1].objections}
        found = [self._advice(base, mode, aim, *plan) for plan in alone.values()]
        yield
        if count < 2 or len(alone) < 2:
            return found
        # No sharing can do more to a target than all the arrows would, nor more than each arrow's best.
        by_arrow = [
            [max(self._gains(volley.strike(arrow))) for arrow in volley.arrows]
            for _, volley in alone.values()
        ]
        ceiling = min(sum(each.worth(self.goal) for each in found), sum(map(max, *by_arrow)) / found[0].time)
        if ceiling > max(bar, *(each.worth(self.goal) for each in found)) + _TIE:
            arrows = yield from self._share(base, list(alone), count)
            found.append(self._advice(base, mode, aim, *self._plan(base, arrows)))
        return found

    def _gains(self, strike: Strike) -> Weights:
        """What a strike is worth, by the wounds that its target has left."""
        if self.goal == "kills":
            return strike.kills
        return list(accumulate(strike.at_least[1:-1], initial=0.0))

    def _share(self, base: Attack[Character], targets: list[int], count: int) -> Work[list[int]]:
        # Rotating the targets gives each arrow's strike at each, with any penalty for splitting.
        turns = len(targets)
        volleys = [
            self._plan(base, [targets[(place + turn) % turns] for place in range(count)])[1]
            for turn in range(turns)
        ]
        reaches = reach_chances(volleys[0].arrows)
        worths = []
        for index in range(turns):
            sources = [volleys[(index - place) % turns] for place in range(count)]
            strikes = [volley.strike(volley.arrows[place]) for place, volley in enumerate(sources)]
            gains = [
                [gain * reach for gain in self._gains(strike)]
                for strike, reach in zip(strikes, reaches, strict=True)
            ]
            worths.append((yield from subset_worths(strikes, gains)))
        masks = yield from best_partition(worths)
        return [
            next(target for target, mask in zip(targets, masks, strict=True) if mask >> place & 1)
            for place in range(count)
        ]

    def _advice(self, base: Attack[Character], mode: Mode, aim: Aim, setup: Setup, volley: Volley) -> Advice:
        wounds, kills = expectations(volley)
        time = volley.time + (aim.time or 0)
        names = [base.targets[arrow.target].body.title for arrow in volley.arrows]
        count, aimed = len(names), f", {aim.name.lower()}" if setup.aim else ""
        title = mode.name + (f" ×{count}" if count > 1 else "") + aimed
        how = f"{mode.name} of {count}" if mode.least > 1 else mode.name
        text = f"{how} at {listed(dict.fromkeys(names))}{aimed}"
        if self._in_reach or sum(not arm.melee for arm in self.game.planner.arms(base.attacker)) > 1:
            title, text = (f"{base.arm.item.name}: {each}" for each in (title, text))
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
