"""Each mode's worth against distance, for the range chart and the printed shooting card."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.advice.worth import Goal, expectations
from archersheet.core.base.slices import Work
from archersheet.core.combat.attack_terms import Attack
from archersheet.core.combat.volley import HAIR, Volley, edges
from archersheet.core.combat.volley_setup import settle
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character

_NEGLIGIBLE = 1e-4


class Curve(NamedTuple):
    name: str
    steps: list[tuple[float, float]]  # up to this distance, this worth

    def at(self, distance: float) -> float | None:
        return next((worth for edge, worth in self.steps if distance <= edge + HAIR), None)


def each_mode(game: Game[Character], attack: Attack[Character]) -> Iterator[tuple[str, Attack[Character]]]:
    """Every allowed mode, unaimed, at the attack's first target; spreads in a few sizes."""
    target = attack.targets[attack.arrows[0]]
    for mode in game.planner.modes(attack.attacker, attack.arm, None):
        chosen = len(attack.arrows) if attack.setup.mode == mode.id else 0
        counts = sorted({2, 3, max(4, chosen)}) if mode.least > 1 else [mode.most]
        for count in (count for count in counts if count <= mode.most and not mode.objection):
            setup = replace(attack.setup, mode=mode.id, aim=0, courage=(), arrows=(target.id,) * count)
            name = f"{mode.name} of {count}" if mode.least > 1 else mode.name
            yield name, settle(game.planner, attack.attacker, setup, [target], None)


def at_distance(game: Game[Character], attack: Attack[Character], distance: float) -> Volley:
    return game.planner.plan(attack._replace(targets=[replace(attack.targets[0], distance=distance)]))


def curves(game: Game[Character], attack: Attack[Character], goal: Goal) -> Work[list[Curve]]:
    target = attack.targets[attack.arrows[0]]
    if attack.arm.melee or not target.known or target.body.dead:
        return []
    found, farthest = [], 0.0
    for name, shot in each_mode(game, attack):
        bands = game.planner.plan(shot).bands
        farthest = farthest or max(bands[-2].limit * 1.25, target.distance * 1.1)
        steps = []
        for edge in edges(bands, farthest):
            volley = at_distance(game, shot, edge)
            if volley.objections:
                break
            steps.append((edge, expectations(volley)[goal == "kills"] / volley.time))
            if steps[-1][1] < _NEGLIGIBLE:
                break
            yield
        found.append(Curve(name, steps))
    return [curve for curve in found if curve.steps]
