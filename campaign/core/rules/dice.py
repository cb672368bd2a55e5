"""Handfuls of dice, and the exact weights of what they can show."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

Faces = tuple[int, ...]


class Dice(NamedTuple):
    number: int
    sides: int
    keep: int | None = None  # all of them, unless set
    worst: bool = False  # keep the lowest rather than the highest

    def __str__(self) -> str:
        text = f"{self.number if self.number > 1 else ''}d{self.sides}"
        if self.keep in (None, self.number):
            return text
        return f"{text}, {'worst' if self.worst else 'best'} {self.keep}"

    def kept(self, faces: Iterable[int]) -> Faces:
        """The faces that count, lowest first."""
        return tuple(sorted(sorted(faces, reverse=not self.worst)[: self.keep]))


def read_face(typed: int, sides: int) -> int:
    """Ten-sided and percentile dice print their top face as 0 or 00."""
    return sides if typed == 0 and sides in (10, 100) else typed


D20 = Dice(1, 20)
TWO_D6 = Dice(2, 6)


@cache
def distribution(dice: Dice) -> tuple[tuple[Faces, int], ...]:
    """Each set of kept faces with the number of ways to roll it.

    Counted over the kept faces alone: the best two of 10d12 have 78 cases, not 62 billion.
    """
    keep = min(dice.keep or dice.number, dice.number)
    kept_sets = combinations_with_replacement(range(1, dice.sides + 1), keep)
    return tuple((kept, _ways(dice, kept)) for kept in kept_sets)


def _ways(dice: Dice, kept: Faces) -> int:
    """Each dropped die either ties with the last face to be kept, or falls beyond it."""
    last = kept[-1] if dice.worst else kept[0]
    faces_beyond = dice.sides - last if dice.worst else last - 1
    dropped, counts = dice.number - len(kept), Counter(kept)
    ways = 0
    for ties in range(dropped + 1):
        groups = [*(counts + Counter({last: ties})).values(), dropped - ties]
        orders = factorial(dice.number) // prod(map(factorial, groups))
        ways += orders * faces_beyond ** (dropped - ties)
    return ways
