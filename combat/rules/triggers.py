"""The causes on which a morale check is due, and which of them one check answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from loyalty.rules.kaernest_morale import TRIGGERS
from loyalty.rules.morale import MoraleRules, Situation


class Cause(TypedDict):
    trigger: str
    reason: str  # blank where the trigger's label says it all


class CheckDue(NamedTuple):
    trigger: str
    reason: str


def checks_due(rules: MoraleRules, causes: Iterable[Cause]) -> dict[str, CheckDue]:
    """One for each pairing, the oldest first."""
    alike: dict[str, list[Cause]] = {}
    for cause in causes:
        alike.setdefault(_pairing(rules, cause), []).append(cause)
    return {
        pairing: CheckDue(shared[0]["trigger"], "; ".join(map(_in_words, shared)))
        for pairing, shared in alike.items()
    }


def unanswered(rules: MoraleRules, causes: Sequence[Cause], check: Situation) -> list[Cause]:
    """A check answers its own trigger, even on a pairing of the GM's choice, and any other cause
    that calls for the pairing that it rolls."""
    return [
        cause
        for cause in causes
        if cause["trigger"] != check.trigger and _pairing(rules, cause) != rules.pairing(check)
    ]


def _pairing(rules: MoraleRules, cause: Cause) -> str:
    return rules.pairing(Situation(trigger=cause["trigger"]))


def _in_words(cause: Cause) -> str:
    return cause["reason"] or TRIGGERS[cause["trigger"]].label.lower()
