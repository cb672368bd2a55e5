"""Hack100's percentile rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Terms, Throw, total
from campaign.core.rules.dice import Dice
from campaign.core.rules.words import signed

D100 = Dice(1, 100)
DIFFICULTIES = {
    "very-easy": Term("Very easy", 40),
    "easy": Term("Easy", 20),
    "normal": Term("Normal", 0),
    "hard": Term("Hard", -20),
    "very-hard": Term("Very hard", -40),
}
CRITICAL = Outcome("critical", "Critical success", "great")
SUCCESS = Outcome("success", "Success", "good")
FAILURE = Outcome("failure", "Failure", "poor")
FUMBLE = Outcome("fumble", "Fumble", "bad")
TIERS = (FUMBLE, FAILURE, SUCCESS, CRITICAL)

TRIUMPH = Outcome("critical", "Wins with a critical", "great")
WIN = Outcome("wins", "Wins", "good")
LOSS = Outcome("loses", "Loses", "poor")
ROUT = Outcome("fumble", "Loses with a fumble", "bad")


def task_outcome(face: int, value: int) -> Outcome:
    double = face % 11 == 0 or face == 100
    if face <= min(max(value, 5), 95):
        return CRITICAL if double else SUCCESS
    return FUMBLE if double else FAILURE


def task_roll(name: str, value: Terms) -> Check:
    return Check(TIERS[::-1], _judge_task, (Contender(name, D100),), value, "target")


def opposed_roll(name: str, value: Terms, defender: str, defence: Terms) -> Check:
    sides = (Contender(_rated(name, value), D100), Contender(_rated(defender, defence), D100))
    return Check((TRIUMPH, WIN, LOSS, ROUT), _Opposed(total(value), total(defence)), sides)


def _judge_task(throws: Sequence[Throw], target: int) -> Outcome:
    return task_outcome(throws[0].faces[0], target)


@dataclass(frozen=True)
class _Opposed:
    value: int
    defence: int

    def __call__(self, throws: Sequence[Throw], target: int) -> Outcome:
        ours, theirs = throws[0].faces[0], throws[1].faces[0]
        tier, their_tier = task_outcome(ours, self.value), task_outcome(theirs, self.defence)
        if (TIERS.index(tier), ours) > (TIERS.index(their_tier), theirs):
            return TRIUMPH if tier is CRITICAL else WIN
        return ROUT if tier is FUMBLE else LOSS


def _rated(name: str, terms: Terms) -> str:
    """A side's terms would be added to its die, so what it rolls under goes in its name."""
    ability, *modifiers = terms
    parts = [f"{ability.label} {ability.value}%".strip()]
    parts += [f"{term.label} {signed(term.value)}" for term in modifiers]
    return f"{name} ({', '.join(parts)})"
