"""Long work as a generator, so that a window can do it in slices and drop it at any time."""

from collections.abc import Generator

type Work[T] = Generator[None, None, T]


def finish[T](work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
