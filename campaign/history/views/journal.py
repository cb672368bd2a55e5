"""The journal, and the records of one entry."""

from uuid import UUID

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.access import fetch, for_gm
from campaign.core.live import Context, live_page
from campaign.core.models import Entry, Roll
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from loyalty.models import Event

from ..entries import KINDS, as_lines, find_entries, folds_fights


@for_gm
def journal(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        filters = request.GET.dict()
        page = page_of(find_entries(request.campaign, filters), request, 25)
        return {"page": page, "lines": as_lines(page.items, folded=folds_fights(filters))}

    return live_page(
        request, "history/journal.html", ["entries"], read, around=lambda _: {"kinds": KINDS}
    )


@for_gm
def entry_details(request: CampaignRequest, entry_id: UUID) -> HttpResponse:
    """An entry's records, each with its dice or its way to a correction."""
    entry = fetch(Entry.objects.select_related("actor"), request.campaign, entry_id)
    events = Event.objects.shown().filter(entry=entry).select_related("bond__npc", "roll")
    events = events.annotate(toward=F("bond__character__name"))
    context = {
        "entry": entry,
        "page": page_of(events.order_by("sequence"), request, 25),
        "rolls": Roll.objects.filter(entry=entry, event=None).order_by("sequence")[:25],
    }
    template = "history/entry.html#entry" if request.htmx else "history/entry.html"
    return render(request, template, context)
