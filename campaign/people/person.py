"""The GM's one page for a person: who they are, beside how they stand and serve."""

from functools import cache
from uuid import UUID

from django.http import HttpResponse

from campaign.core.access import fetch, for_gm
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from combat.reads.ongoing import fights_of
from loyalty.cast import Cast
from loyalty.models import Bond, Contract
from loyalty.reads.experience import read_experience
from loyalty.reads.gear import read_gear
from loyalty.views.hireling import first_check, read_standing
from npcs.models import NPC
from npcs.reads.sheet import read_sheet
from npcs.reads.ties import memories_of, relations_of

TEMPLATE, MEMORIES_PAGE = "people/person.html", 8
OF_ANYONE = ("layout", "heading", "sheet", "service", "ties")


def with_standing(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    cast = cache(lambda: Cast(request.campaign, [npc_id]))

    def read() -> Context:
        own = _read_own(request, npc := cast().npcs[0], cast().contract(npc))
        return own | read_standing(request, cast()) | {"is_in_play": True}

    regions = [*OF_ANYONE, "standing", "history"]
    return live_page(
        request, TEMPLATE, regions, read, around=lambda _: first_check(request, cast())
    )


@for_gm
def page(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    """Most NPCs have had no dealings with the party. Their checks and standing wait to be asked
    for."""
    campaign = request.campaign
    npc = fetch(NPC.with_kinds.select_related("faction"), campaign, npc_id)
    if npc.is_kind:
        return live_page(
            request, "npcs/kind.html", ["layout", "kind"], lambda: read_sheet(campaign, npc)
        )
    if Bond.objects.filter(npc=npc).exists():
        return with_standing(request, npc_id)
    return live_page(request, TEMPLATE, OF_ANYONE, lambda: _read_own(request, npc))


def _read_own(request: CampaignRequest, npc: NPC, contract: Contract | None = None) -> Context:
    return read_sheet(request.campaign, npc) | {
        "experience": read_experience(request.campaign, npc, contract),
        "fights": fights_of(npc),
        "gear": read_gear(request.campaign, npc),
        "relations": relations_of(npc),
        "memories": page_of(memories_of(npc), request, MEMORIES_PAGE, "memories"),
    }
