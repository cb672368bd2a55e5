"""Sheets go on changing while an encounter lies prepared."""

from collections.abc import Mapping
from typing import Any

from campaign.core.journal import OpenEntry
from loyalty.pairs import Cast

from ..fight import Fight
from ..models import Combatant
from ..rules.vitals import DOWN, FIGHTING, status_at
from ..sheets import Sheets, arrival_of_fighter, arrival_of_npc


def catch_up(entry: OpenEntry, combatant: Combatant, values: Mapping[str, Any]) -> None:
    """Take the sheet's word for whatever the encounter has not changed."""
    untouched = {
        name: value
        for name, value in values.items()
        if getattr(combatant, name) == combatant.arrival.get(name, getattr(combatant, name))
    }
    vitals = combatant.damage, combatant.max_health
    entry.change(combatant, arrival=dict(values), **untouched)
    moved = vitals != (combatant.damage, combatant.max_health)
    if moved and combatant.status in (FIGHTING, DOWN) and not combatant.is_group:
        entry.change(combatant, status=status_at(combatant.damage, combatant.max_health, None))


def catch_up_everyone(entry: OpenEntry, fight: Fight) -> None:
    sheets = Sheets([each for each in fight.everyone if each.character_id])
    cast = Cast(fight.campaign, [each.npc_id for each in fight.everyone if each.npc_id])
    npcs = {npc.pk: npc for npc in cast.npcs}
    for each in fight.everyone:
        if fighter := sheets.fighter(each):
            catch_up(entry, each, arrival_of_fighter(fight.campaign, fighter))
        elif each.npc_id:
            npc = npcs[each.npc_id]
            catch_up(entry, each, arrival_of_npc(fight.campaign, npc, cast.contract(npc)))
