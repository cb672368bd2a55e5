from uuid import UUID

from django.http import Http404, HttpResponse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..cast import Cast, present
from ..forms.standing import HouseRulesForm, ModifiersForm, TraitsForm
from ..forms.treatment import TreatmentForm
from .lookup import ticked


@journalled
def treat(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    named = set(ticked(request))
    witnesses = present(request.campaign) if request.POST.get("witnessed") else []
    cast = Cast(request.campaign, [*named, *witnesses])
    form = TreatmentForm(posted(request), request.campaign, cast, initial=request.GET.dict())
    names = [npc.name for npc in cast.npcs if npc.pk in named]
    if "who" not in request.GET:
        del form.fields["witnessed"]
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Treatment of {listed(names) or 'nobody'}",
        preview="loyalty/treatment_preview.html",
        concerns=named,
        button="Record",
    )


@journalled
def modifiers(
    request: CampaignRequest, entry: OpenEntry, npc_id: UUID, character_id: UUID
) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    if not (bond := cast.bond(cast.npcs[0], cast.character(character_id))):
        raise Http404
    form = ModifiersForm(posted(request), request.campaign, bond)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Your modifiers for {bond} and {bond.character}",
        intro="One on each line, with its reason.",
    )


@journalled
def traits(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = TraitsForm(posted(request), request.campaign, npc)
    return submit(
        request,
        entry,
        form,
        form.save_to,
        title=f"Who {npc} is",
        intro="The rules work out modifiers from these. A blank gives none.",
    )


@journalled
def house_rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = HouseRulesForm(posted(request), request.campaign)
    return submit(request, entry, form, form.save, title="House rules")
