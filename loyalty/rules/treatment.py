"""How an NPC has been treated, in neutral terms that every loyalty rule reads.

Each line counts once, and holds a value in its printed range, signed as a save modifier.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign.core.rules.refusal import Refusal

# "lift" clears a line, and "lift_side" does so only while it stands on this treatment's side.
How = Literal["step", "set", "lift", "lift_side", "fade"]
LIFTS = ("lift", "lift_side")
TWO_SIDED = "conduct"  # the line that good and poor treatment share


@dataclass(frozen=True)
class Treatment:
    """A kind of event, and the line that it moves."""

    key: str
    label: str
    save: Literal["respect", "fear"]
    near: int  # the ends of the range, by distance from zero
    far: int
    shares_line: str = ""
    fades: bool = True
    # A circumstance is the GM's reading of how things stand, not something that happened.
    is_circumstance: bool = False

    @property
    def line(self) -> str:
        return self.shares_line or self.key

    @property
    def sign(self) -> int:
        return 1 if self.far > 0 else -1

    @property
    def is_welcome(self) -> bool:
        return (self.sign < 0) == (self.save == "respect")

    @property
    def is_grievance(self) -> bool:
        return self.save == "respect" and not (self.is_welcome or self.is_circumstance)


def _circumstance(
    key: str, label: str, save: Literal["respect", "fear"], near: int, far: int
) -> Treatment:
    return Treatment(key, label, save, near, far, fades=False, is_circumstance=True)


TREATMENTS = {
    treatment.key: treatment
    for treatment in (
        Treatment("good", "Treated well", "respect", -1, -3, shares_line="conduct"),
        Treatment("poor", "Treated poorly", "respect", 1, 4, shares_line="conduct"),
        Treatment("generous", "Given a generous share", "respect", -1, -3, shares_line="conduct"),
        Treatment("mean", "Given a mean share", "respect", 1, 4, shares_line="conduct"),
        Treatment("hungry", "Left hungry", "respect", 2, 4, shares_line="denied"),
        Treatment("saved", "Life saved", "respect", -4, -4, fades=False),
        Treatment("shared", "Given scarce supplies", "respect", -2, -2),
        Treatment("risked", "Life put at risk", "respect", 2, 6),
        Treatment("denied", "Denied what they needed", "respect", 2, 4),
        Treatment("neglect", "Saw others left to suffer", "respect", 1, 4),
        Treatment("kind", "Treated kindly", "fear", 1, 3),
        Treatment("ethical", "Saw enemies treated fairly", "fear", 1, 4),
        Treatment("torture", "Saw torture", "fear", -1, -4),
        Treatment("killing", "Saw captives killed", "fear", -1, -4),
        _circumstance("position", "Holds a revered position", "respect", -1, -4),
        _circumstance("weaker", "Weak where it counts to them", "respect", 1, 6),
        # The sheets give these three a default, which the GM's figure replaces.
        _circumstance("lower_rank", "Of lower rank", "respect", 1, 3),
        _circumstance("despised", "Serves a despised god", "respect", 2, 4),
        _circumstance("higher_rank", "Of higher rank", "fear", -1, -4),
    )
}


# What has the desk suggest a check at the week's end: the reason, and the kind of check.
UPSETS = {
    "hungry": ("went hungry", "morale"),
    "mean": ("got a mean share", "morale"),
    "hostile": ("turned hostile", "desertion"),
}


class Shift(NamedTuple):
    """One event on a line."""

    treatment: str
    how: How = "step"
    size: int = 1

    def applied_to(self, value: int) -> int:
        treatment = TREATMENTS[self.treatment]
        near, far = abs(treatment.near), abs(treatment.far)
        # Counted in the treatment's own direction; below zero is the far side of a shared line.
        along = value * treatment.sign
        match self.how:
            case "lift":
                return 0
            case "lift_side":
                along = min(along, 0)
            case "set" if not near <= self.size <= far:
                span = f"{near} to {far}" if near < far else f"just {near}"
                raise Refusal(f"“{treatment.label}” has a strength of {span}.")
            case "set":
                along = self.size
            case "step":
                along += self.size
                along = min(max(along, near), far) if along > 0 else along
            case "fade":
                left = abs(value) - self.size
                return (left if value > 0 else -left) if left >= near else 0
        return along * treatment.sign


def shifts_for(asked: Shift, lines: Mapping[str, int], supplied: Mapping[str, int]) -> list[Shift]:
    """What to record, so that a replay which knows no sheets does just what the GM asked.

    `supplied` holds the lines that the sheets give. A step on one starts from their figure.
    """
    line = TREATMENTS[asked.treatment].line
    if asked.how == "lift" and line == TWO_SIDED:
        return [asked._replace(how="lift_side")]
    if asked.how == "step" and line in supplied and line not in lines:
        return [Shift(asked.treatment, "set", abs(supplied[line])), asked]
    return [asked]


def replay_line(shifts: Iterable[Shift], value: int = 0) -> int:
    for shift in shifts:
        value = shift.applied_to(value)
    return value


def treatment_on(line: str, value: int) -> Treatment:
    """The treatment that names a line's present value."""
    if line == TWO_SIDED:
        return TREATMENTS["good" if value < 0 else "poor"]
    return TREATMENTS[line]
