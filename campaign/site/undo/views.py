from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.models import Entry
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done
from campaign.core.undo import redo, traces_to_undo, undo

from .losses import Losses


@journalled
@require_POST
def undo_entry(request: CampaignRequest, entry: OpenEntry, entry_id: UUID) -> HttpResponse:
    """Asks first if it would take more than the button stood beside: the entry, or one `line`."""
    traces = traces_to_undo(request.campaign, fetch(Entry, request.campaign, entry_id))
    losses, line = Losses(request.campaign, traces), request.POST.get("line", "")
    if losses.exceed(line) and request.POST.get("seen") != losses.digest:
        context = {"losses": losses, "line": line}
        question = TemplateResponse(
            request, "site/undo.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY
        )
        return reswap(retarget(question, "#dialog-body"), "innerHTML")
    undo(entry, traces=traces)
    way_back = f"Redo {reverse('redo', args=[request.campaign.slug, entry_id])}"
    return trigger_client_event(done(request, entry, way_back=way_back), "undone")


@journalled
@require_POST
def redo_entry(request: CampaignRequest, entry: OpenEntry, entry_id: UUID) -> HttpResponse:
    redo(entry, target=fetch(Entry, request.campaign, entry_id))
    way_back = f"Undo {reverse('undo', args=[request.campaign.slug, entry_id])}"
    return done(request, entry, way_back=way_back)
