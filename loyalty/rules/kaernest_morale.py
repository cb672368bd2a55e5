"""Kaernest's morale: 2d12 against a TD, only on a trigger, with dice for the situation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Terms, Throw, nonzero, total
from campaign.core.rules.words import signed
from npcs.rules.conditions import FRIGHTENED, ISOLATED, LEADERLESS, SHAKEN, TERRIFIED
from npcs.rules.kaernest import dice_for

from .morale import HOLDS, Situation, Troop, by_loyalty, sure_rating

HARDENS = Outcome("hardens", "Hardens", "great")
WITHDRAWS = Outcome("withdraws", "Withdraws", "poor")
COLLAPSES = Outcome("collapses", "Collapses", "bad")
DEGREES = (HARDENS, HOLDS, WITHDRAWS, COLLAPSES)
BASE_TD = 16
DEFAULT_TOTAL = 2
PAIRINGS = {"authority": "Discipline and Presence", "fear": "Resolve and Will"}


class Trigger(NamedTuple):
    label: str
    pairing: str
    same_fact: str = ""  # the factor that then gives no die


TRIGGERS = {
    "leader": Trigger("Their leader is down or shamed", "authority"),
    "escalation": Trigger("The threat leaps", "fear"),
    "reversal": Trigger("The tide turns", "fear"),
    "terror": Trigger("Cowed or terrified", "fear"),
    "surrounded": Trigger("Flanked or cut off", "fear", same_fact="cut-off"),
    "realisation": Trigger("It is far worse than they knew", "fear"),
    "own": Trigger("Something else", "fear"),
}
FACTORS = {
    "home": Term("Defending what they hold dear", 1),
    "cohesion": Term("A close-knit group", 1),
    "advantage": Term("The upper hand", 1),
    "relief": Term("Help in sight", 1),
    "leader": Term("A respected leader", 1),
    "isolated": Term("Isolated", -1),
    "cut-off": Term("No way out", -1),
    "terrain": Term("Hostile ground", -1),
    "hurt": Term("Badly hurt or spent", -1),
    "shaken": Term("Shaken", -1),
}
CONDITION_FACTORS = {SHAKEN: "shaken", ISOLATED: "isolated"}
CONDITION_TRIGGERS = {TERRIFIED: "terror", FRIGHTENED: "terror", LEADERLESS: "leader"}


@dataclass(frozen=True)
class Degrees:
    critical_margin: int

    def __call__(self, throws: Sequence[Throw], target: int) -> Outcome:
        margin = throws[0].total - target
        if margin >= 0:
            return HARDENS if margin >= self.critical_margin else HOLDS
        return COLLAPSES if -margin >= self.critical_margin else WITHDRAWS


def own_factors(troop: Troop) -> set[str]:
    """Those that their conditions and wounds supply."""
    factors = {CONDITION_FACTORS[each] for each in troop.conditions if each in CONDITION_FACTORS}
    return factors | {"hurt"} if troop.badly_hurt else factors


def extra_dice(troop: Troop, situation: Situation) -> Terms:
    """One for each cause, however many ways it is named."""
    causes = {*situation.factors, *own_factors(troop)}
    causes.discard(TRIGGERS[situation.trigger].same_fact)
    return nonzero(*(term for key, term in FACTORS.items() if key in causes), situation.other_dice)


class TwoD12:
    title = "2d12, on a trigger"
    failures: tuple[str, ...] = (WITHDRAWS.key, COLLAPSES.key)
    house_rules: tuple[str, ...] = ("critical_margin",)
    npc_ratings: tuple[str, ...] = ("morale_against_authority", "morale_against_fear")

    def check(self, troop: Troop, situation: Situation) -> Check:
        if fixed := by_loyalty(troop.nerve, DEGREES, HOLDS, WITHDRAWS):
            return fixed
        pairing = self.pairing(situation)
        rating = troop.against_authority if pairing == "authority" else troop.against_fear
        causes = extra_dice(troop, situation)
        net = total(causes)
        terms = (
            Term(f"Morale, {PAIRINGS[pairing]}", DEFAULT_TOTAL if rating is None else rating),
            *nonzero(Term("Loyalty", troop.nerve.modifier)),
        )
        side = Contender(troop.name, dice_for(net), terms, causes)
        target = (situation.difficulty or Term("Base", BASE_TD),)
        return Check(DEGREES, Degrees(situation.critical_margin), (side,), target, "TD")

    def rating(self, troop: Troop) -> str:
        """Against authority, then against fear."""
        checks = [self.check(troop, Situation(pairing=pairing)) for pairing in PAIRINGS]
        if not checks[0].sides:
            return sure_rating(checks[0].resolve())
        return "/".join(signed(total(check.sides[0].terms)) for check in checks)

    def pairing(self, situation: Situation) -> str:
        return situation.pairing or TRIGGERS[situation.trigger].pairing

    def trigger_on_gaining(self, conditions: Sequence[str]) -> str:
        return next((key for name, key in CONDITION_TRIGGERS.items() if name in conditions), "")
