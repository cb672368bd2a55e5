from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.rules.refusal import Refusal

from ..forms.corrections import HiringCorrection, PaymentCorrection, TermsCorrection
from ..forms.treatment import TreatmentCorrection
from ..models import Event, EventKind
from ..models.events import CORRECTABLE
from ..reads.effects import effects_of

Correction = HiringCorrection | PaymentCorrection | TreatmentCorrection | TermsCorrection


@journalled
def correct(request: CampaignRequest, entry: OpenEntry, event_id: UUID) -> HttpResponse:
    events = Event.objects.shown().filter(kind__in=CORRECTABLE)
    people = ("bond__npc", "bond__character", "bond__contract")
    event = fetch(events.select_related(*people), request.campaign, event_id)
    form = _form_for(event)(posted(request), request.campaign, event)
    said = ": ".join(filter(None, [event.title, request.campaign.worded(event.detail)]))
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Correct {event.bond}’s record",
        intro=f"{request.campaign.calendar.format(event.day)}. {said}. "
        "Things become as they would be had it been typed right. Past rolls stay.",
        preview="loyalty/correction_preview.html",
        try_out=partial(_try_out, entry, form),
        button="Correct",
    )


def _form_for(event: Event) -> type[Correction]:
    if event.kind == EventKind.WAGE:
        return HiringCorrection if event.hiring else TermsCorrection
    return TreatmentCorrection if event.kind == EventKind.TREATMENT else PaymentCorrection


def _try_out(entry: OpenEntry, form: Correction) -> dict[str, object]:
    try:
        return {"effects": effects_of(entry, form.save)} if form.is_valid() else {}
    except Refusal as refusal:
        return {"refusal": str(refusal)}
