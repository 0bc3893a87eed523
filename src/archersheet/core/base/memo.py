"""Remembers what was derived from a frozen record. Records hold dicts, so they cannot be hashed."""

from collections.abc import Callable
from functools import wraps

_MOST_KEPT = 512


def remembered[A, B, T](derive: Callable[[A, B], T]) -> Callable[[A, B], T]:
    """Cache by identity. The arguments are kept too, so that their ids cannot be reused."""
    kept: dict[tuple[int, int], tuple[T, A, B]] = {}

    @wraps(derive)
    def recall(first: A, second: B) -> T:
        key = id(first), id(second)
        if (found := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            found = kept[key] = derive(first, second), first, second
        return found[0]

    return recall
