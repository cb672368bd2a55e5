from uuid import UUID

from django.http import Http404, HttpResponse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..cast import Cast, present
from ..forms.pay import PaymentCorrection, WageCorrection
from ..forms.standing import HouseRulesForm, ModifiersForm, TraitsForm
from ..forms.treatment import TreatmentCorrection, TreatmentForm
from ..models import Event, EventKind
from ..models.events import CORRECTABLE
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
def correct(request: CampaignRequest, entry: OpenEntry, event_id: UUID) -> HttpResponse:
    events = Event.objects.filter(kind__in=CORRECTABLE).select_related("bond__npc", "purse")
    event = fetch(events, request.campaign, event_id)
    form = _correction_form(request, event)
    said = ": ".join(filter(None, [event.title, request.campaign.worded(event.detail)]))
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Correct {event.bond}’s record",
        intro=f"{request.campaign.calendar.format(event.day)}. {said}. "
        "Today’s debts and standing will change. Past rolls stay.",
        button="Correct",
    )


@journalled
def house_rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = HouseRulesForm(posted(request), request.campaign)
    return submit(request, entry, form, form.save, title="House rules")


def _correction_form(
    request: CampaignRequest, event: Event
) -> WageCorrection | TreatmentCorrection | PaymentCorrection:
    if event.kind == EventKind.WAGE:
        return WageCorrection(posted(request), request.campaign, event)
    if event.kind == EventKind.TREATMENT:
        return TreatmentCorrection(posted(request), request.campaign, event)
    return PaymentCorrection(posted(request), request.campaign, event)
