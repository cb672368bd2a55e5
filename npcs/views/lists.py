"""Many NPCs at once: the GM's list and what it does in bulk, and the players' list."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done, go_to

from ..models import NPC, Faction
from ..reads import search
from ..services.people import MARKS, mark_npcs
from .lookup import chosen, registered

PAGE, PRINTED_PAGE = 30, 100


def npc_list(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        npcs = search.filtered(request.campaign, request.GET.dict())
        return {"page": page_of(npcs.values(*search.LISTED, "faction__name"), request, PAGE)}

    def filters(context: Context) -> Context:
        factions = Faction.objects.filter(campaign=request.campaign).values_list("id", "name")
        return {
            "shown": {key: label for key, (label, _) in search.SHOWN.items()},
            "has_bestiary": NPC.kinds.filter(campaign=request.campaign).exists(),
            "orders": search.ORDERS,
            "factions": {"": "Any faction"} | {str(key): name for key, name in factions},
        }

    return live_page(request, "npcs/list.html", ["list"], read, around=filters)


def people_met(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        words = map(search.known_to_players, search.words_in(request.GET.get("q", "")))
        met = search.everyone(request.campaign).filter(*words, revealed=True)
        return {"page": page_of(met.values(*search.PUBLIC), request, PAGE)}

    return live_page(request, "npcs/met.html", ["met"], read)


@journalled
@require_POST
def mark(request: CampaignRequest, entry: OpenEntry, mark: str) -> HttpResponse:
    registered(MARKS, mark)
    mark_npcs(entry, npcs=list(chosen(request)), mark=mark)
    return done(request, entry)


@for_gm
def print_blocks(request: CampaignRequest) -> HttpResponse:
    if request.htmx:  # the list's button, which gathers the ticks
        return go_to(request, request.get_full_path())
    return render(
        request, "npcs/print.html", {"page": page_of(chosen(request), request, PRINTED_PAGE)}
    )
