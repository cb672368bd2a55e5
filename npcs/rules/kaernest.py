"""Kaernest's skill roll: 2d12, an attribute and a skill."""

from collections.abc import Sequence

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Throw
from campaign.core.rules.dice import Dice

MOST_EXTRA_DICE = 4
SUCCESS = Outcome("success", "Success", "good")
FAILURE = Outcome("failure", "Failure", "poor")


def usual_triggers(morale_rules: str) -> dict[str, str]:
    """By threat, the trigger that a check of that total opens on. Only 2d12 morale rolls them."""
    return {"authority": "leader", "fear": "escalation"} if morale_rules == "2d12" else {}


def dice_for(net: int) -> Dice:
    """`net` is the bonus dice less the penalty dice. The best or the worst two count."""
    return Dice(2 + abs(net), 12, keep=2, worst=net < 0)


def skill_roll(side: Contender, against: Contender | int) -> Check:
    """Against a target difficulty or another's roll. Meeting either succeeds."""
    if isinstance(against, Contender):
        return Check((SUCCESS, FAILURE), _judge, (side, against))
    return Check((SUCCESS, FAILURE), _judge, (side,), (Term("Difficulty", against),), "TD")


def _judge(throws: Sequence[Throw], target: int) -> Outcome:
    needed = throws[1].total if throws[1:] else target
    return SUCCESS if throws[0].total >= needed else FAILURE
