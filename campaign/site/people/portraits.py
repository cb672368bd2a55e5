from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control

from campaign.core.access import for_members
from campaign.core.requests import CampaignRequest

from .sight import npcs_seen_by

KEPT_SECONDS = 3600


@for_members
def portrait(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    pictures = npcs_seen_by(request.member).exclude(portrait=None).values("portrait__webp")
    found = get_object_or_404(pictures, pk=npc_id)
    response = HttpResponse(bytes(found["portrait__webp"]), content_type="image/webp")
    # Pages put the picture's digest in the address, so a new one is fetched at once.
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response
