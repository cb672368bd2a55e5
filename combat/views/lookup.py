from uuid import UUID

from campaign.core.access import fetch
from campaign.core.requests import CampaignRequest

from ..fight import Fight
from ..models import Combatant, Encounter


def fight_of(request: CampaignRequest, encounter_id: UUID) -> Fight:
    return Fight(request.campaign, fetch(Encounter, request.campaign, encounter_id))


def seated(fight: Fight, seats: str) -> list[Combatant]:
    """By their seats, as in '3' or '3-4-7'."""
    return [fight.at(seat) for seat in dict.fromkeys(seats.split("-"))]
