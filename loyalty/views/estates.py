from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse

from campaign.core.access import fetch, journalled
from campaign.core.forms.base import PlainForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from ..forms.estates import HeirForm, ReturnForm, SettlementForm
from ..models import Estate
from ..services.affairs import affairs_of
from ..services.estates import disappear
from ..standing import house_of

PREVIEW = "loyalty/estate_preview.html"


@journalled
def heir(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate = _estate(request, character_id)
    form = HeirForm(posted(request), request.campaign, estate)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"{estate.character}’s heir",
        intro="An heir takes the estate, less a tenth in tax. Without one, all is lost.",
    )


@journalled
def missing(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate, campaign = _estate(request, character_id), request.campaign
    deadline = campaign.calendar.format(campaign.day + house_of(campaign).presumed_days)
    intro = f"Their hirelings are still paid. On {deadline} you will be asked to presume death."
    if waiting := affairs_of(estate.character).in_words():
        intro += f" Until then these stay on the board, where others can take them on: {waiting}."
    return submit(
        request,
        entry,
        PlainForm(posted(request)),
        partial(disappear, estate=estate),
        title=f"{estate.character} goes missing",
        intro=intro,
        button="Record",
    )


@journalled
def settle(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate, presumed = _estate(request, character_id), "presumed" in request.GET
    heir_url = reverse("loyalty:heir", args=[request.campaign.slug, character_id])
    form = SettlementForm(posted(request), request.campaign, estate)
    return submit(
        request,
        entry,
        form,
        partial(form.save, presumed=presumed),
        title=f"{estate.character} {'is presumed dead' if presumed else 'has died'}",
        preview=PREVIEW,
        heir_url="" if estate.heir_name else heir_url,
        button="Settle the estate",
    )


@journalled
def come_back(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    estate = _estate(request, character_id)
    form = ReturnForm(posted(request), request.campaign, estate)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"{estate.character} comes back",
        preview=PREVIEW,
        button="Record the return",
    )


def _estate(request: CampaignRequest, character_id: UUID) -> Estate:
    character = fetch(Character, request.campaign, character_id)
    return getattr(character, "estate", None) or Estate(character=character)
