"""What every morale rule reads, and the rule on 2d6."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from campaign.core.rules.checks import (
    Check,
    Contender,
    Outcome,
    Term,
    Terms,
    Throw,
    foregone,
    nonzero,
    total,
)
from campaign.core.rules.dice import TWO_D6
from campaign.core.rules.words import signed

from .standing import Nerve

HOLDS = Outcome("holds", "Holds", "good")
BREAKS = Outcome("breaks", "Breaks", "bad")
HOLDS_ON = 7
NEVER_HOLDS, ALWAYS_HOLDS = 2, 12  # as an NPC's own morale score


class Troop(NamedTuple):
    """An NPC, or a group that checks as one."""

    name: str
    nerve: Nerve = Nerve()  # from loyalty, for a hireling
    score: int | None = None
    against_authority: int | None = None
    against_fear: int | None = None
    conditions: Sequence[str] = ()
    badly_hurt: bool = False


class Situation(NamedTuple):
    """What presses on them. Each rule reads the parts that it knows."""

    modifiers: Terms = ()
    trigger: str = "own"
    pairing: str = ""  # blank to go by the trigger
    factors: Sequence[str] = ()
    other_dice: Term = Term("", 0)
    difficulty: Term | None = None  # a changed TD, with its reason
    critical_margin: int = 10


class MoraleRules(Protocol):
    title: str
    failures: tuple[str, ...]  # the keys of the outcomes in which they give way
    house_rules: tuple[str, ...]
    npc_ratings: tuple[str, ...]  # the NPC's columns that it reads

    def check(self, troop: Troop, situation: Situation) -> Check: ...

    def rating(self, troop: Troop) -> str:
        """What they roll with, loyalty included, in the few characters that a list has room for."""

    def pairing(self, situation: Situation) -> str:
        """Which of their ratings it tests. Blank under a rule that has only one."""

    def trigger_on_gaining(self, conditions: Sequence[str]) -> str:
        """The trigger that these new conditions set off, if any does."""


@dataclass(frozen=True)
class Threshold:
    """Judges one throw: at or over the target succeeds, or at or under it."""

    success: Outcome
    failure: Outcome
    under: bool

    def __call__(self, throws: Sequence[Throw], target: int) -> Outcome:
        result = throws[0].total
        return (
            self.success if (result <= target if self.under else result >= target) else self.failure
        )


def roll_under(name: str, target: Terms, outcomes: tuple[Outcome, Outcome]) -> Check:
    return Check(
        outcomes, Threshold(*outcomes, under=True), (Contender(name, TWO_D6),), target, "a score of"
    )


def by_loyalty(
    nerve: Nerve, outcomes: tuple[Outcome, ...], good: Outcome, bad: Outcome
) -> Check | None:
    """The check of someone whose loyalty leaves nothing to the dice."""
    if nerve.always_holds is None:
        return None
    if nerve.always_holds:
        return foregone(outcomes, good, "Their loyalty never fails.")
    return foregone(outcomes, bad, "Their loyalty always fails.")


def sure_rating(outcome: Outcome) -> str:
    return "Holds" if outcome == HOLDS else "Flees"


def loyalty_test(
    name: str, nerve: Nerve, modifiers: Terms, outcomes: tuple[Outcome, Outcome]
) -> Check:
    """A loyalty rule's own 2d6 roll. A positive modifier always helps them hold."""
    if fixed := by_loyalty(nerve, outcomes, *outcomes):
        return fixed
    if nerve.roll_under is not None:
        return roll_under(name, (Term("Retainer loyalty", nerve.roll_under), *modifiers), outcomes)
    side = Contender(name, TWO_D6, nonzero(Term("Loyalty", nerve.modifier), *modifiers))
    return Check(
        outcomes,
        Threshold(*outcomes, under=False),
        (side,),
        (Term("Base", HOLDS_ON),),
        "a target of",
    )


class TwoD6:
    title = "2d6"
    failures: tuple[str, ...] = (BREAKS.key,)
    house_rules: tuple[str, ...] = ()
    npc_ratings: tuple[str, ...] = ("morale_score",)

    def check(self, troop: Troop, situation: Situation) -> Check:
        outcomes = (HOLDS, BREAKS)
        if troop.score is None:
            return loyalty_test(troop.name, troop.nerve, situation.modifiers, outcomes)
        if troop.score in (NEVER_HOLDS, ALWAYS_HOLDS):
            fixed = HOLDS if troop.score == ALWAYS_HOLDS else BREAKS
            return foregone(outcomes, fixed, f"A morale of {troop.score} needs no roll.")
        loyalty = nonzero(Term("Loyalty", troop.nerve.modifier))
        target = (Term("Morale score", troop.score), *loyalty, *situation.modifiers)
        return by_loyalty(troop.nerve, outcomes, *outcomes) or roll_under(
            troop.name, target, outcomes
        )

    def rating(self, troop: Troop) -> str:
        """A score to roll under has no sign, and a modifier has one."""
        check = self.check(troop, Situation())
        if not check.sides:
            return sure_rating(check.resolve())
        is_score = troop.score is not None or troop.nerve.roll_under is not None
        return str(total(check.target)) if is_score else signed(total(check.sides[0].terms))

    def pairing(self, situation: Situation) -> str:
        return ""

    def trigger_on_gaining(self, conditions: Sequence[str]) -> str:
        return ""
