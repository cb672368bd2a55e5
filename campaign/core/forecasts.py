"""A check as it is shown before the roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from .models.journal import RolledSide, RollTarget
from .rules.checks import Check, Outcome
from .services.rolls import describe_side, describe_target


class OddsBand(NamedTuple):
    outcome: Outcome
    chance: Fraction
    start: float  # along the odds bar, in percent
    width: float


class DieBox(NamedTuple):
    """Where the face of a real die is typed."""

    name: str
    label: str
    value: str


@dataclass
class Forecast:
    name: str
    check: Check
    advice: str = ""
    boxes: Sequence[Sequence[DieBox]] = ()  # for each side

    @property
    def sides(self) -> list[RolledSide]:
        return [describe_side(side) for side in self.check.sides]

    @property
    def target(self) -> RollTarget:
        return describe_target(self.check)

    @cached_property
    def bands(self) -> list[OddsBand]:
        bands, start = [], 0.0
        for outcome, chance in self.check.odds().items():
            if chance:
                width = round(100 * chance.numerator / chance.denominator, 2)
                bands.append(OddsBand(outcome, chance, round(start, 2), width))
                start += width
        return bands
