"""Changing a row by hand."""

from copy import copy

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.services.changes import fields_in_words, what_changed

from ..fight import Fight
from ..models import Combatant
from ..rules.vitals import DOWN, FIGHTING, REMOVED
from .harm import befall, set_damage
from .log import tell


def edit_combatant(
    entry: OpenEntry, *, fight: Fight, combatant: Combatant, **fields: object
) -> None:
    if combatant.status == REMOVED:
        raise Refusal(f"{combatant} is off the list. Undo that, or add them again.")
    edited = copy(combatant)
    for name, value in fields.items():
        setattr(edited, name, value)
    before, after = (fields_in_words(each, fields) for each in (combatant, edited))
    tell(entry, fight, what_changed(combatant.name, before, after), combatant)
    fields = {name: value for name, value in fields.items() if value != getattr(combatant, name)}
    if "size" in fields:  # reinforcements, or a miscount: the fallen stay fallen
        left = fields["standing"] = max(combatant.standing + edited.size - combatant.size, 0)
        if combatant.status in (FIGHTING, DOWN):
            fields.setdefault("status", FIGHTING if left else DOWN)
    if fields.get("status") == FIGHTING and not fields.get("standing", combatant.standing):
        raise Refusal(f"None of {combatant} is standing. Heal some of them instead.")
    befall(entry, fight, combatant, **fields)
    if "max_health" in fields and "status" not in fields and not combatant.is_group:
        set_damage(entry, fight, combatant, combatant.damage, lifts=True)
