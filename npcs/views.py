from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from .forms import NPCForm
from .models import NPC
from .services import add_npc, edit_npc


@for_gm
def npc_list(request: CampaignRequest) -> HttpResponse:
    npcs = NPC.objects.filter(campaign=request.campaign).order_by("name", "id")
    rows = npcs.values("id", "name", "description", "dead")
    return live_page(
        request, "npcs/list.html", ["list"], lambda: {"page": page_of(rows, request, 40)}
    )


@journalled
def add(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    return submit(
        request,
        entry,
        NPCForm(posted(request), request.campaign),
        add_npc,
        then=lambda npc: reverse("loyalty:hireling", args=[request.campaign.slug, npc.pk]),
        title="New NPC",
    )


@journalled
def edit(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = NPCForm(posted(request), request.campaign, npc)
    return submit(request, entry, form, partial(edit_npc, npc=npc), title=npc.name)
