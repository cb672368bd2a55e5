"""Orders and temptations under the old-school rules: the loyalty rule's own roll on 2d6."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import (
    Check,
    Outcome,
    Term,
    foregone,
    nonzero,
)
from campaign.core.rules.words import signed
from campaign.core.services.checks import Verdict

from ..cast import Cast
from ..models import Bond
from ..rules import orders
from ..rules.morale import loyalty_test
from .base import COHORT_EXEMPT, Brief, SparesCohorts, record, told_of_order, with_detail

REFUSES = Outcome("refuses", "Refuses", "bad")


def graded(*labels: str) -> dict[str, str]:
    """Five labels for the GM's modifier, from +2 down to −2."""
    values = range(2, -3, -1)
    return {
        str(v): f"{label} {signed(v)}" if v else label
        for v, label in zip(values, labels, strict=True)
    }


@dataclass(frozen=True, kw_only=True)
class LoyaltyTest(SparesCohorts):
    outcomes: ClassVar[tuple[Outcome, Outcome]]
    pressure_label: ClassVar[str]
    usual_level = "0"

    pressure: int = 0
    what: str = ""  # the order, or the tempter
    in_downtime: bool = False

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        pressure = int(cls.level_of(brief))
        return cls(cast=cast, pressure=pressure, what=brief.what, in_downtime=brief.in_downtime)

    @abstractmethod
    def occasion(self, bond: Bond) -> str: ...

    def told(self, bond: Bond, roll: Roll) -> str:
        return ""

    def check(self, subject: Bond) -> Check:
        if self.spares(subject):
            return foregone(self.outcomes, self.outcomes[0], COHORT_EXEMPT)
        terms = nonzero(Term(self.pressure_label, self.pressure)) + self.own_terms
        return loyalty_test(str(subject), self.nerve(subject), terms, self.outcomes)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        occasion = self.occasion(subject)
        record(entry, subject, roll, occasion, told=self.told(subject, roll))
        return Verdict(f"{subject} {roll.label.lower()} ({occasion}).")


class ObedienceTest(LoyaltyTest):
    kind, title = "obedience", "Obedience"
    for_groups = True
    outcomes = (orders.OBEYS, REFUSES)
    pressure_label, levels = "The task", graded("Welcome", "Light", "Ordinary", "Risky", "Dreadful")

    def occasion(self, bond: Bond) -> str:
        return with_detail(f"{bond.character}’s order", self.what)

    def told(self, bond: Bond, roll: Roll) -> str:
        asked = self.occasion(bond)
        return told_of_order(roll, asked, secret=self.secret, in_downtime=self.in_downtime)


class TemptationTest(LoyaltyTest):
    kind, title = "temptation", "Temptation"
    outcomes = (orders.RESISTS, orders.TURNED)
    pressure_label, levels = "The lure", graded("Paltry", "Slight", "Fair", "Rich", "Princely")

    def occasion(self, bond: Bond) -> str:
        return f"tempted by {self.what or 'a stranger'}"


class DesertionTest(LoyaltyTest):
    kind, title = "desertion", "Desertion"
    for_groups = True
    outcomes = (orders.STAYS, orders.LEAVES)
    pressure_label, levels = "Prospects", graded("Bright", "Good", "Middling", "Poor", "Grim")

    def occasion(self, bond: Bond) -> str:
        return "given the chance to slip away"
