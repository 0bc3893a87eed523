"""The best way to share arrows among targets: value every subset for each, then combine them."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import sumprod
from operator import add

from archersheet.core.base.slices import Work
from archersheet.core.chance.odds import Strike, Weights, advance, fresh, mixed, retreat


def subset_worths(strikes: Sequence[Strike], gains: Sequence[Weights]) -> Work[list[float]]:
    """The worth of every subset of the arrows against one target, by bit mask.

    The early arrows are run forwards and the late ones backwards, so each subset costs only the
    product of the two halves.
    """
    wounds, half = len(gains[0]) - 1, len(strikes) // 2
    early = [(fresh(wounds), 0.0)]
    for strike, gain in zip(strikes[:half], gains, strict=False):
        early += [
            (advance(living, strike, 1 - strike.hits), so_far + sumprod(living, gain))
            for living, so_far in early
        ]
        yield
    late = [[0.0] * (wounds + 1)]
    for strike, gain in zip(reversed(strikes[half:]), reversed(gains), strict=False):
        late = [each for worth in late for each in (worth, mixed(retreat(worth, strike), gain))]
        yield
    worths: list[float] = []
    for worth in late:
        worths += [so_far + sumprod(living, worth) for living, so_far in early]
        yield
    return worths


@cache
def _submasks(mask: int) -> list[int]:
    """In rising order, so that reversing the list gives each one's complement."""
    if not mask:
        return [0]
    top = 1 << mask.bit_length() - 1
    rest = _submasks(mask ^ top)
    return rest + [each | top for each in rest]


def _splits(first: list[float], second: list[float], mask: int) -> Iterator[float]:
    parts = _submasks(mask)
    return map(add, map(first.__getitem__, reversed(parts)), map(second.__getitem__, parts))


def best_partition(worths: Sequence[list[float]]) -> Work[list[int]]:
    """For each target, the mask of the arrows that it should get."""
    everything = len(worths[0]) - 1
    tables = [worths[0]]
    for worth in worths[1:-1]:
        table = []
        for mask in range(everything + 1):
            table.append(max(_splits(tables[-1], worth, mask)))
            if mask % 128 == 127:
                yield
        tables.append(table)
    masks, left = [], everything
    for table, worth in zip(reversed(tables), reversed(worths), strict=False):
        totals = list(_splits(table, worth, left))
        masks.append(_submasks(left)[totals.index(max(totals))])
        left ^= masks[-1]
    return [left, *reversed(masks)]


def best_counts(worths: Sequence[Sequence[float]]) -> tuple[float, tuple[int, ...]]:
    """For blows that are all alike. From each target's worth by their number: the best, and its numbers."""
    best: list[tuple[float, tuple[int, ...]]] = [(worth, (count,)) for count, worth in enumerate(worths[0])]
    for row in worths[1:]:
        best = [
            max(
                (
                    (best[blows - count][0] + row[count], (*best[blows - count][1], count))
                    for count in range(blows + 1)
                ),
                key=lambda each: round(each[0], 12),
            )
            for blows in range(len(best))
        ]
    return best[-1]
