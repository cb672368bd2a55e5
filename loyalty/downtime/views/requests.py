"""Preparing the week: by a player for their own retinue, or by the GM for anyone's."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.core.access import requested
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.models import Membership
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from ..forms.requests import RequestForm, WantedForm
from ..models import Wanted
from ..reads import orders
from ..reads.reports import reports_for


def prepare(request: CampaignRequest) -> HttpResponse:
    member = request.member

    def read() -> Context:
        page = page_of(orders.listed_for(member), request, 20)
        latest = reports_for(member).values("id", "title")
        return {
            "page": page,
            "charges": orders.read_charges(member, page.items),
            "adverts": orders.read_adverts(member),
            "projects": orders.projects_of(member).values("name", "size", "ticks"),
            "reports": [] if member.is_gm else latest[:3],
        }

    return live_page(request, "downtime/orders.html", ["orders"], read)


@requested
def order(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = get_object_or_404(orders.commanded_by(request.member), pk=contract_id)
    wish = orders.wishes_seen_by(request.member, [contract.pk]).get(contract.pk)
    shared = "They serve the party, so every player sees these orders. " if contract.party else ""
    form = RequestForm(posted(request), request.campaign, wish, orders.projects_of(request.member))
    return submit(
        request,
        entry,
        form,
        partial(form.save, contract=contract, asker=_asker(request)),
        title=f"{contract}, week {request.campaign.week}",
        intro=f"{shared}Nothing changes until the GM resolves the week.",
    )


@requested
def wanted(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    character = get_object_or_404(orders.characters_of(request.member), pk=character_id)
    asked = Wanted.objects.filter(character=character, week_end=request.campaign.week_end)
    form = WantedForm(posted(request), request.campaign, asked.values("role", "means").first())
    return submit(
        request,
        entry,
        form,
        partial(form.save, character=character, asker=_asker(request)),
        title=f"{character} advertises, week {request.campaign.week}",
        intro="The GM sets the cost, and how long it takes.",
    )


def _asker(request: CampaignRequest) -> Membership | None:
    """What a GM files, even while viewing as a player, is no player's."""
    return None if request.member.is_gm or request.viewing_as else request.member
