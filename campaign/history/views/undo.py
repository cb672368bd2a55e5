"""Undo and redo, with a question first when more would go than the GM could see."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.models import Entry, Trace
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done
from campaign.core.rules.digests import digest
from campaign.core.rules.refusal import Refusal
from campaign.core.undo import OutOfReach, redo, traces_to_redo, traces_to_undo, undo
from loyalty.downtime.reads.writings import read_writings

from ..losses import Losses, can_be_corrected


class NotAgreed(Exception):
    """Rolls back an undo or a redo that the GM must be asked about first."""


@journalled
@require_POST
def undo_entry(request: CampaignRequest, entry: OpenEntry, entry_id: UUID) -> HttpResponse:
    """Asks first if it would take more than the button stood beside: the entry, or one `line`."""
    target = fetch(Entry, request.campaign, entry_id)
    try:
        traces = traces_to_undo(request.campaign, target)
    except OutOfReach as refusal:
        if can_be_corrected(target):
            raise Refusal(f"{refusal} Open its details in the journal, and correct it.") from None
        raise
    losses, line = Losses(request.campaign, traces), request.POST.get("line", "")
    question = {"verb": "Undo", "back": "Redo", "losses": losses, "line": line}
    service = partial(undo, traces=traces)
    if asked := _turn(request, entry, service, traces, question, must_ask=losses.exceed(line)):
        return asked
    way_back = f"Redo {reverse('redo', args=[request.campaign.slug, entry_id])}"
    return trigger_client_event(done(request, entry, way_back=way_back), "undone")


@journalled
@require_POST
def redo_entry(request: CampaignRequest, entry: OpenEntry, entry_id: UUID) -> HttpResponse:
    traces = traces_to_redo(request.campaign, fetch(Entry, request.campaign, entry_id))
    question = {"verb": "Redo", "back": "Undo"}
    service = partial(redo, traces=traces)
    if asked := _turn(request, entry, service, traces, question, must_ask=len(traces) > 1):
        return asked
    way_back = f"Undo {reverse('undo', args=[request.campaign.slug, entry_id])}"
    return done(request, entry, way_back=way_back)


def _turn(
    request: CampaignRequest,
    entry: OpenEntry,
    service: Callable[[OpenEntry], None],
    traces: Sequence[Trace],
    question: Mapping[str, object],
    *,
    must_ask: bool,
) -> HttpResponse | None:
    """Undo or redo, or else return the question to ask first.

    Only trying it shows all that players would lose sight of, so it is tried and rolled back.
    """
    written = read_writings(request.campaign)
    try:
        with entry.all_or_nothing():
            service(entry)
            lost = written.keys() - read_writings(entry.campaign).keys()
            put_away = sorted({written[key] for key in lost})
            seen = digest([trace.pk for trace in traces], put_away)
            if (must_ask or put_away) and request.POST.get("seen") != seen:
                raise NotAgreed
        return None
    except NotAgreed:
        pass
    target, *later = (trace.entry for trace in traces)
    context = {**question, "target": target, "later": later, "put_away": put_away, "seen": seen}
    response = render(request, "history/undo.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return reswap(retarget(response, "#dialog-body"), "innerHTML")
