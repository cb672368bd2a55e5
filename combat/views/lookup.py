from uuid import UUID

from django.http import Http404

from campaign.core.access import fetch
from campaign.core.requests import CampaignRequest

from ..fight import Fight
from ..models import Combatant, Encounter
from ..rules.vitals import REMOVED


def fight_of(request: CampaignRequest, encounter_id: UUID) -> Fight:
    return Fight(request.campaign, fetch(Encounter, request.campaign, encounter_id))


def seated(fight: Fight, seats: str) -> list[Combatant]:
    """By their seats, as in '3' or '3-4-7'."""
    return [fight.at(seat) for seat in dict.fromkeys(seats.split("-"))]


def on_the_list(fight: Fight, seats: int | str) -> list[Combatant]:
    """A dialog that was left open must not act on a row that has gone since."""
    rows = seated(fight, str(seats))
    if any(each.status == REMOVED for each in rows):
        raise Http404
    return rows
