"""Orders and temptations under the old-school rules: the loyalty rule's own roll on 2d6."""

from collections.abc import Mapping
from typing import ClassVar

from django import forms

from campaign.core.forms.checks import Inputs, Pills, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Outcome, Term, foregone, nonzero
from campaign.core.rules.words import signed

from ..models import Bond
from ..rules import orders
from ..rules.morale import loyalty_test
from .base import COHORT_EXEMPT, SparesCohorts, is_exempt, secrecy

REFUSES = Outcome("refuses", "Refuses", "bad")


def graded(*labels: str) -> dict[str, str]:
    """Five labels for the GM's modifier, from +2 down to −2."""
    values = range(2, -3, -1)
    return {
        str(v): f"{label} {signed(v)}" if v else label
        for v, label in zip(values, labels, strict=True)
    }


class LoyaltyTest(SparesCohorts):
    outcomes: ClassVar[tuple[Outcome, Outcome]]
    endings_on_failure: ClassVar[Mapping[str, str]]
    up_front = ("pressure",)
    difficulty_input = "pressure"

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        if is_exempt(subject, inputs):
            return foregone(self.outcomes, self.outcomes[0], COHORT_EXEMPT)
        pressure = nonzero(Term(str(self.fields["pressure"].label), int(inputs["pressure"])))
        return loyalty_test(
            str(subject), self.nerve(subject), pressure + self.own_terms(), self.outcomes
        )

    def occasion(self, bond: Bond) -> str:
        raise NotImplementedError

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        occasion = self.occasion(subject)
        is_secret = self.cleaned_data.get("secret", True)
        with self.recording(
            entry, subject, roll, occasion, told="" if is_secret else f"{roll.label} ({occasion})"
        ):
            failed = roll.outcome == self.outcomes[1].key
        follow_ups = self.endings(subject, self.endings_on_failure) if failed else []
        return Verdict(f"{subject} {roll.label.lower()} ({occasion}).", follow_ups=follow_ups)


class Obedience(LoyaltyTest):
    kind, title = "obedience", "Obedience"
    for_groups, by_label = True, "Ordered by"
    outcomes = (orders.OBEYS, REFUSES)
    endings_on_failure = {"They quit": "left"}

    pressure = Pills(graded("Welcome", "Light", "Ordinary", "Risky", "Dreadful"), "The task", "0")
    what = forms.CharField(label="The order", max_length=200, required=False)
    secret = secrecy()

    def occasion(self, bond: Bond) -> str:
        what = self.order_to(bond)
        return f"{bond.character}’s order{what and f': {what}'}"


class Temptation(LoyaltyTest):
    kind, title = "temptation", "Temptation"
    by_label = "To betray"
    outcomes = (orders.RESISTS, orders.TURNED)
    endings_on_failure = {"They go over openly": "betrayed"}

    pressure = Pills(graded("Paltry", "Slight", "Fair", "Rich", "Princely"), "The lure", "0")
    tempter = forms.CharField(label="Tempter", max_length=100, required=False)

    def occasion(self, bond: Bond) -> str:
        return f"tempted by {self.cleaned_data['tempter'] or 'a stranger'}"


class Desertion(LoyaltyTest):
    kind, title = "desertion", "Desertion"
    for_groups = True
    outcomes = (orders.STAYS, orders.LEAVES)
    endings_on_failure = {"They desert": "deserted"}

    pressure = Pills(graded("Bright", "Good", "Middling", "Poor", "Grim"), "Prospects", "0")

    def occasion(self, bond: Bond) -> str:
        return "given the chance to slip away"
