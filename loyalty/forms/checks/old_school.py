"""The panels of the old-school loyalty tests."""

from typing import ClassVar

from campaign.core.forms.checks import Inputs
from campaign.core.forms.controls import Phrase, Pills

from ...checks.old_school import REFUSES, DesertionTest, LoyaltyTest, ObedienceTest, TemptationTest
from ...rules import orders
from .base import SparesCohortsForm, secrecy


def _pressure_of(test: type[LoyaltyTest]) -> Pills:
    return Pills(test.levels, test.pressure_label, test.usual_level)


class LoyaltyTestForm(SparesCohortsForm):
    defines: ClassVar[type[LoyaltyTest]]
    up_front = ("pressure",)

    def define(self, inputs: Inputs) -> LoyaltyTest:
        return self.defines(
            **self.shared(inputs),
            force=inputs.get("force", False),
            pressure=int(inputs["pressure"]),
            what=inputs.get("what") or inputs.get("tempter", ""),
        )


class ObedienceTestForm(LoyaltyTestForm):
    defines = ObedienceTest
    by_label = "Ordered by"
    endings = {REFUSES.key: {"They quit": "left"}}

    pressure = _pressure_of(ObedienceTest)
    what = Phrase("The order", 200)
    secret = secrecy()


class TemptationTestForm(LoyaltyTestForm):
    defines = TemptationTest
    by_label = "To betray"
    endings = {orders.TURNED.key: {"They go over openly": "betrayed"}}

    pressure = _pressure_of(TemptationTest)
    tempter = Phrase("Tempter", 100)


class DesertionTestForm(LoyaltyTestForm):
    defines = DesertionTest
    endings = {orders.LEAVES.key: {"They desert": "deserted"}}

    pressure = _pressure_of(DesertionTest)
