"""What the views' addresses and forms name."""

from uuid import UUID

from django.urls import reverse

from campaign.core.access import as_key, fetch
from campaign.core.requests import CampaignRequest

from ..cast import Cast, present
from ..models import Contract


def contract_at(request: CampaignRequest, contract_id: UUID) -> Contract:
    contracts = Contract.objects.select_related("bond__npc", "bond__character", "purse")
    return fetch(contracts, request.campaign, contract_id)


def ticked(request: CampaignRequest) -> list[UUID]:
    """The NPCs that a request names, or everyone with the party if it names none."""
    named = request.GET.getlist("who") or request.POST.getlist("who")
    return [as_key(key) for key in named] or present(request.campaign)


def cast_of(request: CampaignRequest) -> Cast:
    return Cast(request.campaign, ticked(request))


def hireling_url(request: CampaignRequest, npc_id: UUID) -> str:
    return reverse("loyalty:hireling", args=[request.campaign.slug, npc_id])
