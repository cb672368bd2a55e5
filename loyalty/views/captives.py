from functools import partial
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.core.access import fetch, journalled
from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit_cleaned
from npcs.models import NPC

from ..cast import Cast, present
from ..forms.captives import (
    ConditionsForm,
    FalterForm,
    QuestionForm,
    RansomForm,
    SaleForm,
    SurrenderForm,
)
from ..models import Bond
from ..services import captives, morale

FATES: dict[str, tuple[str, type[CampaignForm]]] = {
    "released": ("Release", CampaignForm),
    "ransomed": ("Ransom", RansomForm),
    "sold": ("Sell", SaleForm),
    "killed": ("Kill", CampaignForm),
}


@journalled
def conditions(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    check = reverse("loyalty:check", args=[request.campaign.slug, "morale"])
    return submit_cleaned(
        request,
        entry,
        ConditionsForm(posted(request), request.campaign, npc),
        partial(morale.set_conditions, npc=npc),
        then_ask=lambda trigger: trigger and f"{check}?who={npc.pk}&trigger={trigger}",
        title=f"{npc}’s conditions",
    )


@journalled
def falter(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    if not (bond := cast.bond(cast.npcs[0])):
        raise Http404
    form = FalterForm(posted(request), request.campaign, initial={"how": request.GET.get("how")})
    if not bond.is_serving:
        form.keep_fields("how")
    service = partial(morale.falter, bond=bond)
    return submit_cleaned(request, entry, form, service, title=f"{bond} gives way", button="Record")


@journalled
def surrender(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    npc, contract = cast.npcs[0], cast.contract(cast.npcs[0])
    initial = {"captor": None if contract else next(iter(cast.playing), None)}
    return submit_cleaned(
        request,
        entry,
        SurrenderForm(posted(request), request.campaign, initial=initial),
        partial(captives.surrender, npc=npc, contract=contract),
        title=f"{npc} surrenders",
        intro="This ends their service." if contract else "",
        button="Record",
    )


@journalled
def question(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    bond = _captive(request, npc_id)
    return submit_cleaned(
        request,
        entry,
        QuestionForm(posted(request), request.campaign),
        partial(captives.question, bond=bond),
        then_ask=lambda tortured: _witnesses_form(request, bond, "torture") if tortured else "",
        title=f"Question {bond}",
        button="Record",
    )


@journalled
def end_captivity(
    request: CampaignRequest, entry: OpenEntry, npc_id: UUID, fate: str
) -> HttpResponse:
    if fate not in FATES:
        raise Http404
    bond, (verb, form) = _captive(request, npc_id), FATES[fate]
    return submit_cleaned(
        request,
        entry,
        form(posted(request), request.campaign),
        partial(captives.end_captivity, bond=bond, fate=fate),
        then_ask=lambda _: _witnesses_form(request, bond, "killing") if fate == "killed" else "",
        title=f"{verb} {bond}?",
        button=verb,
    )


def _captive(request: CampaignRequest, npc_id: UUID) -> Bond:
    held = Bond.objects.held().select_related("npc", "character")
    return get_object_or_404(held, campaign=request.campaign, npc=npc_id)


def _witnesses_form(request: CampaignRequest, bond: Bond, treatment: str) -> str:
    if not present(request.campaign):
        return ""
    query = urlencode({"treatment": treatment, "by": bond.character_id, "what": bond.npc.name})
    return f"{reverse('loyalty:treat', args=[request.campaign.slug])}?{query}"
