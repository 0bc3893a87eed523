"""The best number of shots in a mode, and the best way to share them."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.core.advice import ceilings
from archersheet.core.advice.search import TIE, Search, Trial, better, strikes_of
from archersheet.core.advice.sharing import best_partition, subset_worths
from archersheet.core.base.slices import Work
from archersheet.core.chance.odds import Strike
from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Mode, supplies
from archersheet.core.combat.volley import Volley, reach_chances
from archersheet.core.model.character import Character


class ShotSearch(Search):
    """Finds the best way to share a round's arrows."""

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

    def _alone(self, base: Attack[Character], aim: Aim, count: int) -> list[Trial]:
        """All the arrows at each target in turn."""
        return [
            trial
            for batch in self._batches(base, count)
            for target in self.targets
            for trial in self.tried(batch, aim, [target] * count)
        ]

    def best_shots(self, arm: Arm, mode: Mode, aims: Sequence[Aim]) -> Work[Trial | None]:
        """Fewer shots keep their penalties, so they gain only by saving time or by using a sounder batch."""
        best = None
        for aim in aims:
            base = self.settled(arm, mode, aim)
            for count in range(mode.most, 0, -1):
                alone = self._alone(base, aim, count)
                best = yield from self._with_sharing(better(best, alone), alone)
                if alone and count > 1:
                    one, volley = self.plan(self._batches(base, 1)[0], alone[0].attack.arrows[:1])
                    if (one.supply, volley.time) == (alone[0].attack.supply, alone[0].volley.time):
                        break
        return best

    def best_spread(self, arm: Arm, mode: Mode, aims: Sequence[Aim]) -> Work[Trial | None]:
        """An arrow is no better in a larger spread, so each size that is tried puts a ceiling on the rest.

        Aim changes only the first arrow, so an aimed spread is planned only if its ceiling is high enough.
        """
        best, bases = None, {aim: self.settled(arm, mode, aim) for aim in aims}
        base = bases[aims[0]]
        is_bounded = not any(
            item.break_chance for item in supplies(base.attacker, arm)
        ) and ceilings.farther_is_never_better(self.game.planner, base, self.targets[0])
        firsts: dict[Aim, dict[int, Strike]] = {}  # the first arrow at each target, as last planned
        rows: dict[int, list[Strike]] = {}
        time = 1.0

        def may_win(aim: Aim, count: int) -> bool:
            if not (is_bounded and best and firsts.get(aim, {}).keys() >= rows.keys()):
                return True
            padded = [
                [firsts[aim][target], *row[1:], *row[-1:] * (count - len(row))]
                for target, row in rows.items()
            ]
            bar = (best.worth + TIE) * (time + (aim.time or 0))
            return bool(rows) and ceilings.may_exceed(padded, self.goal, bar)

        for count in range(mode.least, mode.most + 1):
            before = best
            for aim in aims:
                if aim is aims[0] or may_win(aim, count):
                    alone = self._alone(bases[aim], aim, count)
                    strikes = {trial.attack.arrows[0]: strikes_of(trial) for trial in alone}
                    firsts[aim] = {target: row[0] for target, row in strikes.items()}
                    if aim is aims[0]:
                        rows, time = strikes, alone[0].volley.time if alone else time
                    best = yield from self._with_sharing(better(best, alone), alone)
            if best is before and not any(may_win(aim, mode.most) for aim in aims):
                break
        return best

    def _with_sharing(self, best: Trial | None, alone: Sequence[Trial]) -> Work[Trial | None]:
        """The best sharing among the targets of `alone`, if it beats the best so far."""
        yield
        if best is None or len(alone) < 2 or len(alone[0].attack.arrows) < 2:
            return best
        _, attack, aim, volley = alone[0]
        by_arrow = ceilings.each_at_its_best(list(map(strikes_of, alone)), self.goal)
        ceiling = min(sum(each.worth for each in alone), by_arrow / (volley.time + (aim.time or 0)))
        if ceiling <= best.worth + TIE:
            return best
        base = attack._replace(setup=replace(attack.setup, aim=aim.value))
        arrows = yield from self._share(base, alone)
        return better(best, self.tried(base, aim, arrows))

    def _split_rows(self, base: Attack[Character], alone: Sequence[Trial]) -> list[list[Strike]]:
        """Each arrow's strike at each target. Rotating the targets brings in any penalty for splitting."""
        turns, count = len(alone), len(alone[0].attack.arrows)

        def rotated(turn: int) -> Volley:
            return self.plan(
                base, [alone[(place + turn) % turns].attack.arrows[0] for place in range(count)]
            )[1]

        volleys = [rotated(0)]
        if all(
            arrow == alone[place % turns].volley.arrows[place]
            for place, arrow in enumerate(volleys[0].arrows)
        ):
            return list(map(strikes_of, alone))
        volleys += map(rotated, range(1, turns))
        sources = [[volleys[(index - place) % turns] for place in range(count)] for index in range(turns)]
        return [[volley.strike(volley.arrows[place]) for place, volley in enumerate(row)] for row in sources]

    def _share(self, base: Attack[Character], alone: Sequence[Trial]) -> Work[list[int]]:
        targets, count = [each.attack.arrows[0] for each in alone], len(alone[0].attack.arrows)
        reaches, worths = reach_chances(alone[0].volley.arrows), []
        for strikes in self._split_rows(base, alone):
            gains = [
                [gain * reach for gain in ceilings.gains(strike, self.goal)]
                for strike, reach in zip(strikes, reaches, strict=True)
            ]
            worths.append((yield from subset_worths(strikes, gains)))
        masks = yield from best_partition(worths)
        return [
            next(target for target, mask in zip(targets, masks, strict=True) if mask >> place & 1)
            for place in range(count)
        ]
