from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.responses import finish

from ..services import timers
from .lookup import fight_of


@journalled
@require_POST
def count_again(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    """Its entry only holds the lock."""
    timers.count_again(fight_of(request, encounter_id))
    return finish(request)
