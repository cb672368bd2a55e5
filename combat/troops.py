"""What morale reads of a row: its own scores, its sheet's, and a hireling's loyalty."""

from collections.abc import Sequence
from uuid import UUID

from campaign.core.models import Campaign
from loyalty.cast import Cast
from loyalty.models import Bond
from loyalty.rules.morale import Troop
from loyalty.rules.standing import Nerve
from loyalty.standing import gauges_of, rules_of, troop_of
from npcs.models import NPC
from npcs.rules.sheets.kaernest import Wound

from .models import Combatant, CombatantKind


class Troops:
    def __init__(self, campaign: Campaign, combatants: Sequence[Combatant]) -> None:
        self.campaign = campaign
        people = list({each.npc_id for each in combatants if each.npc_id})
        self.npcs = NPC.with_kinds.in_bulk({each.creature_id for each in combatants} - {None})
        self.services: dict[UUID | None, Bond] = {}
        if people:
            cast = Cast(campaign, people)
            self.npcs |= {npc.pk: npc for npc in cast.npcs}
            bonds = (bond for key in people for bond in cast.bonds[key])
            self.services = {bond.npc_id: bond for bond in bonds if bond.is_serving}

    def service(self, who: Combatant) -> Bond | None:
        return self.services.get(who.npc_id)

    def troop(self, who: Combatant) -> Troop:
        troop = Troop(who.name)
        if who.sheet_id:
            bond, rules = self.service(who), rules_of(self.campaign)
            nerve = rules.nerve(gauges_of(self.campaign, bond)) if bond else Nerve()
            troop = troop_of(self.npcs[who.sheet_id], nerve)
        if who.kind == CombatantKind.SWARM:
            authority, fear = who.swarm.morale
            troop = troop._replace(against_authority=authority, against_fear=fear)
        return troop._replace(
            name=who.name,
            score=who.morale_score or troop.score,
            conditions=who.conditions,
            badly_hurt=any(Wound.parse(wound).severe for wound in who.wounds),
        )
