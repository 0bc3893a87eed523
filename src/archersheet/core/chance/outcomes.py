"""The exact odds of a small step of a rule, found by running that very step over every face."""

from collections import defaultdict
from collections.abc import Callable

from archersheet.core.chance.dice import Dice, DieWanted

# Twenty sixes in a row are less likely than a float can tell from nothing.
_NEGLIGIBLE = 1e-17


def outcomes(step: Callable[[Dice], int], d100: int | None = None) -> dict[int, float]:
    """The chance of each result. With `d100`, every percentile die shows that face."""
    chances: dict[int, float] = defaultdict(float)
    waiting: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[step(Dice(faces))] += chance
        except DieWanted as wanted:
            if wanted.sides == 100 and d100:
                waiting.append(((*faces, d100), chance))
            elif chance > _NEGLIGIBLE:
                waiting += [((*faces, face), chance / wanted.sides) for face in range(1, wanted.sides + 1)]
    return chances
