"""Changing a row by hand."""

from copy import copy

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.services.changes import fields_in_words, what_changed

from ..fight import Fight
from ..models import Combatant
from ..rules.vitals import REMOVED, status_after_change
from .harm import befall
from .log import tell


def edit_combatant(
    entry: OpenEntry, *, fight: Fight, combatant: Combatant, **fields: object
) -> None:
    if combatant.status == REMOVED:
        raise Refusal(f"{combatant} is off the list. Undo that, or add them again.")
    edited = copy(combatant)
    for name, value in fields.items():
        setattr(edited, name, value)
    if edited.size != combatant.size:  # reinforcements, or a miscount: the fallen stay fallen
        edited.standing = max(combatant.standing + edited.size - combatant.size, 0)
    if edited.status == combatant.status:
        stood, stands = fight.rules.can_stand(combatant), fight.rules.can_stand(edited)
        edited.status = status_after_change(edited.status, stood=stood, stands=stands)
    if edited.is_active and not edited.standing:
        raise Refusal(f"None of {combatant} is standing. Heal some of them instead.")
    before, after = (fields_in_words(each, [*fields, "status"]) for each in (combatant, edited))
    tell(entry, fight, what_changed(combatant.name, before, after), combatant)
    fields |= {"status": edited.status, "standing": edited.standing}
    changes = {name: value for name, value in fields.items() if value != getattr(combatant, name)}
    befall(entry, fight, combatant, **changes)
