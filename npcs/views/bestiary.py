"""The kinds of creature. Their sheets and notes are edited with the forms for people."""

from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done

from ..models import NPC
from ..reads.search import kinds_in
from ..services.bestiary import keep_as_kinds, turn_back
from ..services.people import mark_npcs
from .lookup import chosen

PAGE = 30
SHOWN = {"": "In use", "archived": "Archived"}


@for_gm
def bestiary(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        archived = request.GET.get("show") == "archived"
        kinds = kinds_in(request.campaign, request.GET.get("q", ""), archived=archived)
        return {"page": page_of(kinds.select_related("faction"), request, PAGE)}

    return live_page(
        request, "npcs/bestiary.html", ["kinds"], read, around=lambda _: {"shown": SHOWN}
    )


@journalled
@require_POST
def keep(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    keep_as_kinds(entry, npcs=list(chosen(request)))
    return done(request, entry, reverse("npcs:bestiary", args=[request.campaign.slug]))


@journalled
@require_POST
def archive(request: CampaignRequest, entry: OpenEntry, kind_id: UUID) -> HttpResponse:
    kind = fetch(NPC.kinds.all(), request.campaign, kind_id)
    mark_npcs(entry, npcs=[kind], mark="restore" if "restore" in request.POST else "archive")
    return done(request, entry)


@journalled
@require_POST
def make_person(request: CampaignRequest, entry: OpenEntry, kind_id: UUID) -> HttpResponse:
    turn_back(entry, kind=fetch(NPC.kinds.all(), request.campaign, kind_id))
    return done(request, entry)
