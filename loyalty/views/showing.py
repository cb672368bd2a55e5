"""The GM shows hirelings' sheets to their employers, or hides them."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done

from ..models import Contract
from ..services.showing import show_sheets
from .lookup import ticked


@journalled
@require_POST
def switch(request: CampaignRequest, entry: OpenEntry, shown: bool) -> HttpResponse:
    """Of those whom `who` names. Without it, of all in service, wherever they are."""
    contracts = Contract.objects.serving().filter(campaign=request.campaign)
    if "who" in request.GET or "who" in request.POST:
        contracts = contracts.filter(bond__npc__in=ticked(request))
    in_order = contracts.with_people().order_by("bond__npc__name", "id")
    show_sheets(entry, contracts=in_order, shown=shown)
    return done(request, entry)
