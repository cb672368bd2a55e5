"""Conditions and named wounds."""

from campaign.core.journal import OpenEntry
from campaign.core.rules.words import listed
from loyalty.standing import morale_of

from ..fight import Fight
from ..models import Combatant
from .harm import befall, prompt_morale
from .log import tell


def set_conditions(
    entry: OpenEntry,
    *,
    fight: Fight,
    combatant: Combatant,
    conditions: list[str],
    wounds: list[str],
) -> None:
    gained = [condition for condition in conditions if condition not in combatant.conditions]
    befall(entry, fight, combatant, conditions=conditions, wounds=wounds)
    if trigger := morale_of(fight.campaign).trigger_on_gaining(gained):
        prompt_morale(entry, [combatant], trigger, "")
    tell(entry, fight, f"{combatant}: {listed(conditions + wounds, most=9) or 'no conditions'}.")
