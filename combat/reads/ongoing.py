"""Someone's health in the fights that they are in, which reaches their sheet only at the end."""

from typing import NamedTuple
from uuid import UUID

from campaign.core.rules.words import out_of
from npcs.models import NPC

from ..models import Combatant, CombatantKind


class Ongoing(NamedTuple):
    key: UUID
    name: str
    health: str


def fights_of(npc: NPC) -> list[Ongoing]:
    """Those in which they have been hurt."""
    rows = Combatant.objects.filter(npc=npc, kind=CombatantKind.INDIVIDUAL, encounter__closed=False)
    hurt = rows.exclude(ordeals=[]).order_by("-encounter__added")
    found = hurt.values_list("encounter", "encounter__name", "damage", "max_health")
    return [
        Ongoing(key, name, out_of(most - lost, most)) for key, name, lost, most in found if most
    ]
