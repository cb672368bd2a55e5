from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse

from campaign.core.access import fetch, journalled
from campaign.core.forms.base import PlainForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit_cleaned

from ..forms.estates import HeirForm, ReturnForm, SettlementForm
from ..models import Estate
from ..services import estates
from ..standing import house_of

PREVIEW = "loyalty/estate_preview.html"


@journalled
def heir(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate = _estate(request, character_id)
    return submit_cleaned(
        request,
        entry,
        HeirForm(posted(request), request.campaign, estate),
        partial(estates.name_heir, estate=estate),
        title=f"{estate.character}’s heir",
        intro="An heir takes the estate, less a tenth in tax. Without one, all is lost.",
    )


@journalled
def missing(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate, campaign = _estate(request, character_id), request.campaign
    deadline = campaign.calendar.format(campaign.day + house_of(campaign).presumed_days)
    return submit_cleaned(
        request,
        entry,
        PlainForm(posted(request)),
        partial(estates.disappear, estate=estate),
        title=f"{estate.character} goes missing",
        intro=f"Their hirelings are still paid. On {deadline} you will be asked to presume death.",
        button="Record",
    )


@journalled
def settle(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate, presumed = _estate(request, character_id), "presumed" in request.GET
    return submit_cleaned(
        request,
        entry,
        SettlementForm(posted(request), request.campaign, estate),
        partial(estates.settle_estate, estate=estate, presumed=presumed),
        title=f"{estate.character} {'is presumed dead' if presumed else 'has died'}",
        preview=PREVIEW,
        heir_url=""
        if estate.heir_name
        else reverse("loyalty:heir", args=[request.campaign.slug, character_id]),
        button="Settle the estate",
    )


@journalled
def come_back(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate = _estate(request, character_id)
    return submit_cleaned(
        request,
        entry,
        ReturnForm(posted(request), request.campaign, estate),
        partial(estates.come_back, estate=estate),
        title=f"{estate.character} comes back",
        preview=PREVIEW,
        button="Record the return",
    )


def _estate(request: CampaignRequest, character_id: UUID) -> Estate:
    character = fetch(Character, request.campaign, character_id)
    return getattr(character, "estate", None) or Estate(character=character)
