"""The attack of d20 and old-school games."""

from collections.abc import Sequence

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Terms, Throw, foregone
from campaign.core.rules.dice import D20

from .hordes import reaches

HIT = Outcome("hits", "Hits", "good")
MISS = Outcome("misses", "Misses", "poor")
OUTCOMES = (HIT, MISS)
LEAST_DAMAGE = 1


def _judge(throws: Sequence[Throw], armour_class: int) -> Outcome:
    return HIT if reaches(throws[0].faces[0], throws[0].bonus, armour_class) else MISS


def strike(attacker: str, bonus: Terms, target: str, armour_class: int) -> Check:
    """The armour class is ascending."""
    sides = (Contender(attacker, D20, bonus),)
    return Check(OUTCOMES, _judge, sides, (Term(target, armour_class),), "AC")


def called_strike(total: int, armour_class: int) -> Check:
    """A total from the table does not say what the die showed, so it has no natural 1 or 20."""
    reason = f"Rolled at the table: {total} against AC {armour_class}"
    return foregone(OUTCOMES, HIT if total >= armour_class else MISS, reason)
