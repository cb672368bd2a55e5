"""Factions, links and memories."""

from functools import partial
from uuid import UUID

from django.db.models import Count, Q
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit

from ..forms.ties import AmendMemoryForm, FactionForm, NewMemoryForm, TieForm
from ..models import NPC, Faction, Memory, Tie
from ..reads.search import LISTED, everyone
from ..reads.ties import memories_of
from ..services import ties

MEMBERS_SHOWN = 20


@for_gm
def factions(request: CampaignRequest) -> HttpResponse:
    rows = (
        Faction.objects.filter(campaign=request.campaign)
        .values("id", "name")
        .annotate(size=Count("members", filter=Q(members__archived=False, members__is_kind=False)))
        .order_by("folded_name", "id")
    )
    return live_page(
        request, "npcs/factions.html", ["factions"], lambda: {"page": page_of(rows, request, 50)}
    )


@for_gm
def faction(request: CampaignRequest, faction_id: UUID) -> HttpResponse:
    def read() -> Context:
        faction = fetch(Faction, request.campaign, faction_id)
        members = everyone(request.campaign).filter(faction=faction, archived=False)
        return {
            "faction": faction,
            "members": members.values(*LISTED)[:MEMBERS_SHOWN],
            "page": page_of(memories_of(faction), request, 15),
        }

    return live_page(request, "npcs/faction.html", ["faction"], read)


@journalled
def edit_faction(
    request: CampaignRequest, entry: OpenEntry, faction_id: UUID | None = None
) -> HttpResponse:
    old = fetch(Faction, request.campaign, faction_id) if faction_id else None
    form = FactionForm(posted(request), request.campaign, old)
    return submit(
        request,
        entry,
        form,
        partial(form.save_to, faction=old),
        then=lambda saved: reverse("npcs:faction", args=[request.campaign.slug, saved.pk]),
        title=old or "New faction",
    )


@journalled
def tie(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = TieForm(posted(request), request.campaign, npc)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Link {npc}",
        preview="npcs/matches.html",
        button="Link",
    )


@journalled
@require_POST
def cut(request: CampaignRequest, entry: OpenEntry, tie_id: UUID) -> HttpResponse:
    ties.cut_tie(entry, tie=fetch(Tie, request.campaign, tie_id))
    return done(request, entry)


@journalled
def remember(
    request: CampaignRequest,
    entry: OpenEntry,
    npc_id: UUID | None = None,
    faction_id: UUID | None = None,
) -> HttpResponse:
    campaign = request.campaign
    holder = fetch(NPC, campaign, npc_id) if npc_id else fetch(Faction, campaign, faction_id)
    form = NewMemoryForm(posted(request), campaign, holder)
    return submit(request, entry, form, form.save_to, title=f"What {holder} will remember")


@journalled
def amend(request: CampaignRequest, entry: OpenEntry, memory_id: UUID) -> HttpResponse:
    memory = fetch(Memory, request.campaign, memory_id)
    form = AmendMemoryForm(posted(request), request.campaign, memory)
    return submit(request, entry, form, form.save_to, title=memory)


@journalled
@require_POST
def play_out(request: CampaignRequest, entry: OpenEntry, memory_id: UUID) -> HttpResponse:
    ties.play_out(entry, memory=fetch(Memory, request.campaign, memory_id))
    return done(request, entry)
