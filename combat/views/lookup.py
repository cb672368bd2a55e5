from typing import Any
from uuid import UUID

from django.http import Http404

from campaign.core.access import fetch
from campaign.core.requests import CampaignRequest

from ..fight import Fight
from ..models import Combatant, Encounter


def fight_of(request: CampaignRequest, encounter_id: UUID) -> Fight:
    return Fight(request.campaign, fetch(Encounter, request.campaign, encounter_id))


def seated(fight: Fight, seats: str) -> list[Combatant]:
    """By their seats, as in '3' or '3-4-7'."""
    return [fight.at(seat) for seat in dict.fromkeys(seats.split("-"))]


def subject_of(fight: Fight, keys: dict[str, Any]) -> dict[str, Any]:
    """What the rest of an address names, as a service's keyword arguments."""
    finders: dict[str, Any] = {
        "seat": ("combatant", fight.at),
        "seats": ("troops", lambda seats: seated(fight, seats)),
        "clock": ("clock", fight.clock),
        "consequence": ("consequence", lambda number: _pending(fight, number)),
    }
    return {finders[key][0]: finders[key][1](value) for key, value in keys.items()}


def _pending(fight: Fight, number: int) -> Any:
    for consequence in fight.pending:
        if consequence.number == number:
            return consequence
    raise Http404
