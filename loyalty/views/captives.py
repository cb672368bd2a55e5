from functools import partial
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from npcs.models import NPC

from ..cast import Cast, present
from ..forms.captives import (
    ConditionsForm,
    FalterForm,
    FateForm,
    HandOverForm,
    QuestionForm,
    RansomForm,
    SaleForm,
    SurrenderForm,
)
from ..models import Bond
from ..models.estates import characters_at_hand

FATES: dict[str, tuple[str, type[FateForm]]] = {
    "released": ("Release", FateForm),
    "ransomed": ("Ransom", RansomForm),
    "sold": ("Sell", SaleForm),
    "killed": ("Kill", FateForm),
}


@journalled
def conditions(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = ConditionsForm(posted(request), request.campaign, npc)
    return submit(
        request,
        entry,
        form,
        form.save,
        then_ask=lambda trigger: _morale_check(request, npc, trigger) if trigger else "",
        title=f"{npc}’s conditions",
    )


@journalled
def falter(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    if not (bond := cast.bond(cast.npcs[0])):
        raise Http404
    form = FalterForm(posted(request), request.campaign, bond, request.GET.get("how"))
    return submit(request, entry, form, form.save, title=f"{bond} gives way", button="Record")


@journalled
def surrender(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    npc, contract = cast.npcs[0], cast.contract(cast.npcs[0])
    if held := npc.bonds.held().first():
        return _hand_over(request, entry, held)
    at_hand = characters_at_hand().filter(campaign=request.campaign)
    initial = {"captor": None if contract else at_hand.first()}
    form = SurrenderForm(posted(request), request.campaign, initial=initial)
    return submit(
        request,
        entry,
        form,
        partial(form.save, npc=npc, contract=contract),
        title=f"{npc} surrenders",
        intro="This ends their service." if contract else "",
        button="Record",
    )


@journalled
def question(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    bond = _captive(request, npc_id)
    form = QuestionForm(posted(request), request.campaign)
    return submit(
        request,
        entry,
        form,
        partial(form.save, bond=bond),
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
    verb, form_class = FATES[fate]
    bond = _captive(request, npc_id)
    form = form_class(posted(request), request.campaign, bond)
    return submit(
        request,
        entry,
        form,
        partial(form.save, fate=fate),
        then_ask=lambda _: _witnesses_form(request, bond, "killing") if fate == "killed" else "",
        title=f"{verb} {bond}?",
        button=verb,
    )


def _hand_over(request: CampaignRequest, entry: OpenEntry, bond: Bond) -> HttpResponse:
    form = HandOverForm(posted(request), request.campaign, bond)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Hand over {bond}",
        intro=f"{bond.character} holds them now.",
        button="Hand over",
    )


def _captive(request: CampaignRequest, npc_id: UUID) -> Bond:
    held = Bond.objects.held().select_related("npc", "character")
    return get_object_or_404(held, campaign=request.campaign, npc=npc_id)


def _morale_check(request: CampaignRequest, npc: NPC, trigger: str) -> str:
    query = {"who": str(npc.pk), "trigger": trigger}
    return reverse("loyalty:check", args=[request.campaign.slug, "morale"], query=query)


def _witnesses_form(request: CampaignRequest, bond: Bond, treatment: str) -> str:
    if not present(request.campaign):
        return ""
    query = {"treatment": treatment, "by": str(bond.character_id), "what": bond.npc.name}
    return reverse("loyalty:treat", args=[request.campaign.slug], query=query)
