from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control

from campaign.core.access import for_members
from campaign.core.requests import CampaignRequest
from npcs.models import Portrait

from .sight import npcs_seen_by

KEPT_SECONDS = 3600


@for_members
def portrait(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    worn = npcs_seen_by(request.member).filter(pk=npc_id).values("portrait")
    picture = get_object_or_404(Portrait, pk__in=worn)
    response = HttpResponse(bytes(picture.webp), content_type="image/webp")
    # Pages put the picture's digest in the address, so a new one is fetched at once.
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response
