"""Noting who owes a morale check, and why. Nothing is rolled."""

from collections.abc import Iterable

from campaign.core.journal import OpenEntry
from loyalty.standing import morale_of

from ..models import Combatant
from ..rules.triggers import Cause


def prompt_morale(entry: OpenEntry, troops: Iterable[Combatant], trigger: str, reason: str) -> None:
    """The cause waits beside any earlier ones."""
    cause = Cause(trigger=trigger, reason=reason)
    for troop in troops:
        if troop.checks_morale and cause not in troop.triggers:
            entry.change(troop, triggers=[*troop.triggers, cause])


def prompt_on_gaining(entry: OpenEntry, troop: Combatant, conditions: Iterable[str]) -> None:
    for condition in conditions:
        if trigger := morale_of(entry.campaign).trigger_on_gaining([condition]):
            prompt_morale(entry, [troop], trigger, "")
