"""The one shape of every check: terms → odds → faces → outcome."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Literal, NamedTuple

from .dice import Dice, Faces, distribution

Tone = Literal["great", "good", "fair", "poor", "bad", "plain"]


class Term(NamedTuple):
    label: str
    value: int


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def nonzero(*terms: Term) -> Terms:
    return tuple(term for term in terms if term.value)


class Outcome(NamedTuple):
    key: str
    label: str
    tone: Tone


class Contender(NamedTuple):
    """Someone who rolls, and what they add."""

    name: str
    dice: Dice
    terms: Terms = ()
    extra_dice: Terms = ()  # the causes of any bonus and penalty dice


class Throw(NamedTuple):
    faces: Faces  # the kept ones
    bonus: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


# Reads one throw for each side against the target. Odds are memoised on it, so it is a plain
# function or a frozen dataclass, never a closure.
Judge = Callable[[Sequence[Throw], int], Outcome]


@dataclass(frozen=True)
class Always:
    """The judge of a check whose result the rules have already fixed."""

    outcome: Outcome

    def __call__(self, throws: Sequence[Throw], target: int) -> Outcome:
        return self.outcome


@dataclass(frozen=True)
class Check:
    outcomes: tuple[Outcome, ...]  # in the order to show them
    judge: Judge
    sides: tuple[Contender, ...] = ()
    target: Terms = ()
    target_name: str = "DC"
    reason: str = ""  # why no dice are needed, when there are no sides

    def resolve(self, *faces: Iterable[int]) -> Outcome:
        """The outcome when each side's dice show these faces."""
        throws = [
            Throw(side.dice.kept(shown), total(side.terms))
            for side, shown in zip(self.sides, faces, strict=True)
        ]
        return self.judge(throws, total(self.target))

    @property
    def stakes(self) -> tuple[Judge, tuple[tuple[Dice, int], ...], int]:
        """All that the odds depend on."""
        hands = tuple((side.dice, total(side.terms)) for side in self.sides)
        return self.judge, hands, total(self.target)

    def odds(self) -> dict[Outcome, Fraction]:
        chances = _chances(*self.stakes)
        return {outcome: chances.get(outcome, Fraction(0)) for outcome in self.outcomes}


def foregone(outcomes: tuple[Outcome, ...], outcome: Outcome, reason: str) -> Check:
    return Check(outcomes, Always(outcome), reason=reason)


@lru_cache(maxsize=4096)
def _chances(
    judge: Judge, hands: tuple[tuple[Dice, int], ...], target: int
) -> Mapping[Outcome, Fraction]:
    spreads = [distribution(dice) for dice, _ in hands]
    throws = [
        [Throw(faces, bonus) for faces, _ in spread]
        for spread, (_, bonus) in zip(spreads, hands, strict=True)
    ]
    weights = [[weight for _, weight in spread] for spread in spreads]
    ways: Counter[Outcome] = Counter()
    for thrown, weight in zip(product(*throws), map(prod, product(*weights)), strict=True):
        ways[judge(thrown, target)] += weight
    return {outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}
