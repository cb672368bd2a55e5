"""What would make an NPC less likely to leave, and why they might."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from .standing import Facts, Gauge, LoyaltyRules, Risk
from .treatment import treatment_on

PAY_TIERS = (Fraction(1), Fraction(3, 2), Fraction(2), Fraction(3))


class Lever(NamedTuple):
    kind: Literal["arrears", "wage", "grievance"]
    # Once it is pulled:
    gauge: Gauge
    risk: Risk
    pay_ratio: Fraction = Fraction(1)
    treatment: str = ""


def levers(rules: LoyaltyRules, facts: Facts) -> Iterator[Lever]:
    """Only those that strengthen the hold on them, and lower the odds of losing them."""
    now = rules.gauges(facts)
    present = rules.risk(facts, now)

    def effect_of(changed: Facts) -> tuple[Gauge, Risk] | None:
        gauges = rules.gauges(changed)
        risk = rules.risk(changed, gauges)
        helps = risk.desert < present.desert or risk.turned < present.turned
        return (gauges[0], risk) if helps and gauges[0].hold > now[0].hold else None

    if effect := effect_of(facts._replace(missed=0)):
        yield Lever("arrears", *effect)
    for ratio in PAY_TIERS if facts.pay_ratio is not None else ():
        if effect := effect_of(facts._replace(pay_ratio=ratio)):
            yield Lever("wage", *effect, pay_ratio=ratio)
            break
    for line, value in facts.lines.items():
        treatment = treatment_on(line, value)
        others = {key: held for key, held in facts.lines.items() if key != line}
        if not treatment.is_circumstance and (effect := effect_of(facts._replace(lines=others))):
            yield Lever("grievance", *effect, treatment=treatment.key)


def chief_reason(gauges: Sequence[Gauge]) -> str:
    """The term that most weakens their loyalty, if any does."""
    gauge = gauges[0]
    _, *others = gauge.terms
    harm = 1 if gauge.scale.is_save else -1
    worst = max(others, key=lambda term: harm * term.value, default=None)
    if worst and harm * worst.value > 0:
        return worst.label
    return ""
