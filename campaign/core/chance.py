"""The one source of randomness, which the sample campaign and the tests can seed."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_source: ContextVar[random.Random] = ContextVar("source", default=random.SystemRandom())  # noqa: B039


def source() -> random.Random:
    return _source.get()


def roll_die(sides: int) -> int:
    return source().randint(1, sides)


@contextmanager
def seeded(seed: int) -> Iterator[random.Random]:
    previous = _source.set(random.Random(seed))
    try:
        yield source()
    finally:
        _source.reset(previous)
