"""What someone carries, against what they can. It is shown, and never enforced."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

PARTS = 100  # a weight is stored in hundredths of the campaign's unit
MOST_WEIGHT = 1_000_000
HEAVY = Fraction(3, 4)


@dataclass(frozen=True)
class Unit:
    one: str
    many: str
    usual_capacity: int
    short: tuple[str, ...] = ()

    def format(self, weight: int) -> str:
        return f"{figure(weight)} {self.one if weight == PARTS else self.many}"


UNITS = {
    "coins": Unit("coin", "coins", 1600, ("cn",)),
    "slots": Unit("slot", "slots", 10),
    "pounds": Unit("pound", "pounds", 160, ("lb", "lbs")),
}


def figure(weight: int) -> str:
    return f"{Decimal(weight) / PARTS:,f}"


@dataclass(frozen=True)
class Load:
    weight: int
    capacity: int
    unit: Unit

    def __str__(self) -> str:
        return f"{figure(self.weight)} of {self.unit.format(self.capacity)}"

    @property
    def difficulty(self) -> str:
        """The key of the task that carrying it is. Blank if it is no burden."""
        if self.weight > self.capacity:
            return "hard"
        return "difficult" if self.weight > HEAVY * self.capacity else ""

    @property
    def words(self) -> str:
        return {"hard": "Overloaded", "difficult": "Heavy load", "": ""}[self.difficulty]
