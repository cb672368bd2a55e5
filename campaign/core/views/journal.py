from uuid import UUID

from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from ..access import as_key, fetch, journalled
from ..journal import OpenEntry
from ..models import Entry
from ..requests import CampaignRequest
from ..responses import done
from ..undo import Blocked, undo


@journalled
@require_POST
def undo_entry(request: CampaignRequest, entry: OpenEntry, entry_id: UUID) -> HttpResponse:
    target = fetch(Entry, request.campaign, entry_id)
    try:
        undo(entry, target=target, along_with=frozenset(map(as_key, request.POST.getlist("too"))))
    except Blocked as blocked:
        context = {"target": target, "blockers": blocked.blockers}
        question = TemplateResponse(request, "core/undo_blocked.html", context, status=422)
        return reswap(retarget(question, "#dialog-body"), "innerHTML")
    return trigger_client_event(done(request, entry), "undone")
