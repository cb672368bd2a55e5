"""A player's pages. They draw on the players' own reads alone."""

from uuid import UUID

from django.http import Http404, HttpResponse

from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from combat.reads.own_rows import as_they_stand
from loyalty.reads.notes import own_notes
from loyalty.reads.player import plays_anyone, read_retinue, read_wallets, read_witnessed
from loyalty.reads.player_experience import read_known_experience
from loyalty.reads.player_gear import read_seen_gear
from loyalty.reads.sheets import with_sheets


def retinue(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        page = page_of(read_retinue(request.member), request, 24)
        return {
            "page": page,
            "hirelings": as_they_stand(request.member, with_sheets(request.member, page.items)),
            "wallets": read_wallets(request.member),
            "plays": plays_anyone(request.member),
        }

    return live_page(request, "loyalty/player/retinue.html", ["retinue"], read)


def servant(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    def read() -> Context:
        if not (services := read_retinue(request.member, npc_id)):
            raise Http404
        witnessed = read_witnessed(request.member, npc_id, services)
        return {
            "note": own_notes(request.member, npc_id),
            "plays": plays_anyone(request.member),
            "services": services,
            "hirelings": as_they_stand(request.member, with_sheets(request.member, services)),
            "gear": read_seen_gear(request.member, [npc_id]).get(npc_id),
            "experience": read_known_experience(request.member, [npc_id]).get(npc_id),
            "page": page_of(witnessed, request, 20),
        }

    return live_page(request, "loyalty/player/servant.html", ["servant"], read)
