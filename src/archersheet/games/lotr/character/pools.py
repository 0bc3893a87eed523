"""The picks of creation come in pools, each good for some things. This finds which pool pays for what."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Pick(NamedTuple):
    key: str  # as in advancement: "rank:climb", "edge:bold"
    before: int  # how many of the same are asked for ahead of it


@dataclass(eq=False)
class Pool:
    name: str
    size: int
    keys: Collection[str]
    most_each: int = 99
    paid: list[Pick] = field(default_factory=list)

    @property
    def left(self) -> int:
        return self.size - len(self.paid)


def pay(pools: Sequence[Pool], pick: Pick, tried: set[Pool]) -> bool:
    """From the first pool with room. Where none has any, what a pool paid for may move to another."""
    fitting = [pool for pool in pools if pick.key in pool.keys and pick.before < pool.most_each]
    if roomy := next((pool for pool in fitting if pool.left > 0), None):
        roomy.paid.append(pick)
        return True
    for pool in fitting:
        if pool not in tried:
            tried.add(pool)
            for place, other in enumerate(pool.paid):
                if pay(pools, other, tried):
                    pool.paid[place] = pick
                    return True
    return False
