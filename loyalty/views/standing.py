from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.forms import BaseForm
from django.http import Http404, HttpResponse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit_cleaned
from campaign.core.rules.words import listed
from campaign.core.services.campaigns import change_settings
from npcs.models import NPC
from npcs.services import edit_npc

from ..cast import Cast, present
from ..forms.pay import PaymentCorrection, WageCorrection
from ..forms.standing import HouseRulesForm, ModifiersForm, TraitsForm
from ..forms.treatment import TreatmentCorrection, TreatmentForm
from ..models import Event, EventKind
from ..models.events import CORRECTABLE
from ..services.corrections import correct_payment, correct_treatment, correct_wage
from ..services.treatment import adjust_standing, record_treatment
from .lookup import ticked

CORRECTIONS: dict[EventKind, tuple[Callable[..., BaseForm], Callable[..., None]]] = {
    EventKind.WAGE: (WageCorrection, correct_wage),
    EventKind.TREATMENT: (TreatmentCorrection, correct_treatment),
}


@journalled
def treat(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    named = set(ticked(request))
    witnesses = present(request.campaign) if request.POST.get("witnessed") else []
    cast = Cast(request.campaign, [*named, *witnesses])
    form = TreatmentForm(posted(request), request.campaign, cast, initial=request.GET.dict())
    names = [npc.name for npc in cast.npcs if npc.pk in named]
    if "who" not in request.GET:
        del form.fields["witnessed"]
    return submit_cleaned(
        request,
        entry,
        form,
        record_treatment,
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
    return submit_cleaned(
        request,
        entry,
        ModifiersForm(posted(request), request.campaign, bond),
        partial(adjust_standing, bond=bond),
        title=f"Your modifiers for {bond} and {bond.character}",
        intro="One on each line, with its reason.",
    )


@journalled
def traits(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    return submit_cleaned(
        request,
        entry,
        TraitsForm(posted(request), request.campaign, npc),
        partial(edit_npc, npc=npc),
        title=f"Who {npc} is",
        intro="The rules work out modifiers from these. A blank gives none.",
    )


@journalled
def correct(request: CampaignRequest, entry: OpenEntry, event_id: UUID) -> HttpResponse:
    events = Event.objects.filter(kind__in=CORRECTABLE).select_related("bond__npc", "purse")
    event = fetch(events, request.campaign, event_id)
    form, service = CORRECTIONS.get(EventKind(event.kind), (PaymentCorrection, correct_payment))
    said = ": ".join(filter(None, [event.title, request.campaign.worded(event.detail)]))
    return submit_cleaned(
        request,
        entry,
        form(posted(request), request.campaign, event),
        partial(service, event=event),
        title=f"Correct {event.bond}’s record",
        intro=f"{request.campaign.calendar.format(event.day)}. {said}. "
        "Today’s debts and standing will change. Past rolls stay.",
        button="Correct",
    )


@journalled
def house_rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = HouseRulesForm(posted(request), request.campaign)
    service = partial(change_settings, subject="house rules")
    return submit_cleaned(request, entry, form, service, title="House rules")
