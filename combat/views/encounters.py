"""Copying or discarding a whole encounter."""

from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done

from ..services.copying import copy_encounter
from ..services.encounters import discard_encounter
from .lookup import fight_of


@journalled
@require_POST
def copy(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    again = copy_encounter(entry, fight=fight_of(request, encounter_id))
    return done(request, entry, again.get_absolute_url())


@journalled
@require_POST
def discard(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    discard_encounter(entry, fight=fight_of(request, encounter_id))
    return done(request, entry, reverse("combat:encounters", args=[request.campaign.slug]))
