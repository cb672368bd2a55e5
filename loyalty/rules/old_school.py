"""Two loyalty rules in which higher means more loyal: the 3d6 score, and retainer loyalty."""

from collections.abc import Sequence
from functools import cache
from math import ceil, inf, trunc

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Throw, nonzero, total
from campaign.core.rules.dice import Dice

from .charisma import charisma_row
from .morale import BREAKS, HOLDS, loyalty_test
from .recruiting import wage_modifier
from .standing import MISSED_PAY, Facts, Gauge, Nerve, Risk, Scale
from .treatment import TREATMENTS, treatment_on

# Up to each score: its word, and what it does for morale.
SCORE_BANDS = (
    (3, "Faithless", Nerve(always_holds=False)),
    (6, "Disloyal", Nerve(-2)),
    (8, "Wavering", Nerve(-1)),
    (12, "Steady", Nerve(0)),
    (14, "Loyal", Nerve(1)),
    (17, "Staunch", Nerve(2)),
    (inf, "Unshakeable", Nerve(always_holds=True)),
)
SCORE = Scale(
    "loyalty",
    "Loyalty",
    "Loyalty score",
    is_save=False,
    words=tuple((most, word) for most, word, _ in SCORE_BANDS),
    troubling=("Faithless", "Disloyal", "Wavering"),
)
RETAINER = Scale(
    "retainer",
    "Loyalty",
    "Retainer loyalty",
    is_save=False,
    words=((3, "Faithless"), (6, "Wavering"), (8, "Steady"), (10, "Loyal"), (inf, "Staunch")),
    troubling=("Faithless", "Wavering"),
)
RETAINER_RANGE = (2, 12)
ENTHUSIASM = 3
UNROLLED = Term("Not rolled, so average", 10)
ROLLED = Outcome("rolled", "Loyalty rolled", "plain")


class OldSchool:
    """What the two share: they read the same pay and treatment, at half its weight."""

    character_traits: tuple[str, ...] = ("race", "calling", "level", "charisma")
    npc_traits: tuple[str, ...] = ("race", "calling", "level")
    house_rules: tuple[str, ...] = ()

    assumptions = "The odds are for a test of loyalty with no modifier."
    has_influence = False

    def nerve(self, gauges: Sequence[Gauge]) -> Nerve:
        raise NotImplementedError

    def risk(self, facts: Facts, gauges: Sequence[Gauge]) -> Risk:
        return _forecast(self.nerve(gauges))

    def may_refuse(self, gauges: Sequence[Gauge]) -> bool:
        return not self.nerve(gauges).always_holds

    def supplied_lines(self, facts: Facts) -> dict[str, int]:
        return {}

    def counts(self, treatment_key: str) -> bool:
        treatment = TREATMENTS[treatment_key]
        return treatment.save == "respect" and not treatment.is_circumstance

    def only_fear_holds(self, gauges: Sequence[Gauge]) -> bool:
        return False

    def history_terms(self, facts: Facts, scale: Scale) -> list[Term]:
        terms = [Term(MISSED_PAY, -facts.missed), *facts.own_terms(scale.key)]
        for line, value in facts.lines.items():
            treatment = treatment_on(line, value)
            if self.counts(treatment.key):
                terms.append(Term(treatment.label, -treatment.sign * ceil(abs(value) / 2)))
        return sorted(nonzero(*terms), key=lambda term: -abs(term.value))


class LoyaltyScore(OldSchool):
    title = "A secret 3d6 score"
    scales: tuple[Scale, ...] = (SCORE,)
    rolls_at_hiring = True

    def gauges(self, facts: Facts) -> tuple[Gauge, ...]:
        faces = facts.loyalty_dice
        terms = (
            Term(f"3d6: {', '.join(map(str, faces))}", sum(faces)) if faces else UNROLLED,
            *nonzero(
                Term(
                    f"{facts.master.name}’s Charisma",
                    charisma_row(facts.master.charisma).loyalty_roll,
                ),
                Term("The wage", wage_modifier(facts.pay_ratio)),
                Term("Joined eagerly", ENTHUSIASM if facts.enthusiast else 0),
            ),
            *self.history_terms(facts, SCORE),
        )
        return (Gauge(SCORE, total(terms), terms),)

    def nerve(self, gauges: Sequence[Gauge]) -> Nerve:
        return next(nerve for most, _, nerve in SCORE_BANDS if gauges[0].value <= most)


class RetainerLoyalty(OldSchool):
    title = "Retainer loyalty, on 2d6"
    scales: tuple[Scale, ...] = (RETAINER,)
    rolls_at_hiring = False

    def gauges(self, facts: Facts) -> tuple[Gauge, ...]:
        start = charisma_row(facts.master.charisma).retainer_loyalty
        terms = (
            Term(f"By {facts.master.name}’s Charisma", start),
            *self.history_terms(facts, RETAINER),
        )
        low, high = RETAINER_RANGE
        value = min(max(total(terms), low), high)
        limit = nonzero(Term(f"Kept within {low} to {high}", value - total(terms)))
        return (Gauge(RETAINER, value, terms + limit, excess=total(terms) - value),)

    def nerve(self, gauges: Sequence[Gauge]) -> Nerve:
        return Nerve(trunc((gauges[0].value - 7) / 2), roll_under=gauges[0].value)


@cache
def _forecast(nerve: Nerve) -> Risk:
    fails = loyalty_test("", nerve, (), (HOLDS, BREAKS)).odds()[BREAKS]
    return Risk(fails, fails)


def judge_loyalty_roll(throws: Sequence[Throw], target: int) -> Outcome:
    return ROLLED


def loyalty_roll(name: str) -> Check:
    return Check((ROLLED,), judge_loyalty_roll, (Contender(name, Dice(3, 6)),))
