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


D20 = Dice(1, 20)
TWO_D6 = Dice(2, 6)


@cache
def distribution(dice: Dice) -> tuple[tuple[Faces, int], ...]:
    """Each set of kept faces with the number of ways to roll it.

    Counted over multisets: 6d12 has 12,376 of those, against three million rolls.
    """
    ways: Counter[Faces] = Counter()
    for faces in combinations_with_replacement(range(1, dice.sides + 1), dice.number):
        repeats = prod(factorial(faces.count(face)) for face in set(faces))
        ways[dice.kept(faces)] += factorial(dice.number) // repeats
    return tuple(ways.items())
